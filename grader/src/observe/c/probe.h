/* What the parts of the probe share with one another, and with the adapter that is generated for each submission. */

/* Each argument and the result is a number or an address. A struct goes by its address. */
struct call {
    /* In an order, the routine to call. In an event, which of the assignment's functions it is about. */
    long subject;
    long result;
    long arguments[8];
};

enum { TRACE_LENGTH = 24, SAMPLE_COUNT = 100 };

/* The grader reads and writes this in the program's memory. `probe/mailbox.rs` has the same words. */
struct probe_mailbox {
    long event;
    long order;
    struct call call;
    /* A bit for each function whose calls stop the program. */
    long watched;
    /* The outermost function with a spy that is running, or -1. */
    long running;
    long tracks_memory;
    /* What memory holds before the function under test has written to it. */
    long filler;
    /* The stack of a call that has returned lay below this. */
    long stack_top;
    /* If not 0, a step that takes so many microseconds of processor time is sampled. */
    long samples_after;
    /* The address of SAMPLE_COUNT traces. */
    long samples;
    /* The address of the heap's blocks, and their number. */
    long blocks;
    long block_count;
    /* It has crashed on a NULL pointer. */
    long followed_null;
    /* Where it crashed, innermost first, ended by 0. */
    long trace[TRACE_LENGTH];
    /* How often each function with a spy has been called. */
    long calls[13];
};

extern volatile struct probe_mailbox gofish_probe_mailbox;

/* Tells the grader of a call. Gives 1 if the grader has done its work and set its result. */
int gofish_probe_enter(struct call *call);
void gofish_probe_leave(struct call *call);
/* Stands for a function that is called and never defined. */
void gofish_probe_missing(const char *name);

/* The adapter's part. */
void gofish_probe_invoke(struct call *call);

/* gcc does not align the stack for a call to a function of the same file that has no need of it. */
#ifdef __x86_64__
#define ALIGNS_ITS_STACK __attribute__((force_align_arg_pointer))
#else
#define ALIGNS_ITS_STACK
#endif

/*
 * The body of a function that takes the place of the submission's own. While nobody watches, it calls
 * nothing else, so the stack and the result are left as the submission's function left them.
 */
#define SPY(call, forward)                                              \
    long outer = gofish_probe_mailbox.running;                          \
    int is_watched = gofish_probe_mailbox.watched >> call->subject & 1; \
    gofish_probe_mailbox.calls[call->subject]++;                        \
    if (outer < 0)                                                      \
        gofish_probe_mailbox.running = call->subject;                   \
    if (!is_watched || !gofish_probe_enter(call)) {                     \
        forward;                                                        \
        if (is_watched)                                                 \
            gofish_probe_leave(call);                                   \
    }                                                                   \
    gofish_probe_mailbox.running = outer
