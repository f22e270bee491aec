/*
 * Linked into a submission, so that the grader can stop it, read it and call its functions.
 *
 * To stop, it prints a marker on the terminal and waits for a signal; the rest goes through the mailbox.
 * It takes nothing from the heap, and uses bare system calls, since a submission may have a `write` of
 * its own. Without GOFISH_GRADE_PROBE it never stops.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

#include "probe.h"

enum event { STARTED, ENTERED, LEFT, RETURNED, EXITING, CRASHED, MISSING, SAMPLED };
enum order { RESUME, REPLACE, CALL, ALLOCATE, ALLOCATE_KEPT, FREE, COUNT_LEAKS, TRACE, FORK, WAIT };

#define MARKER "\0<probe>\0"
#define mailbox gofish_probe_mailbox

volatile struct probe_mailbox mailbox = {.running = -1};

static long terminal = -1, process;
/* It is the probe that runs, and none of the submission's code. */
static volatile int is_held;
static void (*restart_the_world)(long run);

int __real_main(int argc, char **argv, char **envp);
extern void __asan_init(void) __attribute__((weak));

#include "heap.h"

/* ---- Where the program is ---- */

enum { SAMPLE_GAP_MICROSECONDS = 30 };

static long (*samples)[TRACE_LENGTH];
static int sample_count;

struct trace {
    volatile long *addresses;
    size_t depth;
};

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *so_far)
{
    struct trace *trace = so_far;
    int is_exact;
    long address = (long)_Unwind_GetIPInfo(context, &is_exact);
    /* A return address is already past its call, perhaps on the next line. */
    trace->addresses[trace->depth] = address - !is_exact;
    trace->addresses[++trace->depth] = 0;
    return trace->depth + 1 < TRACE_LENGTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void trace_into(volatile long *addresses)
{
    _Unwind_Backtrace(note_frame, &(struct trace){addresses, 0});
}

static void set_timer(int timer, long microseconds)
{
    syscall(SYS_setitimer, timer, &(struct itimerval){.it_value.tv_usec = microseconds}, NULL);
}

static void hand_over_to_the_submission(void)
{
    is_held = 0;
    sample_count = 0;
    if (mailbox.samples_after != 0)
        set_timer(ITIMER_VIRTUAL, mailbox.samples_after);
}

/* ---- Orders ---- */

/* What the next call finds in its uninitialised variables. */
__attribute__((noinline)) static void fill_stack(void)
{
    volatile long words[4096];
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        words[i] = (long)(0x0101010101010101u * (unsigned char)mailbox.filler);
}

/* The gap keeps the probe's own calls off the function's stack, to which its result may point. */
__attribute__((noinline)) static void invoke(struct call *call)
{
    volatile char gap[1 << 16];
    mailbox.stack_top = (long)gap;
    hand_over_to_the_submission();
    fill_stack();
    gofish_probe_invoke(call);
    is_held = 1;
}

/* Gives the copy's id, or 0 in the copy. A copy costs far less than a new launch. */
static long fork_a_copy(long run)
{
    long copy = fork();
    if (copy == 0) {
        process = syscall(SYS_getpid);
        syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
        restart_the_world(run);
    }
    return copy;
}

static long status_at_the_end_of(long copy)
{
    int status = 0;
    syscall(SYS_wait4, copy, &status, 0, NULL);
    return status;
}

static long carry_out(enum order order, struct call *call)
{
    long argument = call->arguments[0];
    switch (order) {
    case CALL:
        invoke(call);
        return call->result;
    case ALLOCATE:
    case ALLOCATE_KEPT:
        return (long)track(__real_calloc(1, (size_t)argument), (size_t)argument, order == ALLOCATE ? &terminal : NULL);
    case FREE:
        __wrap_free((void *)argument);
        return 0;
    case TRACE:
        trace_into(mailbox.trace);
        return 0;
    case FORK:
        return fork_a_copy(argument);
    case WAIT:
        return status_at_the_end_of(argument);
    default:
        return count_leaks(__builtin_frame_address(0));
    }
}

static enum order next_order(int announces_itself)
{
    unsigned long wake = 1ul << (SIGUSR2 - 1);
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &wake, NULL, sizeof wake);
    if (announces_itself)
        syscall(SYS_write, terminal, MARKER, sizeof MARKER - 1);
    while (syscall(SYS_rt_sigtimedwait, &wake, NULL, NULL, sizeof wake) < 0) {
    }
    return (enum order)mailbox.order;
}

