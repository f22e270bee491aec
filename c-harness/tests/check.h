/* A small test runner, and hands written as text such as "5C TD". */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>

#include "deck.h"

#define CHECK(condition) check_that((condition), #condition, __FILE__, __LINE__)
#define CHECK_TEXT(actual, expected) check_text((actual), (expected), __FILE__, __LINE__)
/* The list holds exactly these cards in this order, and hand_size agrees. */
#define CHECK_HAND(player, expected) check_hand((player), (expected), __FILE__, __LINE__)
/* Runs a test with both players empty and an all-zero deck. */
#define RUN(test) run_test(test, #test)

void check_that(bool holds, const char *condition, const char *file, int line);
void check_text(const char *actual, const char *expected, const char *file, int line);
void check_hand(const struct player *player, const char *expected, const char *file, int line);
void run_test(void (*test)(void), const char *name);
/* Prints the totals, and gives main's exit status. */
int finish(void);

struct card card_named(const char *name);
/* Appends nodes without the library's help. */
void give(struct player *player, const char *names);

#endif
