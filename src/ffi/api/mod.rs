//! The `gofish_*` handles. Doc comments here become the C manual.
//!
//! The contract for every pointer stands once, at the top of the header, and `pointers.rs` is the
//! only place that follows one.
#![allow(clippy::missing_safety_doc, reason = "the header's opening comment covers them all")]
#![allow(clippy::enum_variant_names, reason = "C's enum values need their prefix")]

#[macro_use]
mod pointers;

mod status;

mod error;

mod names;

mod rules;

mod handle;

mod game;

mod view;

mod events;

mod text;

mod bots;

mod hint;

mod playouts;