/* Reports an event, and takes orders until told to go on. */
static enum order report(enum event event, const struct call *about)
{
    if (terminal < 0 || syscall(SYS_getpid) != process)
        return RESUME;
    is_held = 1;
    if (about != NULL)
        mailbox.call = *about;
    for (;; event = RETURNED) {
        if (event != CRASHED && event != SAMPLED)
            fflush(stdout);
        mailbox.event = event;
        enum order order = next_order(1);
        long result = 0;
        /* A new copy says nothing: the grader hears of it from the original. */
        for (; order != RESUME && order != REPLACE; order = next_order(0)) {
            struct call call = mailbox.call;
            result = carry_out(order, &call);
            if (order != FORK || result != 0)
                break;
        }
        if (order == RESUME || order == REPLACE) {
            hand_over_to_the_submission();
            return order;
        }
        mailbox.call.result = result;
    }
}

/* ---- Events ---- */

int gofish_probe_enter(struct call *call)
{
    if (report(ENTERED, call) != REPLACE)
        return 0;
    call->result = mailbox.call.result;
    return 1;
}

void gofish_probe_leave(struct call *call)
{
    report(LEFT, call);
}

void gofish_probe_missing(const char *name)
{
    report(MISSING, &(struct call){.result = (long)name});
    _exit(EXIT_FAILURE);
}

static void exiting(void)
{
    report(EXITING, NULL);
}

static void crashed(int signal_number, siginfo_t *fault, void *context)
{
    static volatile long first_signal;
    (void)context;
    /* Following a smashed stack may crash again, and then the frames so far must do. */
    if (first_signal == 0) {
        /* Isolation refuses a copy's signal to itself, and abort then ends on an instruction that is no use of memory. */
        int is_an_abort = errno == EPERM && (fault->si_code == SI_KERNEL || signal_number == SIGTRAP);
        first_signal = is_an_abort ? SIGABRT : signal_number;
        is_held = 1;
        mailbox.followed_null = signal_number == SIGSEGV && fault->si_code == SEGV_MAPERR && (size_t)fault->si_addr < 4096;
        trace_into(mailbox.trace);
    }
    report(CRASHED, &(struct call){.result = first_signal});
    _exit(EXIT_FAILURE);
}

static void handle(int signal_number, void (*handler)(int, siginfo_t *, void *))
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    sigaction(signal_number, &action, NULL);
}

/* The frames that all samples share lead to the loop. SIGVTALRM starts them, and SIGUSR1 for a loop that prints. */
static void take_a_sample(int signal_number, siginfo_t *about, void *context)
{
    (void)about, (void)context;
    if (is_held || (signal_number == SIGALRM && sample_count == 0))
        return;
    if (signal_number == SIGUSR1)
        syscall(SYS_close, STDOUT_FILENO), syscall(SYS_close, STDERR_FILENO);
    is_held = 1;
    if (sample_count == 0)
        handle(SIGALRM, take_a_sample);
    trace_into(samples[sample_count++]);
    if (sample_count == SAMPLE_COUNT) {
        report(SAMPLED, NULL);
    } else {
        is_held = 0;
        set_timer(ITIMER_REAL, SAMPLE_GAP_MICROSECONDS);
    }
}

static void *map(size_t size)
{
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void catch_signals(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    handle(SIGVTALRM, take_a_sample);
    handle(SIGUSR1, take_a_sample);
    /* The sanitizer has more to say about a crash. */
    if (__asan_init != NULL)
        return;
    sigaltstack(&(stack_t){.ss_sp = map(1 << 17), .ss_size = 1 << 17}, NULL);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        handle(crashes[i], crashed);
}

/* world.c adds the last argument. */
int __wrap_main(int argc, char **argv, char **envp, void (*restart)(long run))
{
    stack_base = __builtin_frame_address(0);
    if (getenv("GOFISH_GRADE_PROBE") != NULL) {
        restart_the_world = restart;
        terminal = syscall(SYS_dup, STDOUT_FILENO);
        process = syscall(SYS_getpid);
        mailbox.blocks = (long)(blocks = map(BLOCK_LIMIT * sizeof *blocks));
        mailbox.samples = (long)(samples = map(SAMPLE_COUNT * sizeof *samples));
        catch_signals();
        atexit(exiting);
        report(STARTED, NULL);
    }
    fill_stack();
    return __real_main(argc, argv, envp);
}
