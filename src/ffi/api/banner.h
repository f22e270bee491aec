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
