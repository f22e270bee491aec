#ifndef CARD_H
#define CARD_H

/*
 * suit is 'C', 'D', 'H' or 'S'. rank[0] is one of "23456789TJQKA", and rank[1] is 0.
 * Ten is kept as 'T' and printed as 10. The functions that `make play` borrows expect these letters.
 */
struct card {
    char suit;
    char rank[2];
};

/* One node of a hand's list. Each comes from its own malloc(); the last one's next is NULL. */
struct hand {
    struct card top;
    struct hand *next;
};

#endif
