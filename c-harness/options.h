/* The command line. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include <stdbool.h>

struct options {
    unsigned seed;
    bool hit_passes;
};

/* Exits after --help, and with status 2 after a bad argument. */
struct options parse_options(int argc, char **argv);

#endif
