/* Weak definitions, so that a function which a solution lacks costs only its own checks. */
#include <stdio.h>
#include <stdlib.h>

#define MISSING(name)                                            \
    __attribute__((weak)) void name(void)                        \
    {                                                            \
        fputs("\n@@got " #name " is not defined\n", stderr);     \
        exit(EXIT_FAILURE);                                      \
    }

MISSING(shuffle)
MISSING(deal_player_cards)
MISSING(next_card)
MISSING(deck_size)
MISSING(add_card)
MISSING(remove_card)
MISSING(check_add_book)
MISSING(search)
MISSING(transfer_cards)
MISSING(game_over)
MISSING(reset_player)
MISSING(computer_play)
MISSING(user_play)

/* For globals that were defined in a file that does not compile. */
__attribute__((weak)) long deck_instance[512], user[512], computer[512];
