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
