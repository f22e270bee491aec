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
 *
 * After it comes all of gofish_api.h.
 */

#ifndef LIBGOFISH_H
#define LIBGOFISH_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/*
 * MSVC must be told that a global lies in a DLL; MinGW works that out itself.
 * Under MSVC, define GOFISH_STATIC to link the static library, or where your own
 * code defines one of the globals.
 */
#if defined(_MSC_VER) && !defined(GOFISH_STATIC)
#if !defined(_DLL) || defined(_DEBUG)
/* With a C runtime of its own, the program's srand() and stdin would not be the DLL's. */
#error "Compile with /MD to use gofish.dll. Or define GOFISH_STATIC and link gofish.lib, or include gofish_api.h alone."
#endif
#define GOFISH_DATA __declspec(dllimport)
#else
#define GOFISH_DATA
#endif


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
#endif /* __cplusplus */

/**
 * The one deck. Empty until the first shuffle().
 */
extern GOFISH_DATA struct deck deck_instance;

/**
 * Player 1, the person.
 */
extern GOFISH_DATA struct player user;

/**
 * Player 2, the computer.
 */
extern GOFISH_DATA struct player computer;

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
}  /* extern "C" */
#endif  /* __cplusplus */

#endif  /* LIBGOFISH_H */

/*
 * libgofish: a Go Fish engine. MIT licence.
 *
 * Generated from src/ffi; do not edit. To refresh it:
 *     UPDATE_HEADER=1 cargo test --test header
 *
 * THE HANDLE API is everything named gofish_*: any number of games, for 2 to 6
 * players, under house rules. Games share no state, and nothing does I/O.
 *
 * - A function returns GOFISH_OK and writes its result through its last
 *   arguments, or returns another status and changes nothing. Then
 *   gofish_last_error() says what was wrong.
 * - Passing NULL for a pointer returns GOFISH_ERROR_NULL, unless it is an array
 *   with a count of 0. Any other pointer must be valid.
 * - Strings end in a zero byte. Nothing that you pass in is kept.
 * - A handle may move between threads. Calls that take it as const may run at
 *   the same time; any other call needs it to itself.
 * - A function that fills a buffer takes its capacity in elements. Pass NULL
 *   and 0 to get only the count. A buffer that is too small is an error, and
 *   the count is then not written.
 * - Seats count from 0. Ranks run from 0 (two) to 12 (ace). A card is
 *   4 * rank + suit, with the suits in the order clubs, diamonds, hearts,
 *   spades. In a uint64_t set of cards, bit n stands for card n.
 * - Later releases may add functions and enum values, but change no struct.
 */

#ifndef LIBGOFISH_API_H
#define LIBGOFISH_API_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* The version of this header. gofish_version() gives that of the library. */
#define GOFISH_VERSION "0.3.0"
#define GOFISH_VERSION_MAJOR 0
#define GOFISH_VERSION_MINOR 3
#define GOFISH_VERSION_PATCH 0

/*
 * Define GOFISH_CHECK_STATUS before this header, and gcc and clang warn of each
 * status that you ignore.
 */
#if defined(GOFISH_CHECK_STATUS) && defined(__GNUC__)
#define GOFISH_MUST_USE __attribute__((warn_unused_result))
#else
#define GOFISH_MUST_USE
#endif


/**
 * Room for the bytes of any saved game. Most take about 130.
 */
#define GOFISH_MAX_SAVE 11000

/**
 * The most players in a game.
 */
#define GOFISH_MAX_PLAYERS 6

/**
 * The number of ranks.
 */
#define GOFISH_RANKS 13

/**
 * The most legal asks in any position.
 */
#define GOFISH_MAX_ASKS 65

/**
 * Room for the text of any event, with its final zero.
 */
#define GOFISH_MAX_TEXT 128

/**
 * The most bytes in a player's name, without its final zero.
 */
#define GOFISH_MAX_NAME 64

/**
 * Room for any event with names, or any set of cards, with the final zero.
 */
#define GOFISH_MAX_LINE 256

/**
 * The most playouts of each ask in one call.
 */
#define GOFISH_MAX_PLAYOUTS 1000000

/**
 * What a gofish_* function returns. gofish_strerror() describes each.
 */
