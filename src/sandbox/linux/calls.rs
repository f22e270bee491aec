//! The system calls that an isolated program may not make, and those that wait for the supervisor.

use std::sync::LazyLock;

use libc::{c_int, c_long};

/// `fchmodat2`, of Linux 6.6. It and every later call, some of which change a file's attributes,
/// fail as on an older kernel. So do the calls of the x32 interface, whose numbers are higher still.
pub const FIRST_UNKNOWN: u32 = 452;
/// Stands for the process's own id, which is known only after the fork. No process has one so large.
pub const OWN_ID: u32 = 0x7fff_abcd;
/// `F_SETOWN` and `F_SETOWN_EX`, by which a file signals a process.
const SET_OWNER: [c_int; 2] = [8, 15];
/// The second byte of every `ioctl` for a terminal.
const FOR_A_TERMINAL: u32 = (b'T' as u32) << 8;

/// Each with what it is for, in a bot author's words.
const FORBIDDEN: &[(&str, &[c_long])] = &[
    // io_uring opens them by another door.
    (NETWORK, &[libc::SYS_socket, libc::SYS_io_uring_setup]),
    // The process group is killed as one.
    ("leave its process group", &[libc::SYS_setsid, libc::SYS_setpgid]),
    (
        OTHER_PROCESSES,
        &[
            libc::SYS_rt_sigqueueinfo,
            libc::SYS_rt_tgsigqueueinfo,
            libc::SYS_pidfd_open,
            libc::SYS_pidfd_send_signal,
            libc::SYS_ptrace,
            libc::SYS_process_vm_readv,
            libc::SYS_process_vm_writev,
        ],
    ),
    ("change a priority", &[libc::SYS_setpriority]),
    (
        "make something that would outlive it, such as System V memory",
        &[
            libc::SYS_shmget,
            libc::SYS_shmat,
            libc::SYS_msgget,
            libc::SYS_semget,
            libc::SYS_mq_open,
            libc::SYS_add_key,
            libc::SYS_keyctl,
        ],
    ),
    // Landlock let this through before Linux 6.2.
    ("cut a file short by its name", &[libc::SYS_truncate]),
    ("set up isolation of its own", &[libc::SYS_unshare, libc::SYS_seccomp]),
];
pub const NETWORK: &str = "open a network socket";
pub const OTHER_PROCESSES: &str = "signal or inspect another process";
/// The bits of a socket's type that are not flags.
pub const SOCKET_TYPE: u32 = 0xf;

/// Tools do without these, as they must on a file system that lacks them.
const UNSUPPORTED: &[c_long] = &[
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // It can take any amount of disk at once, even beyond the limit on a file's size.
    libc::SYS_fallocate,
];

