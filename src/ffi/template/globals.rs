//! Finding a global that the program has, in place of the library's.
//!
//! On macOS rustc addresses its own statics directly, as `-Bsymbolic` makes it do on Linux. The loader then
//! cannot give the library the program's copy, so the library asks for it.

use std::ffi::c_void;

/// The global that the program knows by the name of `ours`.
#[cfg(unix)]
pub(super) fn programs_copy(ours: *mut c_void) -> *mut c_void {
    use std::{
        ffi::{c_char, c_int},
        mem, ptr,
    };

    type Open = unsafe extern "C" fn(*const c_char, c_int) -> *mut c_void;
    // SAFETY: zeros are a valid `Dl_info`, each name ends in a zero, and `Open` is the type of `dlopen`.
    unsafe {
        let mut symbol: libc::Dl_info = mem::zeroed();
        // Unless the loader knows its name, the library is part of the program, and the linker chose one copy.
        if libc::dladdr(ours, &mut symbol) == 0 || symbol.dli_saddr != ours {
            return ours;
        }
        // To name `dlopen` here would make the linker warn every program that is built with `-static`.
        let open = mem::transmute::<*mut c_void, Option<Open>>(libc::dlsym(
            libc::RTLD_DEFAULT,
            c"dlopen".as_ptr(),
        ));
        let theirs = open
            .map_or(ours, |open| libc::dlsym(open(ptr::null(), libc::RTLD_LAZY), symbol.dli_sname));
        if theirs.is_null() { ours } else { theirs }
    }
}

/// The template's functions are linked into the program there.
#[cfg(windows)]
pub(super) fn programs_copy(ours: *mut c_void) -> *mut c_void {
    ours
}