enum gofish_status {
  GOFISH_OK = 0,
  GOFISH_ERROR_NULL = 1,
  GOFISH_ERROR_RANGE = 2,
  GOFISH_ERROR_SHORT_BUFFER = 3,
  GOFISH_ERROR_UNKNOWN_PRESET = 4,
  GOFISH_ERROR_UNKNOWN_BOT = 5,
  GOFISH_ERROR_DEAL_TOO_LARGE = 6,
  GOFISH_ERROR_NO_POOL = 7,
  GOFISH_ERROR_DUPLICATE_CARD = 8,
  GOFISH_ERROR_GAME_OVER = 9,
  GOFISH_ERROR_NOT_OVER = 10,
  GOFISH_ERROR_RANK_NOT_HELD = 11,
  GOFISH_ERROR_OWN_SEAT = 12,
  GOFISH_ERROR_TARGET_HAS_NO_CARDS = 13,
  GOFISH_ERROR_NOT_A_GAME = 14,
  GOFISH_ERROR_NEWER_FORMAT = 15,
  GOFISH_ERROR_TRUNCATED = 16,
  GOFISH_ERROR_DAMAGED = 17,
  GOFISH_ERROR_INTERNAL = 18,
  GOFISH_ERROR_UNKNOWN_RANK = 19,
  GOFISH_ERROR_UNKNOWN_CARD = 20
};

/**
 * Why a game ended.
 */
enum gofish_end_reason {
  GOFISH_END_ALL_BOOKS = 0,
  GOFISH_END_LEADER_UNCATCHABLE = 1,
  GOFISH_END_POOL_EMPTY = 2,
  GOFISH_END_EMPTY_HAND = 3,
  /**
   * 200 asks in a row missed, with nothing left to draw.
   */
  GOFISH_END_STALEMATE = 4
};

/**
 * What happened, and the fields of gofish_event that say more. Skip a kind
 * that you do not know.
 */
enum gofish_event_kind {
  /**
   * `seat` was dealt one card.
   */
  GOFISH_EVENT_DEALT = 0,
  /**
   * It is the turn of `seat`. `again` is 1 if their last ask earned them this turn.
   */
  GOFISH_EVENT_TURN = 1,
  /**
   * `seat` began a turn with no cards and drew one.
   */
  GOFISH_EVENT_REFILLED = 2,
  /**
   * `seat` asked `target` for `rank`, and was handed `cards`.
   */
  GOFISH_EVENT_HIT = 3,
  /**
   * `seat` asked `target` for `rank`, and was told "Go fish".
   */
  GOFISH_EVENT_MISSED = 4,
  /**
   * `seat` drew one card after a miss. `again` is 1 if that card has the rank
   * asked for and earns another turn. Everyone then sees the card.
   */
  GOFISH_EVENT_FISHED = 5,
  /**
   * `seat` laid down `cards` as a book of `rank`.
   */
  GOFISH_EVENT_BOOKED = 6,
  /**
   * The game is over.
   */
  GOFISH_EVENT_ENDED = 7
};

/**
 * The fields of gofish_rules, and the values that each takes.
 */
enum gofish_rule {
  /**
   * 2 to 6.
   */
  GOFISH_RULE_PLAYERS = 0,
  /**
   * Cards dealt to each player: 1 to 26.
   */
  GOFISH_RULE_HAND_SIZE = 1,
  /**
   * Cards in a book: 4 or 2.
   */
  GOFISH_RULE_BOOK_SIZE = 2,
  /**
   * 1 if a hit earns another turn, else 0.
   */
  GOFISH_RULE_AGAIN_AFTER_HIT = 3,
  /**
   * 1 if drawing the rank asked for shows it and earns another turn, else 0.
   */
  GOFISH_RULE_AGAIN_AFTER_LUCKY_DRAW = 4,
  /**
   * 1 if a book earns another turn, else 0.
   */
  GOFISH_RULE_AGAIN_AFTER_BOOK = 5,
  /**
   * An enum gofish_pass_to.
   */
  GOFISH_RULE_PASS_TO = 6,
  /**
   * An enum gofish_empty_hand.
   */
  GOFISH_RULE_EMPTY_HAND = 7,
  /**
   * An enum gofish_ending.
   */
  GOFISH_RULE_ENDING = 8
};

