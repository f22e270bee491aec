//! How each system's C library names its standard streams.

use libc::FILE;

#[cfg(unix)]
pub(super) use unix::*;
#[cfg(windows)]
pub(super) use windows::*;

#[cfg(unix)]
mod unix {
    pub use libc::clearerr;

    use super::FILE;

    unsafe extern "C" {
        #[cfg_attr(any(target_vendor = "apple", target_os = "freebsd"), link_name = "__stdinp")]
        static mut stdin: *mut FILE;
        #[cfg_attr(any(target_vendor = "apple", target_os = "freebsd"), link_name = "__stdoutp")]
        static mut stdout: *mut FILE;
    }

    pub fn input() -> *mut FILE {
        // SAFETY: the template's interface is for one thread at a time.
        unsafe { stdin }
    }

    pub fn output() -> *mut FILE {
        // SAFETY: as above.
        unsafe { stdout }
    }
}

#[cfg(windows)]
mod windows {
    use super::FILE;

    unsafe extern "C" {
        /// What the macros `stdin` and `stdout` call, under MSVC and MinGW alike.
        safe fn __acrt_iob_func(index: std::ffi::c_uint) -> *mut FILE;
        pub fn clearerr(stream: *mut FILE);
    }

    pub fn input() -> *mut FILE {
        __acrt_iob_func(0)
    }

    pub fn output() -> *mut FILE {
        __acrt_iob_func(1)
    }
}
