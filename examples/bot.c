/*
 * A bot in C plays the built-in "random" for 10,000 games. It asks for a rank
 * that its opponent is known to hold, if it can.
 *
 *     cc bot.c $(pkg-config --cflags --libs gofish-api) && ./a.out
 */
#include <gofish_api.h>
#include <stdbool.h>
#include <stdio.h>

enum { GAMES = 10000, MOST_NEW_EVENTS = 512 };

static void must(enum gofish_status status)
{
    if (status != GOFISH_OK) {
        fprintf(stderr, "bot: %s\n", gofish_last_error());
        exit(EXIT_FAILURE);
    }
}

struct memory {
    size_t events_read;
    bool they_hold[GOFISH_RANKS];
};

static struct gofish_ask choose(const struct gofish_game *game, int me, struct memory *memory)
{
    struct gofish_event events[MOST_NEW_EVENTS];
    size_t count;
    must(gofish_game_events(game, me, memory->events_read, events, MOST_NEW_EVENTS, &count));
    memory->events_read += count;
    /* Their ask shows that they hold the rank, and after ours they do not. */
    for (size_t i = 0; i < count; i++)
        if (events[i].kind == GOFISH_EVENT_HIT || events[i].kind == GOFISH_EVENT_MISSED)
            memory->they_hold[events[i].rank] = events[i].seat != me;

    struct gofish_ask asks[GOFISH_MAX_ASKS];
    must(gofish_game_legal_asks(game, asks, GOFISH_MAX_ASKS, &count));
    for (size_t i = 0; i < count; i++)
        if (memory->they_hold[asks[i].rank])
            return asks[i];
    return asks[(size_t)rand() % count];
}

int main(void)
{
    struct gofish_rules *rules;
    must(gofish_rules_new("classic", 2, &rules));

    int wins = 0;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        struct gofish_game *game;
        struct memory memory = {0};
        int me = seed % 2, mover;
        must(gofish_game_new(rules, seed, &game));
        while (gofish_game_turn(game, &mover) == GOFISH_OK) {
            struct gofish_ask ask;
            if (mover == me)
                ask = choose(game, me, &memory);
            else
                must(gofish_game_bot_ask(game, "random", seed, &ask));
            must(gofish_game_ask(game, ask.target, ask.rank));
        }
        struct gofish_result result;
        must(gofish_game_result(game, &result));
        wins += result.won[me];
        gofish_game_free(game);
    }
    gofish_rules_free(rules);

    printf("won %d of %d games\n", wins, GAMES);
    return EXIT_SUCCESS;
}