/// Other forms of calls that the supervisor knows.
const ABSENT: &[c_long] = &[
    libc::SYS_openat2,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// These succeed and do nothing, since `tar` and `cp -p` insist on them when they run as root.
const CHANGING_AN_OWNER: &[c_long] = &[
    libc::SYS_fchown,
    libc::SYS_fchownat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];

const STARTING_A_PROCESS: &[c_long] = &[
    libc::SYS_clone,
    libc::SYS_clone3,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_fork,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_vfork,
];

const MAKING_A_FILE: &[c_long] = &[
    libc::SYS_mkdirat,
    libc::SYS_mknodat,
    libc::SYS_linkat,
    libc::SYS_symlinkat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_creat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_mkdir,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_mknod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_link,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_symlink,
];

const MOVING_A_FILE: &[c_long] = &[
    libc::SYS_unlinkat,
    libc::SYS_renameat2,
    #[cfg(not(target_arch = "riscv64"))]
    libc::SYS_renameat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_unlink,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_rename,
];

/// Each with the argument that holds its flags.
const OPENING: &[(c_long, u32)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// What a call that waits for the supervisor is about to do.
#[derive(Clone, Copy)]
pub enum Intent {
    StartProcess,
    /// To make a file, or open one for writing.
    Write,
    Change(Change),
    HandleSigchld,
    /// To signal another process, or to send `SIGKILL`.
    Signal,
    /// A bot's, as are the rest: to open, make, move or remove a file.
    UseAFile,
    OpenASocket,
    Connect,
    Forbidden(&'static str),
}

/// A call that changes a file's mode or times, which Landlock does not govern.
#[derive(Clone, Copy)]
pub enum Change {
    #[cfg(target_arch = "x86_64")]
    Chmod,
    Fchmod,
    Fchmodat,
    Utimensat,
}

#[derive(Clone, Copy)]
pub enum Verdict {
    /// The call is not made, and gives this error. 0 is success.
    Skip(c_int),
    Ask(Intent),
}

/// Compares the bits of `mask`, in the low half of an argument, with `value`.
#[derive(Clone, Copy)]
pub struct Condition {
    pub argument: u32,
    pub mask: u32,
    pub value: u32,
    pub is_equal: bool,
}

pub struct Rule {
    pub call: c_long,
    /// All must hold.
    pub conditions: Vec<Condition>,
    pub verdict: Verdict,
}

fn is(argument: u32, value: c_int) -> Condition {
    Condition { argument, mask: u32::MAX, value: value.cast_unsigned(), is_equal: true }
}

fn is_not(argument: u32, value: u32) -> Condition {
    Condition { argument, mask: u32::MAX, value, is_equal: false }
}

/// The first that fits a call decides it. A call that none fits is made.
pub fn rules_for(is_a_bot: bool) -> &'static [Rule] {
    static RULES: LazyLock<[Vec<Rule>; 2]> = LazyLock::new(|| [false, true].map(rules));
    &RULES[usize::from(is_a_bot)]
}

/// Why a call of this number was sent to the supervisor.
pub fn intent_of(call: c_long, is_a_bot: bool) -> Option<Intent> {
    rules_for(is_a_bot).iter().find_map(|rule| match rule.verdict {
        Verdict::Ask(intent) if rule.call == call => Some(intent),
        _ => None,
    })
}

fn rules(is_a_bot: bool) -> Vec<Rule> {
    let mut rules = Vec::new();
    let mut add = |calls: &[c_long], conditions: &[Condition], verdict| {
        let rule = |&call| Rule { call, conditions: conditions.to_vec(), verdict };
        rules.extend(calls.iter().map(rule));
    };

    let refuse = Verdict::Skip(libc::EPERM);
    // A bot's supervisor hears more, so that a forfeit can say what was refused.
    if is_a_bot {
        let opening = Vec::from_iter(OPENING.iter().map(|&(call, _)| call));
        add(
            &[&opening, MAKING_A_FILE, MOVING_A_FILE].concat(),
            &[],
            Verdict::Ask(Intent::UseAFile),
        );
        add(&[libc::SYS_socket], &[], Verdict::Ask(Intent::OpenASocket));
        add(&[libc::SYS_connect], &[], Verdict::Ask(Intent::Connect));
        FORBIDDEN.iter().for_each(|&(purpose, calls)| {
            add(calls, &[], Verdict::Ask(Intent::Forbidden(purpose)))
        });
    }
    FORBIDDEN.iter().for_each(|(_, calls)| add(calls, &[], refuse));
    // The two ends of a stream reach only each other. A datagram can be sent anywhere.
    let is_not_of_type =
        |kind: c_int| Condition { mask: SOCKET_TYPE, ..is_not(1, kind.cast_unsigned()) };
    add(&[libc::SYS_socketpair], &[is_not(0, libc::AF_UNIX.cast_unsigned())], refuse);
    add(
        &[libc::SYS_socketpair],
        &[libc::SOCK_STREAM, libc::SOCK_SEQPACKET].map(is_not_of_type),
        refuse,
    );
    add(UNSUPPORTED, &[], Verdict::Skip(libc::EOPNOTSUPP));
    add(ABSENT, &[], Verdict::Skip(libc::ENOSYS));
    add(CHANGING_AN_OWNER, &[], Verdict::Skip(0));
    // 0 is the process's own group, or for `prlimit` the process itself.
    let is_another = [is_not(0, OWN_ID), is_not(0, 0)];
    let signals = [libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill];
    add(&signals, &is_another, Verdict::Ask(Intent::Signal));
    add(&signals, &is_another, refuse);
    add(&[libc::SYS_prlimit64], &is_another, refuse);
    for command in SET_OWNER {
        add(&[libc::SYS_fcntl], &[is(1, command)], refuse);
    }
    // It would hide its open files from the supervisor.
    add(&[libc::SYS_prctl], &[is(0, libc::PR_SET_DUMPABLE)], refuse);
    // A file system's own `ioctl`s set a file's flags and reserve disk.
    let is_not_for_a_terminal = Condition { mask: 0xff00, ..is_not(1, FOR_A_TERMINAL) };
    add(&[libc::SYS_ioctl], &[is_not_for_a_terminal], Verdict::Skip(libc::ENOTTY));

    add(STARTING_A_PROCESS, &[], Verdict::Ask(Intent::StartProcess));
    add(MAKING_A_FILE, &[], Verdict::Ask(Intent::Write));
    let writing = (libc::O_WRONLY | libc::O_RDWR | libc::O_CREAT).cast_unsigned();
    for &(call, flags) in OPENING {
        let writes = Condition { mask: writing, ..is_not(flags, 0) };
        add(&[call], &[writes], Verdict::Ask(Intent::Write));
    }
    for (call, change) in [
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_chmod, Change::Chmod),
        (libc::SYS_fchmod, Change::Fchmod),
        (libc::SYS_fchmodat, Change::Fchmodat),
        (libc::SYS_utimensat, Change::Utimensat),
    ] {
        add(&[call], &[], Verdict::Ask(Intent::Change(change)));
    }
    let sets_a_handler = [is(0, libc::SIGCHLD), is_not(1, 0)];
    add(&[libc::SYS_rt_sigaction], &sets_a_handler, Verdict::Ask(Intent::HandleSigchld));
    add(&[libc::SYS_kill, libc::SYS_tkill], &[is(1, libc::SIGKILL)], Verdict::Ask(Intent::Signal));
    add(&[libc::SYS_tgkill], &[is(2, libc::SIGKILL)], Verdict::Ask(Intent::Signal));
    rules
}