/**
 * Who gets the turn after a miss.
 */
enum gofish_pass_to {
  GOFISH_PASS_TO_LEFT = 0,
  /**
   * The player who said "Go fish".
   */
  GOFISH_PASS_TO_ASKED = 1
};

/**
 * What running out of cards does.
 */
enum gofish_empty_hand {
  /**
   * The player draws one card as their turn begins. Once the pool is empty, their turn is skipped.
   */
  GOFISH_EMPTY_HAND_DRAWS_ONE = 0,
  GOFISH_EMPTY_HAND_ENDS_GAME = 1
};

/**
 * When play stops. The last book always ends it.
 */
enum gofish_ending {
  GOFISH_ENDING_LEADER_UNCATCHABLE = 0,
  GOFISH_ENDING_ALL_BOOKS = 1,
  GOFISH_ENDING_POOL_EMPTY = 2
};

/**
 * One game and its whole history. Its holder can look from any seat, so give a
 * player only its own view and events.
 */
struct gofish_game;

/**
 * A set of house rules. A game copies them, so they may be freed or changed
 * once it is made.
 */
struct gofish_rules;

/**
 * A move: the mover asks the player in seat target for a rank.
 */
struct gofish_ask {
  int target;
  int rank;
};

/**
 * What one seat can see. Entries for seats that are not in play are 0.
 */
struct gofish_view {
  /**
   * Whose view this is, or -1 for an onlooker's.
   */
  int seat;
  int players;
  /**
   * The mover's seat, or -1 once the game is over.
   */
  int turn;
  /**
   * Cards left to draw.
   */
  int pool_size;
  /**
   * This seat's cards, as a set.
   */
  uint64_t hand;
  /**
   * The cards that each seat has laid down, as a set.
   */
  uint64_t books[GOFISH_MAX_PLAYERS];
  int book_counts[GOFISH_MAX_PLAYERS];
  int hand_sizes[GOFISH_MAX_PLAYERS];
  /**
   * How many of each rank this seat holds.
   */
  int rank_counts[GOFISH_RANKS];
};

/**
 * How a game ended. Entries for seats that are not in play are 0.
 */
struct gofish_result {
  enum gofish_end_reason reason;
  /**
   * More than 1 in a tie, which is a shared win.
   */
  int winner_count;
  /**
   * 1 for each seat with the most books, else 0.
   */
  int won[GOFISH_MAX_PLAYERS];
  int book_counts[GOFISH_MAX_PLAYERS];
};

/**
 * Something that happened, as one seat saw it.
 */
struct gofish_event {
  enum gofish_event_kind kind;
  /**
   * Who acted, or -1.
   */
  int seat;
  /**
   * Who was asked, or -1.
   */
  int target;
  /**
   * The rank asked for, booked or drawn; -1 if there is none or it is hidden.
   */
  int rank;
  /**
   * How many cards moved, seen or not.
   */
  int count;
  /**
   * 0 or 1.
   */
  int again;
  /**
   * The cards that moved, as a set; 0 if they are hidden.
   */
  uint64_t cards;
};

/**
 * What one seat can infer about the hidden cards.
 */
struct gofish_belief {
  /**
   * chance[seat][rank], from 0 to 1, that the seat holds a card of the rank.
   * It is exactly 0 or 1 only when that is certain.
   * Rows for seats that are not in play are 0.
   */
  double chance[GOFISH_MAX_PLAYERS][GOFISH_RANKS];
};

/**
 * Advice for the mover. Entries past count are 0.
 */
struct gofish_hint {
  /**
   * What "expert" would ask.
   */
  struct gofish_ask ask;
  /**
   * The chance that it hits. It is 0 or 100 only when that is certain.
   */
  int percent;
  /**
   * Why, in one English sentence with no name in it. Later releases may reword it.
   */
  char reason[GOFISH_MAX_TEXT];
  size_t count;
  /**
   * Every legal ask, in the order of gofish_game_legal_asks().
   */
  struct gofish_ask asks[GOFISH_MAX_ASKS];
  /**
   * The chance that each hits.
   */
  int percents[GOFISH_MAX_ASKS];
};

/**
 * How each of the mover's legal asks fared. Entries past count are 0.
 */
