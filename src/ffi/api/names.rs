//! Lists of names as C's static strings.

use std::{
    ffi::{c_char, c_int},
    ptr,
    sync::LazyLock,
};

use super::error::index;
use crate::ffi::guard::or_failure;

/// Room for the longest name and its zero.
pub(super) type Name = [u8; 16];

pub(super) fn names<const COUNT: usize>(things: impl Iterator<Item: ToString>) -> [Name; COUNT] {
    let mut names = [Name::default(); COUNT];
    for (name, text) in names.iter_mut().zip(things.map(|thing| thing.to_string())) {
        name[..text.len()].copy_from_slice(text.as_bytes());
    }
    names
}

/// NULL unless `place`, the value of `argument`, is in the list.
pub(super) fn name_in<const COUNT: usize>(
    names: &'static LazyLock<[Name; COUNT]>,
    argument: &str,
    place: c_int,
) -> *const c_char {
    or_failure(ptr::null(), || Some(names[index(argument, place, COUNT).ok()?].as_ptr().cast()))
}
