/*
 * Linked into a submission, so that the grader can stop it, read it and call its functions.
 *
 * To stop, it prints a marker on the terminal and waits for a signal; the rest goes through the mailbox.
 * It takes nothing from the heap, and uses bare system calls, since a submission may have a `write` of
 * its own. Without GOFISH_GRADE_PROBE it never stops.
 */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#include "probe.h"

enum event { STARTED, ENTERED, LEFT, RETURNED, EXITING, CRASHED, MISSING };
enum order { RESUME, REPLACE, CALL, ALLOCATE, ALLOCATE_KEPT, FREE, COUNT_LEAKS };

#define MARKER "\0<probe>\0"
#define mailbox gofish_probe_mailbox

volatile struct probe_mailbox mailbox = {.running = -1};

static long terminal = -1, process;
static char *stack_base;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void __real_free(void *start);
int __real_main(int argc, char **argv, char **envp);

/* ---- The heap, for leaks ---- */

enum { BLOCK_LIMIT = 8192 };

/* In memory of its own, where the search for pointers does not look. */
static struct block {
    char *start;
    size_t size;
    /* Where it was allocated; NULL for what the grader keeps. */
    void *site;
    int is_reached;
} *blocks;
static int block_count;

static void *track(void *start, size_t size, void *site)
{
    if (start != NULL && mailbox.tracks_memory && block_count < BLOCK_LIMIT)
        blocks[block_count++] = (struct block){start, size, site, 0};
    return start;
}

static void forget(void *start)
{
    for (int i = block_count - 1; i >= 0; i--) {
        if (blocks[i].start == start) {
            blocks[i] = blocks[--block_count];
            return;
        }
    }
}

void *__wrap_malloc(size_t size)
{
    void *start = __real_malloc(size);
    if (start != NULL && mailbox.filler != 0)
        memset(start, (int)mailbox.filler, size);
    return track(start, size, __builtin_return_address(0));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return track(__real_calloc(count, size), count * size, __builtin_return_address(0));
}

void *__wrap_realloc(void *old, size_t size)
{
    forget(old);
    return track(__real_realloc(old, size), size, __builtin_return_address(0));
}

void __wrap_free(void *start)
{
    forget(start);
    __real_free(start);
}

static void reach_from(const char *start, const char *end)
{
    for (char *const *word = (char *const *)start; (const char *)(word + 1) <= end; word++) {
        for (struct block *block = blocks; block < blocks + block_count; block++) {
            if (!block->is_reached && *word >= block->start && *word < block->start + block->size) {
                block->is_reached = 1;
                reach_from(block->start, block->start + block->size);
            }
        }
    }
}

/* Counts the blocks that nothing points to, forgets them, and leaves the site of one in the trace. */
static long count_leaks(void)
{
    extern char __data_start[], _end[];
    long leaks = 0;
    for (int i = 0; i < block_count; i++)
        blocks[i].is_reached = blocks[i].site == NULL;
    for (int i = 0; i < block_count; i++)
        if (blocks[i].site == NULL)
            reach_from(blocks[i].start, blocks[i].start + blocks[i].size);
    reach_from(__data_start, _end);
    reach_from(__builtin_frame_address(0), stack_base);
    for (int i = block_count - 1; i >= 0; i--) {
        if (!blocks[i].is_reached) {
            leaks++;
            mailbox.trace[0] = (long)blocks[i].site - 1;
            mailbox.trace[1] = 0;
            blocks[i] = blocks[--block_count];
        }
    }
    return leaks;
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
    fill_stack();
    gofish_probe_invoke(call);
}

static void stop_until_woken(void)
{
    unsigned long wake = 1ul << (SIGUSR2 - 1);
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &wake, NULL, sizeof wake);
    syscall(SYS_write, terminal, MARKER, sizeof MARKER - 1);
    while (syscall(SYS_rt_sigtimedwait, &wake, NULL, NULL, sizeof wake) < 0) {
    }
}

/* Reports an event, and takes orders until told to go on. */
static enum order report(enum event event, const struct call *about)
{
    if (terminal < 0 || syscall(SYS_getpid) != process)
        return RESUME;
    if (about != NULL)
        mailbox.call = *about;
    for (;; event = RETURNED) {
        if (event != CRASHED)
            fflush(stdout);
        mailbox.event = event;
        stop_until_woken();
        enum order order = (enum order)mailbox.order;
        if (order == RESUME || order == REPLACE)
            return order;
        struct call call = mailbox.call;
        size_t size = (size_t)call.arguments[0];
        if (order == CALL)
            invoke(&call);
        else if (order == ALLOCATE || order == ALLOCATE_KEPT)
            call.result = (long)track(__real_calloc(1, size), size, order == ALLOCATE ? (void *)report : NULL);
        else if (order == FREE)
            __wrap_free((void *)call.arguments[0]);
        else
            call.result = count_leaks();
        mailbox.call.result = call.result;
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

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *counter)
{
    size_t *depth = counter;
    int is_exact;
    long address = (long)_Unwind_GetIPInfo(context, &is_exact);
    /* A return address is already past its call, perhaps on the next line. */
    mailbox.trace[*depth] = address - !is_exact;
    mailbox.trace[++*depth] = 0;
    return *depth + 1 < sizeof mailbox.trace / sizeof *mailbox.trace ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void crashed(int signal_number)
{
    static volatile long first_signal;
    size_t depth = 0;
    /* Following a smashed stack may crash again, and then the frames so far must do. */
    if (first_signal == 0) {
        first_signal = signal_number;
        _Unwind_Backtrace(note_frame, &depth);
    }
    report(CRASHED, &(struct call){.result = first_signal});
    _exit(EXIT_FAILURE);
}

static void *map(size_t size)
{
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void catch_crashes(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    stack_t spare = {.ss_sp = map(1 << 17), .ss_size = 1 << 17};
    struct sigaction action = {.sa_handler = crashed, .sa_flags = SA_ONSTACK | SA_NODEFER};
    sigaltstack(&spare, NULL);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
}

int __wrap_main(int argc, char **argv, char **envp)
{
    extern void __asan_init(void) __attribute__((weak));
    stack_base = __builtin_frame_address(0);
    if (getenv("GOFISH_GRADE_PROBE") != NULL) {
        terminal = syscall(SYS_dup, STDOUT_FILENO);
        process = syscall(SYS_getpid);
        blocks = map(BLOCK_LIMIT * sizeof *blocks);
        /* The sanitizer has more to say about a crash. */
        if (__asan_init == NULL)
            catch_crashes();
        atexit(exiting);
        report(STARTED, NULL);
    }
    fill_stack();
    return __real_main(argc, argv, envp);
}
