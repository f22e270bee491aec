/* The gofish_* handles. */
#include <limits.h>
#include <pthread.h>
#include <string.h>

#include "check.h"

#define OK(call) CHECK((call) == GOFISH_OK)

enum { TWO, THREE, FOUR, FIVE, SIX, ACE = 12 };

struct saved {
    uint8_t bytes[2048];
    size_t count;
};

static struct saved save(const struct gofish_game *game)
{
    struct saved saved;
    memset(&saved, 0, sizeof saved);
    if (gofish_game_save(game, saved.bytes, sizeof saved.bytes, &saved.count) != GOFISH_OK)
        abort();
    return saved;
}

static bool same(struct saved one, struct saved other)
{
    return one.count == other.count && memcmp(one.bytes, other.bytes, one.count) == 0;
}

static struct gofish_game *deal(const char *preset, int players, uint64_t seed)
{
    struct gofish_rules *rules;
    struct gofish_game *game;
    if (gofish_rules_new(preset, players, &rules) || gofish_game_new(rules, seed, &game))
        abort();
    gofish_rules_free(rules);
    return game;
}

static void play_out(struct gofish_game *game, uint64_t seed)
{
    struct gofish_ask ask;
    while (gofish_game_bot_ask(game, "random", seed, &ask) == GOFISH_OK)
        if (gofish_game_ask(game, ask.target, ask.rank) != GOFISH_OK)
            abort();
}

/* Hands of 2C 2D 3C, 2H 2S 4C and 3D 3H 3S; then 5C and 4D on top of the pool. */
static struct gofish_game *small_scene(void)
{
    const uint8_t cards[] = {0, 1, 4, 2, 3, 8, 5, 6, 7, 12, 9};
    struct gofish_rules *rules;
    struct gofish_game *game;
    OK(gofish_rules_new("classic", 3, &rules));
    OK(gofish_rules_set(rules, GOFISH_RULE_HAND_SIZE, 3));
    OK(gofish_game_new_stacked(rules, 1, cards, sizeof cards, &game));
    gofish_rules_free(rules);
    return game;
}

static void check_rules(const struct gofish_rules *rules, const int expected[9])
{
    const int fields[] = {GOFISH_RULE_PLAYERS, GOFISH_RULE_HAND_SIZE, GOFISH_RULE_BOOK_SIZE,
                          GOFISH_RULE_AGAIN_AFTER_HIT, GOFISH_RULE_AGAIN_AFTER_LUCKY_DRAW,
                          GOFISH_RULE_AGAIN_AFTER_BOOK, GOFISH_RULE_PASS_TO,
                          GOFISH_RULE_EMPTY_HAND, GOFISH_RULE_ENDING};
    for (int i = 0; i < 9; i++) {
        int value = -1;
        OK(gofish_rules_get(rules, fields[i], &value));
        CHECK(value == expected[i]);
    }
}

static void rules_come_from_a_preset_and_change_field_by_field(void)
{
    struct gofish_rules *rules, *copy, *kept;
    struct gofish_game *game;
    const int pagat[] = {3, 5, 4, 1, 1, 0, GOFISH_PASS_TO_ASKED, GOFISH_EMPTY_HAND_ENDS_GAME,
                         GOFISH_ENDING_POOL_EMPTY};
    const int changed[] = {6, 2, 2, 0, 1, 1, GOFISH_PASS_TO_LEFT, GOFISH_EMPTY_HAND_DRAWS_ONE,
                           GOFISH_ENDING_ALL_BOOKS};
    OK(gofish_rules_new(" Pagat", 3, &rules));
    OK(gofish_rules_clone(rules, &copy));
    for (int field = 0; field < 9; field++)
        OK(gofish_rules_set(copy, field, changed[field]));
    OK(gofish_game_new(copy, 1, &game));
    gofish_rules_free(copy);
    OK(gofish_game_rules(game, &kept));
    check_rules(rules, pagat);
    check_rules(kept, changed);
    gofish_rules_free(rules);
    gofish_rules_free(kept);
    gofish_game_free(game);
}

