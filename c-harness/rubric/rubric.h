/*
 * What the assignment asks of any solution, whatever its conventions. gofish-grade compiles these
 * checks against a submission's own headers, and `make test` against ours. Those headers come first,
 * by -include, so every name here has a prefix and nothing here needs <stdbool.h>.
 */
#ifndef CK_RUBRIC_H
#define CK_RUBRIC_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CK_RANKS "23456789TJQKA"
#define CK_SUITS "CDHS"
#define CK_COUNT(array) (sizeof(array) / sizeof *(array))

struct ck_check {
    const char *function;
    /* 0 for what the assignment does not ask for: failing it is a warning. */
    int points;
    void (*run)(void);
};

/* What has been found out about the solution. Each lesson is a process of its own, and may crash. */
struct ck_conventions {
    struct card cards[13][4];
    /* Whether shuffle() made a deck that the cards above could be read from. */
    int shuffle_works;
    /* What next_card() adds to top_card, or 0 if it keeps its place somewhere else. */
    int step, step_known;
    /* An unused slot of book. */
    char blank;
};

extern struct ck_conventions ck_known;
/* Which way of setting up this run takes; see ck_ways. */
extern int ck_way;

/* Each part defines these. A check passes if it does so in any of the ways. */
extern const struct ck_check ck_checks[], ck_lessons[];
int ck_ways(void);

/* Announces the case that is about to run, so that a crash can be blamed on it. */
void ck_case(const char *format, ...);
/* Unless the condition holds, says what happened and ends the process. */
void ck_expect(int condition, const char *format, ...);

/* Cards are named as "5C" and "TD", and a list of them as "5C TD". */
struct card ck_card(const char *name);
const char *ck_name(const struct card *card);
char ck_rank(char name);
/* The hand's cards in rank order, since solutions order them as they like. */
const char *ck_hand(const struct player *player);
int ck_length(const struct player *player);
void ck_expect_hand(const struct player *player, const char *names);
void ck_empty(struct player *player);
/* Adds a node without the solution's help. */
void ck_append(struct player *player, struct card card);

#endif
