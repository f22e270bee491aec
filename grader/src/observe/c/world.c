/*
 * Preloaded into every graded program and whatever it starts. Chance and time are the same on every
 * launch of one run, so that marks are too, and a pause takes no time.
 *
 *   GOFISH_GRADE_RUN        The run's number, from which chance and the date follow.
 *   GOFISH_GRADE_OWN_SEEDS  If set, the program's seeds count, as they do outside the grader.
 *   GOFISH_GRADE_ANSWERS    If set, lines to type at the program, for a replay under a debugger.
 */
#define _GNU_SOURCE
#include <alloca.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))
#define UNUSED __attribute__((unused))

static uint64_t run, seeded_state, entropy_state, seconds;
static int has_own_seeds;

/* A terminal hands over one line for each read, which neither a file nor a pipe does. */
static void type_ahead(const char *answers)
{
    int keyboard = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    if (keyboard < 0 || unlockpt(keyboard) != 0)
        abort();
    int terminal = open(ptsname(keyboard), O_RDWR | O_NOCTTY);
    if (dup2(terminal, STDIN_FILENO) < 0 || syscall(SYS_write, keyboard, answers, strlen(answers)) < 0)
        abort();
    unsetenv("GOFISH_GRADE_ANSWERS");
}

static int replace_the_key(struct dl_phdr_info *library, UNUSED size_t size, void *key)
{
    for (int i = 0; i < library->dlpi_phnum && strstr(library->dlpi_name, "/libc.so") != NULL; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        uintptr_t start = library->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W))
            continue;
        /* It lies among the variables that start as zeros. */
        for (uint64_t *word = (uint64_t *)((start + segment->p_filesz + 7) & ~7ul); (uintptr_t)(word + 1) <= end; word++)
            if (*word == *(uint64_t *)key)
                *word = 0xA5A5A5A5A5A5A5A5u;
    }
    return 0;
}

/*
 * Since 2.34, glibc marks each small block that is freed with a random key, in its second word. A program
 * that reads a freed card would see another on each launch. So the key is found and made the same.
 */
static void fix_the_key_of_freed_blocks(void)
{
    volatile uint64_t *volatile block = calloc(2, sizeof *block);
    if (block == NULL)
        return;
    free((void *)block);
    uint64_t key = block[1];
    /* The block is taken again and kept, since it has the old key. */
    block = malloc(2 * sizeof *block);
    /* An older glibc has an address there, which is already the same. */
    if (key >> 48 != 0)
        dl_iterate_phdr(replace_the_key, &key);
}

/* The probe calls this too, in each copy that it forks. */
static void start_a_run(long number)
{
    run = (uint64_t)number;
    seeded_state = has_own_seeds ? 1 : run << 40;
    entropy_state = ~(run << 40);
    seconds = 1500000000 + run * 100003;
}

__attribute__((constructor)) static void start(void)
{
    const char *number = getenv("GOFISH_GRADE_RUN"), *answers = getenv("GOFISH_GRADE_ANSWERS");
    has_own_seeds = getenv("GOFISH_GRADE_OWN_SEEDS") != NULL;
    start_a_run(number != NULL ? strtol(number, NULL, 10) : 0);
    fix_the_key_of_freed_blocks();
    if (answers != NULL)
        type_ahead(answers);
}

/* ---- The stack ---- */

typedef int main_function(int, char **, char **);
/* The probe's main takes the last argument, and any other does not see it. */
static int (*real_main)(int, char **, char **, void (*)(long));

/*
 * Where the stack starts depends on the length of the environment, and what an overrun does depends on
 * that. Here it depends on the run alone, so such a fault shows in some games, on any machine.
 */
static int placed_main(int argc, char **argv, char **envp)
{
    volatile char *gap = alloca((uintptr_t)__builtin_frame_address(0) % 4096 + 16 * (1 + run % 16));
    *gap = 0;
    return real_main(argc, argv, envp, start_a_run);
}

int __libc_start_main(main_function *main, int argc, char **argv, void *init, void *fini, void *unload, void *stack)
{
    real_main = (__typeof__(real_main))(void (*)(void))main;
    return REAL(__libc_start_main)(placed_main, argc, argv, init, fini, unload, stack);
}

/* ---- Chance ---- */

/* SplitMix64. */
static uint32_t next(uint64_t *state)
{
    uint64_t mixed = *state += 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBu;
    return (uint32_t)(mixed >> 32);
}

/* A seed may come from the process's id, so all that counts is whether it is the last one again. */
static void reseed(unsigned long seed)
{
    static unsigned long last, seeds;
    seeds += seeds == 0 || seed != last;
    last = seed;
    seeded_state = has_own_seeds ? seed : (run << 40) + seeds;
}

void srand(unsigned seed) { reseed(seed); }
void srandom(unsigned seed) { reseed(seed); }
void srand48(long seed) { reseed((unsigned long)seed); }
int rand(void) { return (int)(next(&seeded_state) >> 1); }
long random(void) { return next(&seeded_state) >> 1; }
long lrand48(void) { return next(&seeded_state) >> 1; }
double drand48(void) { return next(&seeded_state) / 4294967296.0; }
uint32_t arc4random(void) { return next(&entropy_state); }
uint32_t arc4random_uniform(uint32_t bound) { return bound > 0 ? next(&entropy_state) % bound : 0; }

ssize_t getrandom(void *buffer, size_t size, UNUSED unsigned flags)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)buffer)[i] = (unsigned char)next(&entropy_state);
    return (ssize_t)size;
}

int getentropy(void *buffer, size_t size) { return getrandom(buffer, size, 0) < 0; }

/* ---- Time. Each look at a clock is a second later, which ends any loop that watches one. ---- */

static struct timespec look(void)
{
    seconds++;
    return (struct timespec){(time_t)seconds, (long)(seconds % 1000000) * 1000};
}

time_t time(time_t *out)
{
    time_t now = look().tv_sec;
    return out != NULL ? (*out = now) : now;
}

int gettimeofday(struct timeval *out, UNUSED void *zone)
{
    struct timespec now = look();
    *out = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

int clock_gettime(UNUSED clockid_t clock, struct timespec *out) { return *out = look(), 0; }
int timespec_get(struct timespec *out, int base) { return *out = look(), base; }
clock_t clock(void) { return (clock_t)(look().tv_sec - 1500000000) * CLOCKS_PER_SEC; }

/* ---- Pauses ---- */

unsigned sleep(UNUSED unsigned length) { return 0; }
int usleep(UNUSED useconds_t length) { return 0; }
int nanosleep(UNUSED const struct timespec *length, UNUSED struct timespec *left) { return 0; }
int thrd_sleep(UNUSED const struct timespec *length, UNUSED struct timespec *left) { return 0; }

int clock_nanosleep(UNUSED clockid_t clock, UNUSED int flags, UNUSED const struct timespec *length,
                    UNUSED struct timespec *left)
{
    return 0;
}

int poll(struct pollfd *files, nfds_t count, int timeout)
{
    return count == 0 ? 0 : REAL(poll)(files, count, timeout);
}

int select(int count, fd_set *readable, fd_set *writable, fd_set *faulty, struct timeval *timeout)
{
    return count == 0 || readable == NULL ? 0 : REAL(select)(count, readable, writable, faulty, timeout);
}

int pause(void)
{
    if (alarm(0) == 0)
        return REAL(pause)();
    raise(SIGALRM);
    return -1;
}
