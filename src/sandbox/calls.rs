//! The system calls that graded code may not make, by seccomp.

use std::{collections::BTreeMap, io};

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// Stands in the filter for the process's own id, which is known only after the fork. No process
/// has one so large.
const OWN_ID: u32 = 0x7fff_abcd;
/// `F_SETOWN` and `F_SETOWN_EX`, by which a file signals a process.
const SET_OWNER: [u64; 2] = [8, 15];

const FORBIDDEN: &[libc::c_long] = &[
    // Sockets, and io_uring, which opens them by another door.
    libc::SYS_socket,
    libc::SYS_socketpair,
    libc::SYS_io_uring_setup,
    // Leaving the process group, which is killed as one.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // Reaching other processes.
    libc::SYS_tkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_pidfd_open,
    libc::SYS_pidfd_send_signal,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_setpriority,
    // What outlives a process, or is shared with others.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_unshare,
    // Changes by path that Landlock lets through, or did before Linux 6.2.
    libc::SYS_truncate,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
];

pub struct Filter(BpfProgram);

fn condition(
    argument: u8,
    comparison: SeccompCmpOp,
    value: u64,
) -> Result<SeccompCondition, seccompiler::BackendError> {
    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)
}

fn compile() -> Result<BpfProgram, seccompiler::BackendError> {
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> =
        FORBIDDEN.iter().map(|&call| (call, Vec::new())).collect();
    // 0 is the process's own group, or for `prlimit` the process itself.
    for call in [libc::SYS_kill, libc::SYS_tgkill, libc::SYS_prlimit64] {
        let is_another = [OWN_ID.into(), 0].map(|id| condition(0, SeccompCmpOp::Ne, id));
        rules.insert(
            call,
            vec![SeccompRule::new(is_another.into_iter().collect::<Result<_, _>>()?)?],
        );
    }
    let sets_an_owner =
        SET_OWNER.map(|command| SeccompRule::new(vec![condition(1, SeccompCmpOp::Eq, command)?]));
    rules.insert(libc::SYS_fcntl, sets_an_owner.into_iter().collect::<Result<_, _>>()?);
    // The same calls by the numbers of the x32 interface, where a kernel has it.
    #[cfg(target_arch = "x86_64")]
    {
        const X32: i64 = 0x4000_0000;
        let calls: Vec<i64> = rules.keys().copied().chain(512..=547).collect();
        rules.extend(calls.into_iter().map(|call| (call | X32, Vec::new())));
    }
    let refuse = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into()?)?
        .try_into()
}

impl Filter {
    pub fn new() -> io::Result<Filter> {
        compile().map(Filter).map_err(io::Error::other)
    }

    /// Binds this thread.
    pub fn enter(&mut self) -> io::Result<()> {
        for instruction in self.0.iter_mut().filter(|instruction| instruction.k == OWN_ID) {
            instruction.k = std::process::id();
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::ErrorKind::PermissionDenied.into())
    }
}

/// Binds this thread, to find out.
pub fn are_available() -> bool {
    Filter::new().and_then(|mut filter| filter.enter()).is_ok()
}
