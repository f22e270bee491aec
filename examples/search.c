/*
 * A bot that searches. It plays each ask out in games that could be the real one, and
 * makes the ask that won most often. It plays the built-in "memory".
 *
 *     cc -O2 search.c $(pkg-config --cflags --libs gofish) && ./a.out [GAMES [BOT [BONUS]]]
 *
 * BOT plays the playouts: "random" or "memory". BONUS is added to a sure hit's share.
 */
#include <gofish_api.h>
#include <stdio.h>

enum { SAMPLES = 30, GAMES_EACH = 32 };

static const char *playout_bot = "memory";
/* The shares rate a sure hit too low, above all when "memory" plays them out.
 * docs/sampling.md has the figures. */
static double sure_hit_bonus = 0.1;

static void must(enum gofish_status status)
{
    if (status != GOFISH_OK) {
        fprintf(stderr, "search: %s\n", gofish_strerror(status));
        exit(EXIT_FAILURE);
    }
}

static struct gofish_ask choose(const struct gofish_game *game, int me, uint64_t seed)
{
    struct gofish_shares found;
    struct gofish_belief belief;
    must(gofish_game_sampled_playouts_by(game, playout_bot, SAMPLES, GAMES_EACH, seed, &found));
    must(gofish_game_belief(game, me, &belief));
    size_t best = 0;
    for (size_t i = 0; i < found.count; i++) {
        if (belief.chance[found.asks[i].target][found.asks[i].rank] == 1)
            found.shares[i] += sure_hit_bonus;
        if (found.shares[i] > found.shares[best])
            best = i;
    }
    return found.asks[best];
}

int main(int argc, char **argv)
{
    int games = argc > 1 ? atoi(argv[1]) : 1000, wins = 0;
    if (argc > 2)
        playout_bot = argv[2];
    if (argc > 3)
        sure_hit_bonus = atof(argv[3]);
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
