//! The boundary with C.

#[cfg(feature = "capi")]
mod api;
#[cfg(feature = "c-rand")]
pub mod c_rand;
#[cfg(any(feature = "capi", feature = "template"))]
mod guard;
#[cfg(feature = "template")]
mod template;
