/*
 * For a starter's `make play`, which links it by the name below. When the program crashes, this writes the address
 * of each call that it was in to the file that GOFISH_CRASH_FILE names, and the Makefile turns those into lines.
 */
#define _GNU_SOURCE
#include <stdlib.h>

const char gofish_note_crashes = 1;

#ifdef __GLIBC__
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>

enum { FRAME_LIMIT = 32, FRAMES_OF_THE_HANDLER = 2 };

static const char *crash_file;
static size_t load_address;

static void note_the_crash(int signal_number)
{
    void *frames[FRAME_LIMIT];
    int count = backtrace(frames, FRAME_LIMIT), file = creat(crash_file, 0600);
    /* A return address is already past its call, perhaps on the next line. */
    for (int i = FRAMES_OF_THE_HANDLER; i < count; i++)
        dprintf(file, "%zx\n", (size_t)frames[i] - load_address - (i > FRAMES_OF_THE_HANDLER));
    raise(signal_number);
}

/* The program itself comes first. */
static int note_the_load_address(struct dl_phdr_info *program, size_t size, void *unused)
{
    (void)size, (void)unused;
    load_address = program->dlpi_addr;
    return 1;
}

__attribute__((constructor)) static void watch_for_crashes(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    /* Endless recursion leaves no room on the usual stack. */
    static char spare[1 << 17];
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    struct sigaction action = {.sa_handler = note_the_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    void *frame;
    if ((crash_file = getenv("GOFISH_CRASH_FILE")) == NULL)
        return;
    /* The first call loads a library, which a damaged heap would not allow. */
    backtrace(&frame, 1);
    dl_iterate_phdr(note_the_load_address, NULL);
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, NULL);
}
#endif
