//! C's pointers as types that check themselves.
//!
//! Each exported function wraps its arguments in these under the header's contract: a pointer is
//! NULL or valid for the call, and a handle that is changed is not in use elsewhere.

use std::{
    ffi::{CStr, c_char},
    fmt::Display,
    str::FromStr,
};

use super::{
    error::{Failure, fail, null, out_of_range, quoted},
    status::Status,
};
use crate::ffi::guard::or_failure;

/// A handle or struct to read. These are macros so that an error can name the argument.
macro_rules! input {
    ($pointer:ident) => {
        $pointer.as_ref().ok_or_else(|| super::error::null(stringify!($pointer)))
    };
}

/// A handle to change.
macro_rules! exclusive {
    ($pointer:ident) => {
        $pointer.as_mut().ok_or_else(|| super::error::null(stringify!($pointer)))
    };
}

/// A place for a result, which C need not have initialised.
macro_rules! output {
    ($pointer:ident) => {
        super::pointers::uninitialised($pointer)
            .as_mut()
            .ok_or_else(|| super::error::null(stringify!($pointer)))
    };
}

pub(super) const fn uninitialised<T>(pointer: *mut T) -> *mut std::mem::MaybeUninit<T> {
    pointer.cast()
}

/// Runs the body of an exported function.
pub(super) fn call(body: impl FnOnce() -> Result<(), Failure>) -> Status {
    let outcome = or_failure(None, || Some(Some(body())));
    let bug =
        || Err(fail(Status::GofishErrorInternal, "gofish has a bug; please report this call"));
    outcome.unwrap_or_else(bug).map_or_else(Failure::status, |()| Status::GofishOk)
}

/// The argument `name`, an array to read. NULL stands for an empty one.
pub(super) unsafe fn array<'call, T>(
    name: &str,
    pointer: *const T,
    count: usize,
) -> Result<&'call [T], Failure> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(out_of_range("count", count, format_args!("the length of {name}")))
        }
        // SAFETY: the header's contract, and the length is one that an array can have.
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

/// What the string argument `name` stands for. The first line of a file may start with a byte-order mark.
pub(super) unsafe fn parsed<T: FromStr<Err: Display>>(
    name: &str,
    text: *const c_char,
    unknown: Status,
) -> Result<T, Failure> {
    if text.is_null() {
        return Err(null(name));
    }
    // SAFETY: the header's contract.
    let text = unsafe { CStr::from_ptr(text) };
    let outcome = text.to_string_lossy().trim_start().trim_start_matches('\u{feff}').parse();
    outcome.map_err(|allowed| {
        fail(
            unknown,
            format_args!("{name} is {}, but {allowed}", quoted(text.to_bytes().trim_ascii())),
        )
    })
}

/// Whether a string is `text`, which holds no NUL.
#[inline]
pub(super) unsafe fn is_exactly(name: *const c_char, text: &str) -> bool {
    // SAFETY: the header's contract. It stops at the first difference, so it reads nothing past the string's NUL.
    let byte_at = |place| unsafe { name.cast::<u8>().add(place).read() };
    !name.is_null()
        && text.bytes().enumerate().all(|(place, byte)| byte_at(place) == byte)
        && byte_at(text.len()) == 0
}

/// Writes all of `items` and their count, or nothing. NULL with no capacity asks for the count alone.
pub(super) unsafe fn fill<T>(
    name: &str,
    buffer: *mut T,
    capacity: usize,
    count: *mut usize,
    items: impl Iterator<Item = T> + Clone,
) -> Result<(), Failure> {
    // SAFETY: the header's contract.
    let count = unsafe { output!(count) }?;
    let needed = items.clone().count();
    match (buffer.is_null(), capacity) {
        (true, 0) => {}
        (true, _) => return Err(null(name)),
        _ if capacity < needed => {
            let sentence = format_args!(
                "capacity is {capacity}, but the array `{name}` needs room for {needed}"
            );
            return Err(fail(Status::GofishErrorShortBuffer, sentence));
        }
        // SAFETY: the buffer has room for `capacity` elements, and `index` is below that.
        _ => items.enumerate().for_each(|(index, item)| unsafe { buffer.add(index).write(item) }),
    }
    count.write(needed);
    Ok(())
}

/// A new handle for C, which [`release`] ends.
pub(super) fn new_handle<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

pub(super) unsafe fn release<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: a valid handle came from `new_handle`, and C does not use it again.
        drop(unsafe { Box::from_raw(handle) });
    }
}
