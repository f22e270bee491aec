//! The boundary with C.

#[cfg(feature = "c-rand")]
pub mod c_rand;
#[cfg(feature = "template")]
mod guard;
#[cfg(feature = "template")]
mod template;