static void bad_rules_are_refused_with_the_reason(void)
{
    struct gofish_rules *rules = NULL;
    struct gofish_game *game = NULL;
    const int classic[] = {4, 5, 4, 1, 1, 1, 0, 0, GOFISH_ENDING_LEADER_UNCATCHABLE};
    const int wild[] = {-1, 27, 258, INT_MAX, INT_MIN};
    int value = 77;
    CHECK(gofish_rules_new("poker", 2, &rules) == GOFISH_ERROR_UNKNOWN_PRESET);
    CHECK(gofish_rules_new("\xff", 2, &rules) == GOFISH_ERROR_UNKNOWN_PRESET);
    CHECK(gofish_rules_new("classic", 1, &rules) == GOFISH_ERROR_RANGE);
    CHECK(gofish_rules_new("classic", 7, &rules) == GOFISH_ERROR_RANGE);
    CHECK(gofish_rules_new("classic", 258, &rules) == GOFISH_ERROR_RANGE && rules == NULL);
    OK(gofish_rules_new("classic", 4, &rules));
    for (int i = 0; i < 5; i++) {
        CHECK(gofish_rules_set(rules, wild[i], 1) == GOFISH_ERROR_RANGE);
        CHECK(gofish_rules_get(rules, wild[i], &value) == GOFISH_ERROR_RANGE && value == 77);
        for (int field = 0; field < 9; field++)
            CHECK(gofish_rules_set(rules, field, wild[i]) == GOFISH_ERROR_RANGE);
    }
    CHECK(gofish_rules_set(rules, GOFISH_RULE_BOOK_SIZE, 3) == GOFISH_ERROR_RANGE);
    check_rules(rules, classic);

    OK(gofish_rules_set(rules, GOFISH_RULE_HAND_SIZE, 14));
    CHECK(gofish_game_new(rules, 1, &game) == GOFISH_ERROR_DEAL_TOO_LARGE && game == NULL);
    OK(gofish_rules_set(rules, GOFISH_RULE_HAND_SIZE, 13));
    OK(gofish_rules_check(rules));
    CHECK(gofish_game_new_stacked(rules, 1, (uint8_t[]){3, 3}, 2, &game) == GOFISH_ERROR_DUPLICATE_CARD);
    CHECK(gofish_game_new_stacked(rules, 1, (uint8_t[]){52}, 1, &game) == GOFISH_ERROR_RANGE);
    CHECK(gofish_game_new_stacked(rules, 1, (uint8_t[]){0}, 53, &game) == GOFISH_ERROR_RANGE);
    OK(gofish_rules_set(rules, GOFISH_RULE_ENDING, GOFISH_ENDING_POOL_EMPTY));
    CHECK(gofish_rules_check(rules) == GOFISH_ERROR_NO_POOL);
    gofish_rules_free(rules);
}

static void a_view_and_the_legal_asks_follow_the_game(void)
{
    struct gofish_game *game = small_scene();
    struct gofish_ask asks[GOFISH_MAX_ASKS];
    struct gofish_view view;
    size_t count;
    int mover;
    OK(gofish_game_legal_asks(game, asks, GOFISH_MAX_ASKS, &count));
    CHECK(count == 4 && asks[1].target == 1 && asks[1].rank == THREE && asks[2].target == 2);
    OK(gofish_game_ask(game, 1, TWO));
    OK(gofish_game_ask(game, 1, THREE));
    OK(gofish_game_turn(game, &mover));
    OK(gofish_game_view(game, 2, &view));
    CHECK(mover == 1 && view.turn == 1 && view.seat == 2 && view.players == 3);
    CHECK(view.hand == 0xE0 && view.rank_counts[THREE] == 3 && view.rank_counts[TWO] == 0);
    CHECK(view.books[0] == 0xF && view.book_counts[0] == 1 && view.pool_size == 42);
    CHECK(view.hand_sizes[0] == 2 && view.hand_sizes[1] == 1 && view.hand_sizes[3] == 0);
    gofish_game_free(game);
}

