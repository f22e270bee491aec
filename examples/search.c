/*
 * A bot that searches. It plays each ask out in games that could be the real one, and
 * makes the ask that won most often. It plays the built-in "memory".
 *
 *     cc -O2 search.c $(pkg-config --cflags --libs gofish-api) && ./a.out [GAMES [BOT]]
 *
 * BOT plays the playouts: "random" or "memory".
 */
#include <gofish_api.h>
#include <stdio.h>

enum { SAMPLES = 30, GAMES_EACH = 32 };

static const char *playout_bot = "memory";

static void must(enum gofish_status status)
{
    if (status != GOFISH_OK) {
        fprintf(stderr, "search: %s\n", gofish_last_error());
        exit(EXIT_FAILURE);
    }
}

static struct gofish_shares play_out(const struct gofish_game *game, uint64_t seed)
{
    struct gofish_shares found;
    must(gofish_game_sampled_playouts_by(game, playout_bot, SAMPLES, GAMES_EACH, seed, &found));
    return found;
}

static size_t best_of(const struct gofish_shares *found)
{
    size_t best = 0;
    for (size_t i = 1; i < found->count; i++)
        if (found->shares[i] > found->shares[best])
            best = i;
    return best;
}

/* The share of the best ask after a sure hit, or 0 if the hit does not keep the turn.
 * The hit is made in a sample, because the real game would show us hidden cards. */
static double best_share_after(const struct gofish_game *game, int me, struct gofish_ask hit,
                               uint64_t seed)
{
    struct gofish_game *sample;
    must(gofish_game_sample_by_belief(game, me, seed, &sample));
    must(gofish_game_ask(sample, hit.target, hit.rank));
    double share = 0;
    int mover;
    if (gofish_game_turn(sample, &mover) == GOFISH_OK && mover == me) {
        struct gofish_shares next = play_out(sample, ~seed);
        share = next.shares[best_of(&next)];
    }
    gofish_game_free(sample);
    return share;
}

static struct gofish_ask choose(const struct gofish_game *game, int me, uint64_t seed)
{
    struct gofish_shares found = play_out(game, seed);
    struct gofish_belief belief;
    must(gofish_game_belief(game, me, &belief));
    /* A playout follows a sure hit with a random ask, but we would choose a good one.
     * So search one ask deeper there. */
    for (size_t i = 0; i < found.count; i++) {
        if (belief.chance[found.asks[i].target][found.asks[i].rank] < 1)
            continue;
        double deeper = best_share_after(game, me, found.asks[i], seed);
        if (deeper > found.shares[i])
            found.shares[i] = deeper;
    }
    return found.asks[best_of(&found)];
}

int main(int argc, char **argv)
{
    int games = argc > 1 ? atoi(argv[1]) : 1000, wins = 0;
    if (games < 1) {
        fprintf(stderr, "usage: search [GAMES [BOT]]\n");
        return EXIT_FAILURE;
    }
    if (argc > 2)
        playout_bot = argv[2];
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
