/*
 * Preloaded into the game. Whenever the program is about to wait for input, this flushes its output and
 * prints a marker, so the referee needs neither a known prompt nor a guess at timing.
 */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static void mark(const char *marker, size_t length)
{
    if (write(STDOUT_FILENO, marker, length) < 0)
        _exit(EXIT_FAILURE);
}

ssize_t read(int file, void *buffer, size_t size)
{
    static const char waiting[] = "\0<waiting>\0";
    if (file == STDIN_FILENO) {
        fflush(stdout);
        mark(waiting, sizeof waiting - 1);
    }
    return syscall(SYS_read, file, buffer, size);
}

static ssize_t read_stdin(void *cookie, char *buffer, size_t size)
{
    (void)cookie;
    return read(STDIN_FILENO, buffer, size);
}

/* The C library's own stdin would not call the read() above. */
__attribute__((constructor)) static void start(void)
{
    static const char listening[] = "\0<listening>\0";
    setvbuf(stdout, NULL, _IONBF, 0);
    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_stdin});
    mark(listening, sizeof listening - 1);
}