static void events_hide_what_the_seat_did_not_see(void)
{
    const struct gofish_event expected[] = {
        {GOFISH_EVENT_DEALT, 1, -1, FOUR, 1, 0, 1 << 8},
        {GOFISH_EVENT_DEALT, 2, -1, -1, 1, 0, 0},
        {GOFISH_EVENT_DEALT, 2, -1, -1, 1, 0, 0},
        {GOFISH_EVENT_DEALT, 2, -1, -1, 1, 0, 0},
        {GOFISH_EVENT_TURN, 0, -1, -1, 0, 0, 0},
        {GOFISH_EVENT_HIT, 0, 2, THREE, 3, 0, 0xE0},
        {GOFISH_EVENT_BOOKED, 0, -1, THREE, 4, 0, 0xF0},
        {GOFISH_EVENT_TURN, 0, -1, -1, 0, 1, 0},
        {GOFISH_EVENT_HIT, 0, 1, TWO, 2, 0, 0xC},
        {GOFISH_EVENT_BOOKED, 0, -1, TWO, 4, 0, 0xF},
        {GOFISH_EVENT_TURN, 0, -1, -1, 0, 1, 0},
        {GOFISH_EVENT_REFILLED, 0, -1, -1, 1, 0, 0},
        {GOFISH_EVENT_MISSED, 0, 1, FIVE, 0, 0, 0},
        {GOFISH_EVENT_FISHED, 0, -1, -1, 1, 0, 0},
        {GOFISH_EVENT_TURN, 1, -1, -1, 0, 0, 0},
    };
    struct gofish_game *game = small_scene();
    struct gofish_event events[15];
    size_t count;
    OK(gofish_game_ask(game, 2, THREE));
    OK(gofish_game_ask(game, 1, TWO));
    OK(gofish_game_ask(game, 1, FIVE));
    OK(gofish_game_events(game, 1, 5, events, 15, &count));
    CHECK(count == 15 && memcmp(events, expected, sizeof expected) == 0);
    OK(gofish_game_events(game, 0, 18, events, 15, &count));
    CHECK(count == 2 && events[0].rank == FOUR && events[0].cards == 1 << 9);
    OK(gofish_game_events(game, 0, 20, events, 15, &count));
    CHECK(count == 0 && gofish_game_events(game, 0, 21, NULL, 0, &count) == GOFISH_ERROR_RANGE);
    gofish_game_free(game);
}

static void an_illegal_ask_or_seat_changes_nothing(void)
{
    const int wild[] = {-1, 13, 256, INT_MAX, INT_MIN};
    struct gofish_game *game = small_scene();
    struct gofish_view view;
    struct gofish_ask ask;
    size_t count;
    OK(gofish_game_ask(game, 2, THREE));
    struct saved before = save(game);
    CHECK(gofish_game_ask(game, 1, ACE) == GOFISH_ERROR_RANK_NOT_HELD);
    CHECK(gofish_game_ask(game, 0, TWO) == GOFISH_ERROR_OWN_SEAT);
    CHECK(gofish_game_ask(game, 2, TWO) == GOFISH_ERROR_TARGET_HAS_NO_CARDS);
    CHECK(gofish_game_ask(game, 3, TWO) == GOFISH_ERROR_RANGE);
    CHECK(gofish_game_bot_ask(game, "nobody", 1, &ask) == GOFISH_ERROR_UNKNOWN_BOT);
    for (int i = 0; i < 5; i++) {
        CHECK(gofish_game_ask(game, wild[i], TWO) == GOFISH_ERROR_RANGE);
        CHECK(gofish_game_ask(game, 1, wild[i]) == GOFISH_ERROR_RANGE);
        CHECK(gofish_game_view(game, wild[i], &view) == GOFISH_ERROR_RANGE);
        CHECK(gofish_game_events(game, wild[i], 0, NULL, 0, &count) == GOFISH_ERROR_RANGE);
    }
    CHECK(same(before, save(game)));
    gofish_game_free(game);
}

