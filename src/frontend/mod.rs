//! What this package's programs share. It is not part of the API.

pub mod command;
