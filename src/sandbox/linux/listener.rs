//! Seccomp's user notification, as in seccomp_unotify(2): calls that wait for an answer.

use std::{
    fs::File,
    io,
    os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
};

use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{Errno, retry_on_intr},
};

/// A system call that waits.
pub struct Request {
    id: u64,
    pub thread: u32,
    pub call: libc::c_long,
    pub arguments: [u64; 6],
}

impl Request {
    /// The caller's memory. Only [`Listener::still_waits`] shows that it was really the caller's.
    pub fn memory(&self) -> io::Result<File> {
        File::options().read(true).write(true).open(format!("/proc/{}/mem", self.thread))
    }
}

pub enum Answer {
    /// The kernel makes the call. The caller can still change whatever its arguments point to.
    Proceed,
    /// The call is not made, and succeeds.
    Done,
    Failed(Errno),
    /// The call opens a file, and gets this one. With the flags that it gave.
    Opened(OwnedFd, i32),
}

pub struct Listener {
    handle: OwnedFd,
    /// Every process under the filter has ended.
    is_deserted: bool,
}

impl From<OwnedFd> for Listener {
    fn from(handle: OwnedFd) -> Listener {
        Listener { handle, is_deserted: false }
    }
}

impl Listener {
    /// What becomes readable when a call waits, for as long as one can.
    pub fn handle(&self) -> Option<BorrowedFd<'_>> {
        (!self.is_deserted).then(|| self.handle.as_fd())
    }

    /// A call that waits, if there is one now.
    pub fn next(&mut self) -> io::Result<Option<Request>> {
        let mut files = [PollFd::new(&self.handle, PollFlags::IN)];
        retry_on_intr(|| poll(&mut files, Some(&Timespec::default())))?;
        let events = files[0].revents();
        self.is_deserted = events.contains(PollFlags::HUP);
        if !events.contains(PollFlags::IN) {
            return Ok(None);
        }
        let data = libc::seccomp_data { nr: 0, arch: 0, instruction_pointer: 0, args: [0; 6] };
        let mut notice = libc::seccomp_notif { id: 0, pid: 0, flags: 0, data };
        match self.control(Operation::Receive(&mut notice)) {
            // The caller was interrupted or killed meanwhile.
            Err(Errno::NOENT) => return Ok(None),
            result => result?,
        };
        let libc::seccomp_notif { id, pid, data, .. } = notice;
        Ok(Some(Request { id, thread: pid, call: data.nr.into(), arguments: data.args }))
    }

    pub fn still_waits(&self, request: &Request) -> bool {
        self.control(Operation::Validate(&request.id)).is_ok()
    }

    pub fn answer(&self, request: &Request, answer: Answer) -> io::Result<()> {
        match self.send(request.id, answer) {
            Err(Errno::NOENT) => Ok(()),
            result => Ok(result?),
        }
    }

    /// Before Linux 5.5 the answer itself is refused, rather than not finding its call.
    pub fn can_let_calls_proceed(&self) -> bool {
        self.send(0, Answer::Proceed) == Err(Errno::NOENT)
    }

    fn send(&self, id: u64, answer: Answer) -> Result<(), Errno> {
        let mut val = 0;
        let (error, flags) = match answer {
            Answer::Proceed => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Answer::Done => (0, 0),
            Answer::Failed(error) => (-error.raw_os_error(), 0),
            Answer::Opened(file, flags) => {
                let (srcfd, newfd_flags) =
                    (file.as_raw_fd().cast_unsigned(), (flags & libc::O_CLOEXEC).cast_unsigned());
                let gift = libc::seccomp_notif_addfd { id, flags: 0, srcfd, newfd: 0, newfd_flags };
                match self.control(Operation::AddAFile(&gift)) {
                    Ok(handle) => {
                        val = handle.into();
                        (0, 0)
                    }
                    Err(error) => (-error.raw_os_error(), 0),
                }
            }
        };
        self.control(Operation::Send(&libc::seccomp_notif_resp { id, val, error, flags })).map(drop)
    }

    fn control(&self, mut operation: Operation<'_>) -> Result<i32, Errno> {
        use libc::{
            SECCOMP_IOCTL_NOTIF_ADDFD as ADD, SECCOMP_IOCTL_NOTIF_ID_VALID as VALIDATE,
            SECCOMP_IOCTL_NOTIF_RECV as RECEIVE, SECCOMP_IOCTL_NOTIF_SEND as SEND, ioctl,
        };
        let handle = self.handle.as_raw_fd();
        retry_on_intr(|| {
            #[allow(unsafe_code, reason = "rustix has no wrapper for these")]
            // SAFETY: each is given the type that it takes, borrowed for the length of the call.
            let result = unsafe {
                match &mut operation {
                    Operation::Receive(notice) => ioctl(handle, RECEIVE, &raw mut **notice),
                    Operation::Send(response) => ioctl(handle, SEND, &raw const **response),
                    Operation::AddAFile(gift) => ioctl(handle, ADD, &raw const **gift),
                    Operation::Validate(id) => ioctl(handle, VALIDATE, &raw const **id),
                }
            };
            if result < 0 {
                return Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO));
            }
            Ok(result)
        })
    }
}

enum Operation<'a> {
    Receive(&'a mut libc::seccomp_notif),
    Send(&'a libc::seccomp_notif_resp),
    AddAFile(&'a libc::seccomp_notif_addfd),
    Validate(&'a u64),
}
