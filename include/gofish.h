/*
 * libgofish: a Go Fish engine. MIT licence.
 *
 * Generated from src/ffi; do not edit. To refresh it:
 *     UPDATE_HEADER=1 cargo test --test header
 *
 * THE TEMPLATE INTERFACE is the course template's card.h, deck.h and player.h.
 * It works on globals and rand(), so use it from one thread at a time. Only
 * user_play() reads or prints. Each of these gives a function's error or "none"
 * value and changes nothing: a NULL pointer, an invalid card or rank, a hand
 * that has or would have more than 52 nodes (so also a circular one), and a
 * failed malloc().
 */

#ifndef LIBGOFISH_H
#define LIBGOFISH_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/**
 * A playing card.
 *
 * The library writes capitals, and ten as {'T', 0}. From a caller it also
 * takes lower case, and {'1', '0'} or {'1', 0} for ten. Where a rank travels
 * as one char, ten is 'T'; '1' and lower case are accepted.
 */
struct card {
  /**
   * 'C', 'D', 'H' or 'S'.
   */
  char suit;
  /**
   * rank[0] is one of 2 3 4 5 6 7 8 9 T J Q K A. rank[1] is written as 0,
   * and is read only after a '1'.
   */
  char rank[2];
};

/**
 * One node of a hand. Each comes from its own malloc(), so a caller may build,
 * walk and free() a list itself.
 */
struct hand {
  /**
   * This node's card.
   */
  struct card top;
  /**
   * The next node, or NULL after the last.
   */
  struct hand *next;
};

/**
 * A player. All zeros, anywhere in memory, is a valid player with no cards. In
 * a valid player every node of card_list is live and came from malloc().
 */
struct player {
  /**
   * The hand, in the order that its cards arrived.
   */
  struct hand *card_list;
  /**
   * The rank of each book, in the order made; unused slots are 0. Seven
   * books leave no terminator, so this is not a string.
   */
  char book[7];
  /**
   * The length of card_list. The library never trusts it, and corrects it
   * whenever it changes the list.
   */
  size_t hand_size;
};

/**
 * The deck. Its cards run from list[top_card] to the end of the list, or to
 * the first entry that is no card, so a test can stack it by writing here. It
 * is empty when all zeros, and when top_card is not in 0..51.
 */
struct deck {
  /**
   * The cards, top first.
   */
  struct card list[52];
  /**
   * The index of the next card. It counts up from 0.
   */
  int top_card;
};

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The one deck. Empty until the first shuffle().
 */
extern struct deck deck_instance;

/**
 * Player 1, the person.
 */
extern struct player user;

/**
 * Player 2, the computer.
 */
extern struct player computer;

/**
 * Puts all 52 cards back in deck_instance, in an order drawn from rand().
 * The library never calls srand(): seed it once yourself. Returns 0.
 */
int shuffle(void);

/**
 * Moves the top seven cards of the deck to the end of the player's hand. It
 * lays no book. Returns 0, or -1 if fewer than seven are left.
 *
 * # Safety
 * target is NULL or a valid player.
 */
int deal_player_cards(struct player *target);

/**
 * Takes the top card off the deck. Returns a pointer into deck_instance.list,
 * which must not be freed and which the next shuffle() overwrites; or NULL if
 * the deck is empty.
 */
struct card *next_card(void);

/**
 * Returns how many cards are left in the deck.
 */
size_t deck_size(void);

/**
 * Appends a copy of the card to the hand. It lays no book and does not check
 * for duplicates. Returns 0, or -1 on error.
 *
 * # Safety
 * Each pointer is NULL or valid.
 */
int add_card(struct player *target, struct card *new_card);

/**
 * Removes and frees the first node with the card's rank and suit. old_card may
 * point into that very node. Returns 0, or -1 if the card is not held.
 *
 * # Safety
 * Each pointer is NULL or valid.
 */
int remove_card(struct player *target, struct card *old_card);

/**
 * Frees four nodes of one rank and records that rank in the first unused slot
 * of book. One call lays one book, the lowest first (aces are high). Returns
 * its rank, or 0 if there is none or all seven slots are used.
 *
 * # Safety
 * target is NULL or a valid player.
 */
char check_add_book(struct player *target);

/**
 * Returns 1 if the hand holds a card of the rank, else 0.
 *
 * # Safety
 * target is NULL or a valid player.
 */
int search(struct player *target, char rank);

/**
 * Moves every card of the rank, in order, from src to the end of dest's hand.
 * It lays no book. Returns how many moved, which may be 0; or -1 on error, as
 * when src and dest are the same player or share nodes.
 *
 * # Safety
 * Each pointer is NULL or a valid player.
 */
int transfer_cards(struct player *src, struct player *dest, char rank);

/**
 * Returns 1 if the player has seven books, else 0. It does not look at the hand.
 *
 * # Safety
 * target is NULL or a valid player.
 */
int game_over(struct player *target);

/**
 * Frees the hand and clears the books. Returns 0, or -1 on error.
 *
 * # Safety
 * target is NULL or a valid player.
 */
int reset_player(struct player *target);

/**
 * Returns one of the distinct ranks in the hand, each equally likely, drawn
 * from rand(); or 0 if the hand is empty.
 *
 * # Safety
 * target is NULL or a valid player.
 */
char computer_play(struct player *target);

/**
 * Prints "Player 1's turn, enter a Rank: " and reads lines from stdin until
 * one names a rank in the hand, with an "Error - " line for each that does not.
 * When stdin is no terminal it prints each answer after its prompt.
 *
 * Returns the rank. Returns 0 at the end of input, with the cursor still after
 * the prompt; when stdin or stdout fails; and, printing nothing, for an empty
 * hand.
 *
 * # Safety
 * target is NULL or a valid player.
 */
char user_play(struct player *target);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LIBGOFISH_H */
