//! What a page and the server say to each other. `page/messages.d.ts` is generated from it.

mod from_page;
mod to_page;
#[cfg(test)]
mod typescript;

pub use from_page::*;
pub use to_page::*;
