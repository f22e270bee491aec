/* Go Fish against the computer, played through the template interface alone. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "answer.h"
#include "deck.h"
#include "options.h"
#include "player.h"

static int number_of(const struct player *player)
{
    return player == &user ? 1 : 2;
}

static struct player *opponent_of(const struct player *player)
{
    return player == &user ? &computer : &user;
}

/* The library fails when malloc does, or when a student's function has damaged a hand or the deck. */
static void require(bool succeeded, const char *function)
{
    if (!succeeded) {
        fprintf(stderr, "gofish: %s failed. Either the deck or a hand is damaged, or memory ran out.\n", function);
        exit(EXIT_FAILURE);
    }
}

/* ---- Printing ---- */

static void print_rank(char rank)
{
    if (rank == 'T')
        printf("10");
    else
        putchar(rank);
}

static void print_card(const struct card *card)
{
    print_rank(card->rank[0]);
    putchar(card->suit);
}

/* Seven books fill the array, so it cannot be treated as a string. */
static size_t count_books(const struct player *player)
{
    size_t count = 0;
    while (count < sizeof player->book && player->book[count] != 0)
        count++;
    return count;
}

static void print_books(const struct player *player)
{
    printf("Player %d's Book -", number_of(player));
    for (size_t i = 0; i < count_books(player); i++) {
        putchar(' ');
        print_rank(player->book[i]);
    }
    putchar('\n');
}

static void print_table(void)
{
    printf("\nPlayer 1's Hand -");
    for (const struct hand *node = user.card_list; node != NULL; node = node->next) {
        putchar(' ');
        print_card(&node->top);
    }
    putchar('\n');
    print_books(&user);
    print_books(&computer);
}

static void print_holding(const struct player *player, char rank)
{
    const char *separator = "";
    printf("    - Player %d has ", number_of(player));
    for (const struct hand *node = player->card_list; node != NULL; node = node->next) {
        if (node->top.rank[0] == rank) {
            printf("%s", separator);
            print_card(&node->top);
            separator = ", ";
        }
    }
    putchar('\n');
}

/* ---- Playing ---- */

/* Lays down the player's book, if they hold one. */
static bool lay_book(struct player *player)
{
    char rank = check_add_book(player);
    if (rank == 0)
        return false;
    printf("    - Player %d books ", number_of(player));
    print_rank(rank);
    putchar('\n');
    return true;
}

/*
 * Draws a card, ends the current line with it, and says whether it has the
 * wanted rank. The deck cannot be empty here: once it is, the two hands share
 * every unbooked rank, so nobody misses or runs out before the game ends.
 */
static bool draw_card(struct player *player, char wanted)
{
    struct card *card = next_card();
    require(add_card(player, card) == 0, "add_card");

    bool lucky = card->rank[0] == wanted;
    printf("draws ");
    if (player == &user || lucky)
        print_card(card);
    else
        printf("a card");
    putchar('\n');
    return lucky;
}

/* The mover's rank, or 0 at the end of input. */
static char choose_rank(struct player *mover)
{
    if (mover == &user)
        return user_play(mover);

    char rank = computer_play(mover);
    printf("Player 2's turn, enter a Rank: ");
    print_rank(rank);
    putchar('\n');
    return rank;
}

/* Plays one ask, and says whether the mover goes again. */
static bool ask_for(struct player *mover, char rank, bool hit_passes)
{
    struct player *asked = opponent_of(mover);
    bool again;

    if (search(asked, rank)) {
        print_holding(asked, rank);
        print_holding(mover, rank);
        require(transfer_cards(asked, mover, rank) > 0, "transfer_cards");
        again = !hit_passes;
    } else {
        printf("    - Player %d has no ", number_of(asked));
        print_rank(rank);
        printf("'s\n    - Go Fish, Player %d ", number_of(mover));
        again = draw_card(mover, rank);
    }
    return lay_book(mover) || again;
}

/* Plays one game, and returns false if the input ended first. */
static bool play_game(bool hit_passes)
{
    puts("Shuffling deck...");
    require(shuffle() == 0, "shuffle");
    require(deal_player_cards(&user) == 0, "deal_player_cards");
    require(deal_player_cards(&computer) == 0, "deal_player_cards");
    lay_book(&user);
    lay_book(&computer);

    /* A book keeps the turn, so the winner is always the mover. */
    struct player *mover = &user;
    while (!game_over(mover)) {
        if (mover->card_list == NULL) {
            printf("    - Player %d has no cards, ", number_of(mover));
            draw_card(mover, 0);
        }
        print_table();

        char rank = choose_rank(mover);
        if (rank == 0)
            return false;

        if (ask_for(mover, rank, hit_passes)) {
            printf("    - Player %d gets another turn\n", number_of(mover));
        } else {
            mover = opponent_of(mover);
            printf("    - Player %d's turn\n", number_of(mover));
        }
    }

    print_table();
    printf("Player %d Wins! %zu-%zu\n\n", number_of(mover), count_books(mover),
           count_books(opponent_of(mover)));
    return true;
}

int main(int argc, char **argv)
{
    struct options options = parse_options(argc, argv);
    srand(options.seed);

    enum answer answer;
    do {
        answer = play_game(options.hit_passes) ? ask_play_again() : INPUT_ENDED;
        reset_player(&user);
        reset_player(&computer);
    } while (answer == YES);

    /* At the end of input the cursor is still after a prompt. */
    puts(answer == INPUT_ENDED ? "\nExiting." : "Exiting.");
    return exit_status();
}
