//! The rules of `calls` as a seccomp filter, in classic BPF.

use std::{
    io,
    mem::offset_of,
    os::fd::{FromRawFd, OwnedFd, RawFd},
};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_ulong,
    seccomp_data, sock_filter,
};

use super::calls::{self, FIRST_UNKNOWN, OWN_ID, Rule, Verdict};

/// `AUDIT_ARCH_*` of `linux/audit.h`, for the machines whose calls the rules cover. All of them are
/// little-endian, so an argument's low half comes first.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
    Some(0xc000_00b7)
} else if cfg!(target_arch = "riscv64") {
    Some(0xc000_00f3)
} else {
    None
};

pub struct Filter {
    program: Vec<sock_filter>,
    is_supervised: bool,
}

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: usize) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset as u32)
}

/// Goes on if the comparison comes out as `wanted`, and otherwise skips `count` instructions.
fn require(comparison: u32, value: u32, wanted: bool, count: usize) -> sock_filter {
    let count = u8::try_from(count).expect("a rule is a few instructions long");
    let (jt, jf) = if wanted { (0, count) } else { (count, 0) };
    sock_filter { jt, jf, ..statement(BPF_JMP | comparison, value) }
}

fn fail_with(error: i32) -> sock_filter {
    statement(BPF_RET, libc::SECCOMP_RET_ERRNO | error.cast_unsigned())
}

/// The call's number is loaded before and after.
fn compile(rule: &Rule) -> Vec<sock_filter> {
    // It is built from its end, so that the length of each jump is known.
    let mut code = vec![match rule.verdict {
        Verdict::Skip(error) => fail_with(error),
        Verdict::Ask(_) => statement(BPF_RET, libc::SECCOMP_RET_USER_NOTIF),
    }];
    for condition in &rule.conditions {
        code.push(require(BPF_JEQ, condition.value, condition.is_equal, code.len()));
        code.push(statement(BPF_ALU | BPF_AND, condition.mask));
        code.push(load(offset_of!(seccomp_data, args) + 8 * condition.argument as usize));
    }
    code.push(require(BPF_JEQ, rule.call as u32, true, code.len()));
    code.reverse();
    if !rule.conditions.is_empty() {
        code.push(load(offset_of!(seccomp_data, nr)));
    }
    code
}

impl Filter {
    /// With no supervisor, a call that would wait for one goes by the rules after that one.
    pub fn new(is_supervised: bool, is_a_bot: bool) -> Filter {
        let mut program = vec![
            load(offset_of!(seccomp_data, arch)),
            require(BPF_JEQ, ARCHITECTURE.unwrap_or_default(), false, 1),
            statement(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS),
            load(offset_of!(seccomp_data, nr)),
            require(BPF_JGE, FIRST_UNKNOWN, true, 1),
            fail_with(libc::ENOSYS),
        ];
        let applies = |rule: &&Rule| is_supervised || matches!(rule.verdict, Verdict::Skip(_));
        program.extend(calls::rules_for(is_a_bot).iter().filter(applies).flat_map(compile));
        program.push(statement(BPF_RET, libc::SECCOMP_RET_ALLOW));
        Filter { program, is_supervised }
    }

    /// Binds this thread, and gives the handle on which its supervisor listens. It does not allocate.
    pub fn enter(&mut self) -> io::Result<Option<OwnedFd>> {
        if ARCHITECTURE.is_none() {
            return Err(io::ErrorKind::Unsupported.into());
        }
        for instruction in self.program.iter_mut().filter(|instruction| instruction.k == OWN_ID) {
            instruction.k = std::process::id();
        }
        rustix::thread::set_no_new_privs(true)?;
        if !self.is_supervised {
            return self.install(0).map(|_| None);
        }
        // Since Linux 5.19, a signal need not interrupt a call that the supervisor is working on.
        let listening = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
        let listener = self
            .install(listening | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
            .or_else(|_| self.install(listening))?;
        #[allow(unsafe_code, reason = "the kernel gives the handle as a number")]
        // SAFETY: the handle is new, and nothing else owns it.
        Ok(Some(unsafe { OwnedFd::from_raw_fd(listener) }))
    }

    fn install(&mut self, flags: c_ulong) -> io::Result<RawFd> {
        let program =
            libc::sock_fprog { len: self.program.len() as u16, filter: self.program.as_mut_ptr() };
        #[allow(unsafe_code, reason = "rustix has no wrapper for seccomp")]
        // SAFETY: the kernel only reads `program` and its instructions, which outlive the call.
        let result = unsafe {
            libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
        };
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as RawFd) }
    }
}
