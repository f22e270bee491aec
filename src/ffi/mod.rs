//! The boundary with C.

#[cfg(feature = "c-rand")]
pub mod c_rand;
#[cfg(any(feature = "capi", feature = "template"))]
mod guard;
#[cfg(feature = "template")]
mod template;

// After the template, so that the header lists the two in this order.
#[cfg(feature = "capi")]
mod api;
