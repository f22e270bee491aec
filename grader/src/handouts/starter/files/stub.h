#ifndef STUB_H
#define STUB_H

#include <stdio.h>
#include <stdlib.h>

/* A stub uses none of its parameters. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

/* Marks a function that is still to be written. Replace the line with your code. */
#define NOT_WRITTEN(name) \
    (fputs(#name " is not written yet. Try `make play`; or if you have begun it, delete its NOT_WRITTEN line\n", stderr), \
     exit(EXIT_FAILURE))

#endif
