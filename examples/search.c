/*
 * A bot that searches. It tries each ask in games that could be the real one, and
 * makes the ask that did best over them all. It plays the built-in "memory".
 *
 *     cc -O2 search.c $(pkg-config --cflags --libs gofish) && ./a.out [GAMES]
 */
#include <gofish_api.h>
#include <stdio.h>

enum { SAMPLES = 40, CARDS_A_BOOK_IS_WORTH = 20 };

static void must(enum gofish_status status)
{
    if (status != GOFISH_OK) {
        fprintf(stderr, "search: %s\n", gofish_strerror(status));
        exit(EXIT_FAILURE);
    }
}

/* How well the seat would stand after this ask. */
static int try_ask(const struct gofish_game *sample, int me, struct gofish_ask ask)
{
    struct gofish_game *trial;
    struct gofish_view view;
    must(gofish_game_clone(sample, &trial));
    must(gofish_game_ask(trial, ask.target, ask.rank));
    must(gofish_game_view(trial, me, &view));
    gofish_game_free(trial);
    return CARDS_A_BOOK_IS_WORTH * view.book_counts[me] + view.hand_sizes[me] - view.hand_sizes[1 - me];
}

static struct gofish_ask choose(const struct gofish_game *game, int me, uint64_t seed)
{
    struct gofish_ask asks[GOFISH_MAX_ASKS];
    size_t count, best = 0;
    int worth[GOFISH_MAX_ASKS] = {0};
    must(gofish_game_legal_asks(game, asks, GOFISH_MAX_ASKS, &count));
    for (int n = 0; n < SAMPLES; n++) {
        struct gofish_game *sample;
        must(gofish_game_sample(game, me, seed * SAMPLES + n, &sample));
        for (size_t i = 0; i < count; i++)
            worth[i] += try_ask(sample, me, asks[i]);
        gofish_game_free(sample);
    }
    for (size_t i = 0; i < count; i++)
        if (worth[i] > worth[best])
            best = i;
    return asks[best];
}

int main(int argc, char **argv)
{
    int games = argc > 1 ? atoi(argv[1]) : 1000, wins = 0;
    struct gofish_rules *rules;
    must(gofish_rules_new("classic", 2, &rules));
    for (int number = 0; number < games; number++) {
        struct gofish_game *game;
        int me = number % 2, mover;
        must(gofish_game_new(rules, number / 2, &game));
        for (uint64_t move = 0; gofish_game_turn(game, &mover) == GOFISH_OK; move++) {
            struct gofish_ask ask;
            if (mover == me)
                ask = choose(game, me, (uint64_t)number << 16 | move);
            else
                must(gofish_game_bot_ask(game, "memory", number, &ask));
            must(gofish_game_ask(game, ask.target, ask.rank));
        }
        struct gofish_result result;
        must(gofish_game_result(game, &result));
        wins += result.won[me];
        gofish_game_free(game);
    }
    gofish_rules_free(rules);
    printf("won %d of %d games\n", wins, games);
    return EXIT_SUCCESS;
}
