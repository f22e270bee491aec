/* Randomness and time that are the same on every run, so that marks are too. */
#include <stdint.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static uint64_t state, base, ticks;

__attribute__((constructor)) static void start(void)
{
    const char *seed = getenv("GOFISH_GRADE_SEED");
    state = base = (seed != NULL ? strtoull(seed, NULL, 10) : 0) << 40;
}

/* SplitMix64. */
static uint32_t next(void)
{
    uint64_t mixed = state += 0x9E3779B97F4A7C15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBu;
    return (uint32_t)(mixed >> 32);
}

/* Wherever a seed came from, all that counts is whether it is the last one again. */
static void reseed(unsigned long seed)
{
    static unsigned long last, seeds;
    seeds += seeds == 0 || seed != last;
    last = seed;
    state = base + seeds;
}

void srand(unsigned seed) { reseed(seed); }
void srandom(unsigned seed) { reseed(seed); }
void srand48(long seed) { reseed((unsigned long)seed); }
int rand(void) { return (int)(next() >> 1); }
long random(void) { return next() >> 1; }
long lrand48(void) { return next() >> 1; }
double drand48(void) { return next() / 4294967296.0; }
uint32_t arc4random(void) { return next(); }
uint32_t arc4random_uniform(uint32_t bound) { return bound > 0 ? next() % bound : 0; }

/* Each look at the clock is a second later, and waiting takes no time. */
time_t time(time_t *out)
{
    time_t now = (time_t)(1500000000 + ++ticks);
    return out != NULL ? (*out = now) : now;
}

int gettimeofday(struct timeval *now, void *zone)
{
    (void)zone;
    now->tv_sec = time(NULL);
    now->tv_usec = (suseconds_t)(ticks % 1000000);
    return 0;
}

clock_t clock(void) { return (clock_t)++ticks * CLOCKS_PER_SEC; }
unsigned sleep(unsigned seconds) { return (void)seconds, 0; }
int usleep(useconds_t microseconds) { return (void)microseconds, 0; }
