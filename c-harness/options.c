/* Windows declares rand_s only when asked. */
#define _CRT_RAND_S
#include "options.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: gofish [--seed N] [--hit-passes]\n"
    "\n"
    "  --seed N      Play the games that this seed gives, from 0 to 4294967295\n"
    "  --hit-passes  Pass the turn after a hit that makes no book\n";

static void refuse(const char *problem, const char *argument)
{
    fprintf(stderr, "gofish: %s '%s'\n\n%s", problem, argument, usage);
    exit(2);
}

static unsigned parse_seed(const char *text)
{
    char *end;
    errno = 0;
    unsigned long seed = strtoul(text, &end, 10);
    /* strtoul would wrap a negative number around. */
    if (end == text || *end != '\0' || errno != 0 || seed > UINT_MAX || strchr(text, '-') != NULL)
        refuse("invalid seed", text);
    return (unsigned)seed;
}

/* time() would deal the same game twice within one second. */
static unsigned random_seed(void)
{
    unsigned seed;
#ifdef _WIN32
    if (rand_s(&seed) != 0) {
        perror("gofish: cannot get a seed from rand_s; pass --seed");
        exit(EXIT_FAILURE);
    }
#else
    FILE *entropy = fopen("/dev/urandom", "rb");
    if (entropy == NULL || fread(&seed, sizeof seed, 1, entropy) != 1) {
        perror("gofish: cannot get a seed from /dev/urandom; pass --seed");
        exit(EXIT_FAILURE);
    }
    fclose(entropy);
#endif
    return seed;
}

struct options parse_options(int argc, char **argv)
{
    struct options options = {.hit_passes = false};
    const char *seed = NULL;

    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--hit-passes") == 0) {
            options.hit_passes = true;
        } else if (strcmp(argv[i], "--seed") == 0) {
            if (i + 1 == argc)
                refuse("a number must follow", argv[i]);
            seed = argv[++i];
        } else if (strncmp(argv[i], "--seed=", strlen("--seed=")) == 0) {
            seed = argv[i] + strlen("--seed=");
        } else if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        } else {
            refuse("unknown argument", argv[i]);
        }
    }
    options.seed = seed != NULL ? parse_seed(seed) : random_seed();
    return options;
}
