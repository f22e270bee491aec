//! C's pointers as types that check themselves.
//!
//! Each exported function wraps its arguments in these under the header's contract: a pointer is
//! NULL or valid for the call, and a handle that is changed is not in use elsewhere.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
    str::FromStr,
};

use super::status::Status;
use crate::ffi::guard::or_failure;

/// Runs the body of an exported function.
pub(super) fn call(body: impl FnOnce() -> Result<(), Status>) -> Status {
    or_failure(Status::GofishErrorInternal, || Some(body().err().unwrap_or(Status::GofishOk)))
}

/// A handle or struct to read.
pub(super) unsafe fn input<'call, T>(pointer: *const T) -> Result<&'call T, Status> {
    // SAFETY: the header's contract.
    unsafe { pointer.as_ref() }.ok_or(Status::GofishErrorNull)
}

/// A handle to change.
pub(super) unsafe fn exclusive<'call, T>(pointer: *mut T) -> Result<&'call mut T, Status> {
    // SAFETY: the header's contract.
    unsafe { pointer.as_mut() }.ok_or(Status::GofishErrorNull)
}

/// A place for a result, which C need not have initialised.
pub(super) unsafe fn output<'call, T>(
    pointer: *mut T,
) -> Result<&'call mut MaybeUninit<T>, Status> {
    // SAFETY: the header's contract.
    unsafe { exclusive(pointer.cast()) }
}

/// An array to read. NULL stands for an empty one.
pub(super) unsafe fn array<'call>(pointer: *const u8, len: usize) -> Result<&'call [u8], Status> {
    match len {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(Status::GofishErrorNull),
        _ if isize::try_from(len).is_err() => Err(Status::GofishErrorRange),
        // SAFETY: the header's contract, and the length is one that an array can have.
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, len) }),
    }
}

/// What a string names, or `unknown`. The first line of a file may start with a byte-order mark.
pub(super) unsafe fn named<T: FromStr>(name: *const c_char, unknown: Status) -> Result<T, Status> {
    if name.is_null() {
        return Err(Status::GofishErrorNull);
    }
    // SAFETY: the header's contract.
    let name = unsafe { CStr::from_ptr(name) };
    let name = name.to_str().map_err(|_| unknown)?;
    name.trim_start().trim_start_matches('\u{feff}').parse().map_err(|_| unknown)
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
    buffer: *mut T,
    capacity: usize,
    count: *mut usize,
    items: impl Iterator<Item = T> + Clone,
) -> Result<(), Status> {
    // SAFETY: the header's contract.
    let count = unsafe { output(count) }?;
    let needed = items.clone().count();
    match (buffer.is_null(), capacity) {
        (true, 0) => {}
        (true, _) => return Err(Status::GofishErrorNull),
        _ if capacity < needed => return Err(Status::GofishErrorShortBuffer),
        // SAFETY: the buffer has room for `capacity` elements, and `index` is below that.
        _ => items.enumerate().for_each(|(index, item)| unsafe { buffer.add(index).write(item) }),
    }
    count.write(needed);
    Ok(())
}

/// Hands C a new handle, which [`release`] ends.
pub(super) unsafe fn hand_over<T>(out: *mut *mut T, value: T) -> Result<(), Status> {
    // SAFETY: the header's contract.
    unsafe { output(out) }?.write(Box::into_raw(Box::new(value)));
    Ok(())
}

pub(super) unsafe fn release<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: a valid handle came from `hand_over`, and C does not use it again.
        drop(unsafe { Box::from_raw(handle) });
    }
}