struct gofish_shares {
  size_t count;
  /**
   * In the order of gofish_game_legal_asks().
   */
  struct gofish_ask asks[GOFISH_MAX_ASKS];
  /**
   * The mover's share of the wins after each, from 0 to 1. A tie splits its win.
   */
  double shares[GOFISH_MAX_ASKS];
};

#ifdef __cplusplus
extern "C" {
#endif /* __cplusplus */

/**
 * Returns a static English description of a status. Never NULL. To tell a person
 * what went wrong, gofish_last_error() says more.
 */
const char *gofish_strerror(int status);

/**
 * Returns the library's version as a static string: major.minor.patch.
 */
const char *gofish_version(void);

/**
 * Returns a sentence about the last gofish_* call that failed on this thread,
 * such as "players is 7, but must be from 2 to 6". It is "" until a call fails,
 * and a call that succeeds leaves it as it is. The text lasts until this thread's
 * next failed call. It is for people: later releases may reword it.
 */
const char *gofish_last_error(void);

/**
 * Returns a preset's name as a static string, or NULL past the last. Count up
 * from 0 to list them all.
 */
const char *gofish_preset_name(int index);

/**
 * Makes the rules of a preset for 2 to 6 players: "classic", "bicycle", "pagat"
 * or "pairs", in any case. docs/house-rules.md describes them. The preset
 * chooses the hand size for this number of players. Free them with gofish_rules_free().
 */
GOFISH_MUST_USE
enum gofish_status gofish_rules_new(const char *preset,
                                    int players,
                                    struct gofish_rules **rules);

/**
 * Makes an independent copy. Free it with gofish_rules_free().
 */
GOFISH_MUST_USE
enum gofish_status gofish_rules_clone(const struct gofish_rules *rules,
                                      struct gofish_rules **copy);

/**
 * Frees the rules. NULL is allowed.
 */
void gofish_rules_free(struct gofish_rules *rules);

/**
 * Sets one enum gofish_rule and leaves the others. Fields may be set in any
 * order: only gofish_rules_check() and a new game test them together.
 */
GOFISH_MUST_USE
enum gofish_status gofish_rules_set(struct gofish_rules *rules,
                                    int rule,
                                    int value);

/**
 * Reads one enum gofish_rule.
 */
GOFISH_MUST_USE
enum gofish_status gofish_rules_get(const struct gofish_rules *rules,
                                    int rule,
                                    int *value);

/**
 * Returns GOFISH_OK if a game can be played by these rules, or else the reason:
 * GOFISH_ERROR_DEAL_TOO_LARGE or GOFISH_ERROR_NO_POOL.
 */
GOFISH_MUST_USE enum gofish_status gofish_rules_check(const struct gofish_rules *rules);

/**
 * Shuffles and deals; seat 0 moves first. A seed gives the same deal on every platform. Free the
 * game with gofish_game_free().
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_new(const struct gofish_rules *rules,
                                   uint64_t seed,
                                   struct gofish_game **game);

/**
 * As gofish_game_new(), but the deck starts with up to 52 given cards and only
 * the rest are shuffled. Seat 0 is dealt its whole hand first, then seat 1.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_new_stacked(const struct gofish_rules *rules,
                                           uint64_t seed,
                                           const uint8_t *cards,
                                           size_t count,
                                           struct gofish_game **game);

/**
 * Makes an independent copy. Free it with gofish_game_free().
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_clone(const struct gofish_game *game,
                                     struct gofish_game **copy);

/**
 * Frees the game. NULL is allowed.
 */
void gofish_game_free(struct gofish_game *game);

/**
 * Makes a copy of the game's rules. Free it with gofish_rules_free().
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_rules(const struct gofish_game *game,
                                     struct gofish_rules **rules);

/**
 * Gives the seat whose turn it is, or returns GOFISH_ERROR_GAME_OVER. The mover
 * always has a legal ask.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_turn(const struct gofish_game *game,
                                    int *seat);

/**
 * Lists the mover's legal asks, by target and then by rank: at most
 * GOFISH_MAX_ASKS, and none once the game is over.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_legal_asks(const struct gofish_game *game,
                                          struct gofish_ask *asks,
                                          size_t capacity,
                                          size_t *count);

/**
 * Plays the mover's ask and all that follows from it, up to the next ask. An
 * illegal one returns GOFISH_ERROR_RANK_NOT_HELD, GOFISH_ERROR_OWN_SEAT,
 * GOFISH_ERROR_TARGET_HAS_NO_CARDS, GOFISH_ERROR_RANGE or GOFISH_ERROR_GAME_OVER.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_ask(struct gofish_game *game,
                                   int target,
                                   int rank);

/**
 * Writes the rules, the deck and every ask as bytes that every later release
 * reads on any platform. They hold the hidden cards too, but no player's name,
 * bot or bot's seed. GOFISH_MAX_SAVE bytes are always enough.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_save(const struct gofish_game *game,
                                    uint8_t *bytes,
                                    size_t capacity,
                                    size_t *count);

/**
 * Makes the game that gofish_game_save() wrote, with all its events. Any other
 * bytes return GOFISH_ERROR_NOT_A_GAME, GOFISH_ERROR_NEWER_FORMAT,
 * GOFISH_ERROR_TRUNCATED or GOFISH_ERROR_DAMAGED. Free the game with
 * gofish_game_free().
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_load(const uint8_t *bytes,
                                    size_t count,
                                    struct gofish_game **game);

/**
 * Gives the game as one seat sees it.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_view(const struct gofish_game *game,
                                    int seat,
                                    struct gofish_view *view);

/**
 * Gives the game as an onlooker sees it: seat is -1, and the hand is empty.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_onlooker_view(const struct gofish_game *game,
                                             struct gofish_view *view);

/**
 * Gives the result, or returns GOFISH_ERROR_NOT_OVER.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_result(const struct gofish_game *game,
                                      struct gofish_result *result);

/**
 * Lists the events as one seat saw them, leaving out the first skip. Pass 0 for
 * the whole game, or the number read so far for what is new. A skip past the
 * end returns GOFISH_ERROR_RANGE.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_events(const struct gofish_game *game,
                                      int seat,
                                      size_t skip,
                                      struct gofish_event *events,
                                      size_t capacity,
                                      size_t *count);

/**
 * As gofish_game_events(), but as an onlooker saw them, who sees nobody's hand.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_onlooker_events(const struct gofish_game *game,
                                               size_t skip,
                                               struct gofish_event *events,
                                               size_t capacity,
                                               size_t *count);

/**
 * Returns a card as a static string, such as "10H" or "QS"; or NULL if it is
 * not from 0 to 51.
 */
const char *gofish_card_text(int card);

/**
 * Returns a rank as a static string, from "2" to "10", "J", "Q", "K" and "A"; or
 * NULL if it is not from 0 to 12.
 */
const char *gofish_rank_text(int rank);

/**
 * Reads a rank that a person typed: "q", "10", "T", "Kings", "5's", or a
 * card of that rank. Case and surrounding blanks do not matter, so a line from
 * fgets() will do. Anything else returns GOFISH_ERROR_UNKNOWN_RANK. The rank is
 * from 0 to 12, so "23456789TJQKA"[rank] is its letter.
 */
GOFISH_MUST_USE enum gofish_status gofish_rank_parse(const char *text, int *rank);

/**
 * Reads a card that a person typed: a rank and then a suit, such as "10H", "th"
 * or "Q" with a suit's sign in UTF-8. Case and surrounding blanks do not matter.
 * Anything else returns GOFISH_ERROR_UNKNOWN_CARD. The card is from 0 to 51.
 */
GOFISH_MUST_USE enum gofish_status gofish_card_parse(const char *text, int *card);

/**
 * Writes an event as an English sentence with a final zero, which count
 * includes. Seat 0 is "Player 1". It is for people: later releases may reword it.
 * An event with a field out of range returns GOFISH_ERROR_RANGE.
 */
GOFISH_MUST_USE
enum gofish_status gofish_event_text(const struct gofish_event *event,
                                     char *text,
                                     size_t capacity,
                                     size_t *count);

/**
 * As gofish_event_text(), with names[seat] for each player. names has one entry
 * for each of the game's players. Each is UTF-8 of at most GOFISH_MAX_NAME bytes.
 * Blanks around a name are dropped, and so are control characters in it. A name
 * that is NULL or empty becomes "Player 1" and so on. The text is in the third
 * person, as in "Ada asks Ben", so "You" does not work as a name.
 */
GOFISH_MUST_USE
enum gofish_status gofish_event_text_with_names(const struct gofish_event *event,
                                                const char *const *names,
                                                int players,
                                                char *text,
                                                size_t capacity,
                                                size_t *count);

/**
 * Writes a set of cards in order, such as "2C 2D 10H", with a final zero, which
 * count includes. The empty set is "".
 */
GOFISH_MUST_USE
enum gofish_status gofish_cards_text(uint64_t cards,
                                     char *text,
                                     size_t capacity,
                                     size_t *count);

/**
 * Returns a built-in bot's name as a static string, or NULL past the last. Count
 * up from 0 to list them all, weakest first.
 */
const char *gofish_bot_name(int index);

/**
 * Gives the ask that a built-in bot would make in the mover's place, from what
 * the mover has seen; it does not make it. The bots, weakest first, are "random",
 * "forgetful", "memory" and "expert". The seed fixes the bot's random choices. It
 * can be any number, and you can pass the same one for a whole game.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_bot_ask(const struct gofish_game *game,
                                       const char *bot,
                                       uint64_t seed,
                                       struct gofish_ask *ask);

/**
 * Estimates, from what this seat has seen, the chance that each player holds each
 * rank. The bot "expert" uses the same estimates.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_belief(const struct gofish_game *game,
                                      int seat,
                                      struct gofish_belief *belief);

/**
 * Makes a whole game that this seat cannot tell from the real one, ready to be
 * played on: it gives the seat the same events, and every deal that does so is
 * about equally likely. It depends on the seat's events and the seed alone. Free
 * it with gofish_game_free().
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_sample(const struct gofish_game *game,
                                      int seat,
                                      uint64_t seed,
                                      struct gofish_game **sample);

/**
 * As gofish_game_sample(), but a deal is likelier the better it explains the asks
 * that the opponents chose, as gofish_game_belief() judges them.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_sample_by_belief(const struct gofish_game *game,
                                                int seat,
                                                uint64_t seed,
                                                struct gofish_game **sample);

/**
 * Gives the mover a hint, from what the mover has seen. Its ask is the one that
 * gofish_game_bot_ask() gives for "expert" with this seed.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_hint(const struct gofish_game *game,
                                    uint64_t seed,
                                    struct gofish_hint *hint);

/**
 * Tries each of the mover's legal asks in `games` copies of the game, and plays
 * each copy to its end with random asks. `games` is from 1 to GOFISH_MAX_PLAYOUTS.
 * Every card stays where it is, so this looks at the hidden ones.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_playouts(const struct gofish_game *game,
                                        uint32_t games,
                                        uint64_t seed,
                                        struct gofish_shares *shares);

/**
 * As gofish_game_playouts(), with every seat playing as "random" or as "memory",
 * which asks for a rank that another seat is known to hold. The other bots are too
 * slow for this, and return GOFISH_ERROR_RANGE.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_playouts_by(const struct gofish_game *game,
                                           const char *bot,
                                           uint32_t games,
                                           uint64_t seed,
                                           struct gofish_shares *shares);

/**
 * As gofish_game_playouts(), but it uses only what the mover has seen. It draws
 * `samples` samples, and plays each ask out `games_each` times in each of them,
 * shuffling the pool every time. samples * games_each is from 1 to GOFISH_MAX_PLAYOUTS.
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_sampled_playouts(const struct gofish_game *game,
                                                uint32_t samples,
                                                uint32_t games_each,
                                                uint64_t seed,
                                                struct gofish_shares *shares);

/**
 * As gofish_game_sampled_playouts(), with a bot as in gofish_game_playouts_by().
 */
GOFISH_MUST_USE
enum gofish_status gofish_game_sampled_playouts_by(const struct gofish_game *game,
                                                   const char *bot,
                                                   uint32_t samples,
                                                   uint32_t games_each,
                                                   uint64_t seed,
                                                   struct gofish_shares *shares);

#ifdef __cplusplus
}  /* extern "C" */
#endif  /* __cplusplus */

#endif  /* LIBGOFISH_API_H */