static void a_short_buffer_is_left_alone(void)
{
    struct gofish_game *game = small_scene();
    struct gofish_ask asks[3] = {{9, 9}};
    struct gofish_event events[9] = {{.seat = 9}};
    uint8_t bytes[74] = {9};
    size_t count = 99;
    CHECK(gofish_game_legal_asks(game, asks, 3, &count) == GOFISH_ERROR_SHORT_BUFFER);
    CHECK(gofish_game_events(game, 0, 0, events, 9, &count) == GOFISH_ERROR_SHORT_BUFFER);
    CHECK(gofish_game_save(game, bytes, 74, &count) == GOFISH_ERROR_SHORT_BUFFER);
    CHECK(count == 99 && asks[0].rank == 9 && events[0].seat == 9 && bytes[0] == 9);
    CHECK(gofish_game_legal_asks(game, NULL, 0, &count) == GOFISH_OK && count == 4);
    CHECK(gofish_game_events(game, 0, 0, NULL, 0, &count) == GOFISH_OK && count == 10);
    CHECK(gofish_game_save(game, NULL, 0, &count) == GOFISH_OK && count == 75);
    gofish_game_free(game);
}

static void null_gives_a_status_in_every_place(void)
{
    struct gofish_game *game = small_scene(), *new_game;
    struct gofish_rules *rules, *new_rules;
    struct saved saved = save(game);
    struct gofish_ask ask;
    struct gofish_view view;
    struct gofish_result result;
    size_t count;
    int number;
    OK(gofish_game_rules(game, &rules));
    const enum gofish_status statuses[] = {
        gofish_rules_new(NULL, 2, &new_rules), gofish_rules_new("classic", 2, NULL),
        gofish_rules_clone(NULL, &new_rules), gofish_rules_clone(rules, NULL),
        gofish_rules_set(NULL, 0, 2), gofish_rules_check(NULL),
        gofish_rules_get(NULL, 0, &number), gofish_rules_get(rules, 0, NULL),
        gofish_game_new(NULL, 1, &new_game), gofish_game_new(rules, 1, NULL),
        gofish_game_new_stacked(NULL, 1, NULL, 0, &new_game),
        gofish_game_new_stacked(rules, 1, NULL, 1, &new_game),
        gofish_game_new_stacked(rules, 1, NULL, 0, NULL),
        gofish_game_clone(NULL, &new_game), gofish_game_clone(game, NULL),
        gofish_game_rules(NULL, &new_rules), gofish_game_rules(game, NULL),
        gofish_game_turn(NULL, &number), gofish_game_turn(game, NULL),
        gofish_game_legal_asks(NULL, NULL, 0, &count), gofish_game_legal_asks(game, NULL, 1, &count),
        gofish_game_legal_asks(game, NULL, 0, NULL), gofish_game_ask(NULL, 1, TWO),
        gofish_game_save(NULL, NULL, 0, &count), gofish_game_save(game, NULL, 1, &count),
        gofish_game_save(game, NULL, 0, NULL), gofish_game_load(NULL, 1, &new_game),
        gofish_game_load(saved.bytes, saved.count, NULL),
        gofish_game_view(NULL, 0, &view), gofish_game_view(game, 0, NULL),
        gofish_game_result(NULL, &result), gofish_game_result(game, NULL),
        gofish_game_events(NULL, 0, 0, NULL, 0, &count), gofish_game_events(game, 0, 0, NULL, 1, &count),
        gofish_game_events(game, 0, 0, NULL, 0, NULL), gofish_game_bot_ask(NULL, "random", 1, &ask),
        gofish_game_bot_ask(game, NULL, 1, &ask), gofish_game_bot_ask(game, "random", 1, NULL),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        CHECK(statuses[i] == GOFISH_ERROR_NULL);
    gofish_rules_free(NULL);
    gofish_game_free(NULL);
    gofish_rules_free(rules);
    gofish_game_free(game);
}

static void a_finished_game_has_a_result_and_takes_no_ask(void)
{
    int ties = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct gofish_game *game = deal("bicycle", 4, seed);
        struct gofish_result result;
        size_t count;
        int mover, books = 0, most = 0, winners = 0;
        CHECK(gofish_game_result(game, &result) == GOFISH_ERROR_NOT_OVER);
        play_out(game, seed);
        OK(gofish_game_result(game, &result));
        for (int seat = 0; seat < GOFISH_MAX_PLAYERS; seat++) {
            books += result.book_counts[seat];
            most = result.book_counts[seat] > most ? result.book_counts[seat] : most;
            winners += result.won[seat];
        }
        for (int seat = 0; seat < GOFISH_MAX_PLAYERS; seat++)
            CHECK(result.won[seat] == (result.book_counts[seat] == most));
        CHECK(books == 13 && winners == result.winner_count && result.reason == GOFISH_END_ALL_BOOKS);
        ties += winners > 1;
        CHECK(gofish_game_turn(game, &mover) == GOFISH_ERROR_GAME_OVER);
        CHECK(gofish_game_ask(game, 1, TWO) == GOFISH_ERROR_GAME_OVER);
        CHECK(gofish_game_legal_asks(game, NULL, 0, &count) == GOFISH_OK && count == 0);
        gofish_game_free(game);
    }
    CHECK(ties > 0);
}

static void a_clone_and_a_loaded_game_go_their_own_way(void)
{
    struct gofish_game *game = small_scene(), *clone, *loaded = NULL;
    OK(gofish_game_ask(game, 1, TWO));
    struct saved saved = save(game), bad = saved;
    CHECK(gofish_game_load(bad.bytes, bad.count - 1, &loaded) == GOFISH_ERROR_TRUNCATED);
    CHECK(gofish_game_load(bad.bytes, SIZE_MAX, &loaded) == GOFISH_ERROR_RANGE);
    bad.bytes[20] ^= 1;
    CHECK(gofish_game_load(bad.bytes, bad.count, &loaded) == GOFISH_ERROR_DAMAGED);
    bad.bytes[6] = 99;
    CHECK(gofish_game_load(bad.bytes, bad.count, &loaded) == GOFISH_ERROR_NEWER_FORMAT);
    bad.bytes[0] = 'x';
    CHECK(gofish_game_load(bad.bytes, bad.count, &loaded) == GOFISH_ERROR_NOT_A_GAME && !loaded);

    OK(gofish_game_load(saved.bytes, saved.count, &loaded));
    OK(gofish_game_clone(game, &clone));
    play_out(clone, 5);
    play_out(loaded, 5);
    CHECK(same(save(game), saved) && same(save(clone), save(loaded)) && !same(save(clone), saved));
    gofish_game_free(game);
    gofish_game_free(clone);
    gofish_game_free(loaded);
}

static void each_bot_plays_by_name_and_the_belief_follows_the_asks(void)
{
    const char *bots[] = {"random", "forgetful", "memory", "Expert"};
    struct gofish_game *game = small_scene();
    struct gofish_belief belief;
    struct gofish_ask ask;
    int mover;
    OK(gofish_game_ask(game, 1, THREE));
    OK(gofish_game_belief(game, 2, &belief));
    CHECK(belief.chance[0][THREE] == 1 && belief.chance[1][THREE] == 0);
    CHECK(belief.chance[1][ACE] > 0.1 && belief.chance[1][ACE] < 0.4);
    CHECK(belief.chance[2][THREE] == 1 && belief.chance[2][ACE] == 0 && belief.chance[3][ACE] == 0);
    CHECK(gofish_game_belief(game, 3, &belief) == GOFISH_ERROR_RANGE);
    CHECK(gofish_game_belief(NULL, 0, &belief) == GOFISH_ERROR_NULL);
    CHECK(gofish_game_belief(game, 0, NULL) == GOFISH_ERROR_NULL);
    for (int turn = 0; gofish_game_turn(game, &mover) == GOFISH_OK && turn < 1000; turn++) {
        OK(gofish_game_bot_ask(game, bots[turn % 4], 1, &ask));
        OK(gofish_game_ask(game, ask.target, ask.rank));
    }
    CHECK(gofish_game_bot_ask(game, "expert", 1, &ask) == GOFISH_ERROR_GAME_OVER);
    gofish_game_free(game);
}

static void every_status_has_its_own_message(void)
{
    for (int status = GOFISH_OK; status <= GOFISH_ERROR_UNKNOWN_CARD; status++)
        for (int other = -1; other < status; other++)
            CHECK(strcmp(gofish_strerror(status), gofish_strerror(other)) != 0);
    CHECK_TEXT(gofish_strerror(INT_MAX), "unknown status");
    CHECK(strspn(gofish_version(), "0123456789.") >= strlen("0.0.0"));
}

struct job {
    const struct gofish_game *shared;
    uint64_t seed;
    struct saved own, cloned;
};

static void *run_job(void *argument)
{
    struct job *job = argument;
    for (int round = 0; round < 20; round++) {
        struct gofish_game *own = deal("pairs", 5, job->seed), *cloned;
        if (gofish_game_clone(job->shared, &cloned) != GOFISH_OK)
            abort();
        play_out(own, job->seed);
        play_out(cloned, job->seed);
        job->own = save(own);
        job->cloned = save(cloned);
        gofish_game_free(own);
        gofish_game_free(cloned);
    }
    return NULL;
}

static void threads_play_the_same_games_as_one_thread(void)
{
    enum { THREADS = 6 };
    struct gofish_game *shared = deal("classic", 3, 0);
    struct job jobs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (struct job){.shared = shared, .seed = (uint64_t)i};
        CHECK(pthread_create(&threads[i], NULL, run_job, &jobs[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        struct job alone = {.shared = shared, .seed = (uint64_t)i};
        run_job(&alone);
        CHECK(pthread_join(threads[i], NULL) == 0);
        CHECK(same(alone.own, jobs[i].own) && same(alone.cloned, jobs[i].cloned));
    }
    CHECK(!same(jobs[0].own, jobs[1].own));
    gofish_game_free(shared);
}

static void playouts_rate_every_legal_ask(void)
{
    for (int players = 2; players <= 3; players++) {
        struct gofish_game *game = deal("classic", players, 7), *twin;
        struct gofish_ask asks[GOFISH_MAX_ASKS];
        struct gofish_shares known, sampled, other;
        size_t count;
        OK(gofish_game_legal_asks(game, asks, GOFISH_MAX_ASKS, &count));
        OK(gofish_game_playouts(game, 20, 1, &known));
        OK(gofish_game_sampled_playouts(game, 4, 5, 1, &sampled));
        CHECK(known.count == count && memcmp(known.asks, asks, count * sizeof *asks) == 0);
        CHECK(sampled.count == count && memcmp(sampled.asks, asks, count * sizeof *asks) == 0);
        CHECK(sampled.shares[0] > 0 && sampled.shares[0] < 1 && sampled.shares[count] == 0);

        /* Only the call that looks at the hidden cards can tell a sample from the game. */
        OK(gofish_game_sample(game, 0, 5, &twin));
        OK(gofish_game_sampled_playouts(twin, 4, 5, 1, &other));
        CHECK(memcmp(other.shares, sampled.shares, sizeof other.shares) == 0);
        OK(gofish_game_playouts(twin, 20, 1, &other));
        CHECK(memcmp(other.shares, known.shares, sizeof other.shares) != 0);

        OK(gofish_game_playouts_by(game, " Random", 20, 1, &other));
        CHECK(memcmp(other.shares, known.shares, sizeof other.shares) == 0);
        OK(gofish_game_playouts_by(game, "memory", 20, 1, &other));
        CHECK(other.count == count && memcmp(other.shares, known.shares, sizeof other.shares) != 0);
        OK(gofish_game_sampled_playouts_by(game, "memory", 4, 5, 1, &other));
        CHECK(other.count == count && memcmp(other.shares, sampled.shares, sizeof other.shares) != 0);
        CHECK(gofish_game_playouts_by(game, "expert", 1, 1, &other) == GOFISH_ERROR_RANGE);
        CHECK(gofish_game_playouts_by(game, "memoryx", 1, 1, &other) == GOFISH_ERROR_UNKNOWN_BOT);
        CHECK(gofish_game_sampled_playouts_by(game, "mem", 1, 1, 1, &other) == GOFISH_ERROR_UNKNOWN_BOT);
        CHECK(gofish_game_sampled_playouts_by(game, NULL, 1, 1, 1, &other) == GOFISH_ERROR_NULL);

        CHECK(gofish_game_playouts(game, 0, 1, &other) == GOFISH_ERROR_RANGE);
        CHECK(gofish_game_sampled_playouts(game, GOFISH_MAX_PLAYOUTS, 2, 1, &other) == GOFISH_ERROR_RANGE);
        CHECK(gofish_game_playouts(NULL, 1, 1, &other) == GOFISH_ERROR_NULL);
        CHECK(gofish_game_sampled_playouts(game, 1, 1, 1, NULL) == GOFISH_ERROR_NULL);
        play_out(game, 1);
        CHECK(gofish_game_playouts(game, 1, 1, &other) == GOFISH_ERROR_GAME_OVER);
        CHECK(gofish_game_sampled_playouts(game, 1, 1, 1, &other) == GOFISH_ERROR_GAME_OVER);
        gofish_game_free(twin);
        gofish_game_free(game);
    }
}

static void a_sample_shows_its_seat_the_same_game_and_hides_other_cards(void)
{
    struct gofish_game *game = deal("bicycle", 3, 7), *sample, *twin, *second;
    struct gofish_ask ask;
    for (int i = 0; i < 20; i++) {
        /* A sample from before the ask must not be the one that is kept. */
        OK(gofish_game_sample(game, i % 2, 1, &sample));
        gofish_game_free(sample);
        OK(gofish_game_bot_ask(game, "memory", 7, &ask));
        OK(gofish_game_ask(game, ask.target, ask.rank));
    }
    OK(gofish_game_sample(game, 1, 5, &sample));
    struct gofish_event real[256], sampled[256];
    size_t real_count, sampled_count;
    OK(gofish_game_events(game, 1, 0, real, 256, &real_count));
    OK(gofish_game_events(sample, 1, 0, sampled, 256, &sampled_count));
    CHECK(real_count == sampled_count && memcmp(real, sampled, real_count * sizeof *real) == 0);
    CHECK(!same(save(game), save(sample)));
    OK(gofish_game_sample(sample, 1, 5, &twin));
    OK(gofish_game_sample(game, 1, 6, &second));
    CHECK(same(save(sample), save(twin)) && !same(save(sample), save(second)));
    struct gofish_game *weighed;
    OK(gofish_game_sample_by_belief(game, 1, 5, &weighed));
    OK(gofish_game_events(weighed, 1, 0, sampled, 256, &sampled_count));
    CHECK(real_count == sampled_count && memcmp(real, sampled, real_count * sizeof *real) == 0);
    CHECK(!same(save(weighed), save(sample)) && !same(save(weighed), save(game)));
    gofish_game_free(weighed);
    CHECK(gofish_game_sample(game, 3, 5, &second) == GOFISH_ERROR_RANGE);
    CHECK(gofish_game_sample(NULL, 0, 5, &second) == GOFISH_ERROR_NULL);
    CHECK(gofish_game_sample(game, 0, 5, NULL) == GOFISH_ERROR_NULL);
    gofish_game_free(game);
    gofish_game_free(sample);
    gofish_game_free(twin);
    gofish_game_free(second);
}

static void typed_ranks_and_cards_are_read_as_the_classic_game_reads_them(void)
{
    int read;
    for (int card = 0; card < 52; card++) {
        CHECK(gofish_card_parse(gofish_card_text(card), &read) == GOFISH_OK && read == card);
        CHECK(gofish_rank_parse(gofish_card_text(card), &read) == GOFISH_OK && read == card / 4);
        CHECK(gofish_rank_parse(gofish_rank_text(card / 4), &read) == GOFISH_OK && read == card / 4);
    }
    const char *tens[] = {"t", " 10\r\n", "Tens", "10's", "\xEF\xBB\xBFten\n"};
    for (size_t i = 0; i < sizeof tens / sizeof *tens; i++)
        CHECK(gofish_rank_parse(tens[i], &read) == GOFISH_OK && read == 8);
    CHECK(gofish_card_parse(" t\xE2\x99\xA5\n", &read) == GOFISH_OK && read == 4 * 8 + 2);

    const char *nonsense[] = {"", "\n", "1", "11", "2 3", "1H", "QX", "\xFF"};
    read = -1;
    for (size_t i = 0; i < sizeof nonsense / sizeof *nonsense; i++) {
        CHECK(gofish_rank_parse(nonsense[i], &read) == GOFISH_ERROR_UNKNOWN_RANK);
        CHECK(gofish_card_parse(nonsense[i], &read) == GOFISH_ERROR_UNKNOWN_CARD);
    }
    CHECK(gofish_card_parse("Q", &read) == GOFISH_ERROR_UNKNOWN_CARD);
    CHECK(gofish_rank_parse(NULL, &read) == GOFISH_ERROR_NULL && gofish_rank_parse("Q", NULL) == GOFISH_ERROR_NULL);
    CHECK(gofish_card_parse(NULL, &read) == GOFISH_ERROR_NULL && gofish_card_parse("QS", NULL) == GOFISH_ERROR_NULL);
    CHECK(read == -1);
}

static void cards_ranks_and_events_have_a_text(void)
{
    CHECK(strcmp(gofish_card_text(4 * 8 + 2), "10H") == 0 && strcmp(gofish_rank_text(ACE), "A") == 0);
    CHECK(!gofish_card_text(52) && !gofish_card_text(-1) && !gofish_rank_text(13));
    struct gofish_event hit = {.kind = GOFISH_EVENT_HIT, .seat = 0, .target = 1, .rank = TWO, .cards = 9};
    char text[GOFISH_MAX_TEXT];
    size_t count;
    OK(gofish_event_text(&hit, text, sizeof text, &count));
    CHECK(strcmp(text, "Player 1 asks Player 2 for twos and gets 2C 2S.") == 0);
    CHECK(count == strlen(text) + 1);
    CHECK(gofish_event_text(&hit, text, count - 1, &count) == GOFISH_ERROR_SHORT_BUFFER);
    CHECK(gofish_event_text(NULL, text, sizeof text, &count) == GOFISH_ERROR_NULL);
    hit.kind = (enum gofish_event_kind)99;
    CHECK(gofish_event_text(&hit, text, sizeof text, &count) == GOFISH_ERROR_RANGE);
}

int main(void)
{
    RUN(rules_come_from_a_preset_and_change_field_by_field);
    RUN(bad_rules_are_refused_with_the_reason);
    RUN(a_view_and_the_legal_asks_follow_the_game);
    RUN(events_hide_what_the_seat_did_not_see);
    RUN(an_illegal_ask_or_seat_changes_nothing);
    RUN(a_short_buffer_is_left_alone);
    RUN(null_gives_a_status_in_every_place);
    RUN(a_finished_game_has_a_result_and_takes_no_ask);
    RUN(a_clone_and_a_loaded_game_go_their_own_way);
    RUN(each_bot_plays_by_name_and_the_belief_follows_the_asks);
    RUN(playouts_rate_every_legal_ask);
    RUN(a_sample_shows_its_seat_the_same_game_and_hides_other_cards);
    RUN(typed_ranks_and_cards_are_read_as_the_classic_game_reads_them);
    RUN(cards_ranks_and_events_have_a_text);
    RUN(every_status_has_its_own_message);
    RUN(threads_play_the_same_games_as_one_thread);
    return finish();
}
