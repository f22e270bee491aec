/*
 * You and three bots, with hints and a saved game. The library does all of the game's work.
 *
 *     cc table.c $(pkg-config --cflags --libs gofish-api) -o table
 *     ./table [FILE]    resumes the game in FILE if there is one, and saves it there after each turn
 */
#define GOFISH_CHECK_STATUS
#include <gofish_api.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { YOU = 0, PLAYERS = 4 };

static const char *const names[PLAYERS] = {"Sam", "Ada", "Ben", "Cleo"};
static const char *const bots[PLAYERS] = {NULL, "forgetful", "memory", "expert"};

static void check(enum gofish_status status)
{
    if (status != GOFISH_OK) {
        fprintf(stderr, "table: %s\n", gofish_last_error());
        exit(EXIT_FAILURE);
    }
}

static struct gofish_game *resume_or_deal(const char *path, uint64_t seed)
{
    struct gofish_game *game;
    struct gofish_rules *rules;
    FILE *file = fopen(path, "rb");
    if (file != NULL) {
        uint8_t bytes[GOFISH_MAX_SAVE];
        size_t count = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        check(gofish_game_load(bytes, count, &game));
        /* A saved game brings its own rules, and we have names for four players only. */
        struct gofish_view view;
        check(gofish_game_view(game, YOU, &view));
        if (view.players != PLAYERS) {
            fprintf(stderr, "table: %s is a game of %d players, and this table has %d\n", path, view.players, PLAYERS);
            exit(EXIT_FAILURE);
        }
        return game;
    }
    check(gofish_rules_new("bicycle", PLAYERS, &rules));
    check(gofish_game_new(rules, seed, &game));
    gofish_rules_free(rules);
    return game;
}

static void save(const struct gofish_game *game, const char *path)
{
    uint8_t bytes[GOFISH_MAX_SAVE];
    size_t count;
    check(gofish_game_save(game, bytes, sizeof bytes, &count));
    FILE *file = fopen(path, "wb");
    if (file == NULL || fwrite(bytes, 1, count, file) != count || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

/* Prints the events after the first `told`, and returns how many there are by now. */
static size_t tell(const struct gofish_game *game, size_t told)
{
    char line[GOFISH_MAX_LINE];
    size_t count, length;
    check(gofish_game_events(game, YOU, told, NULL, 0, &count));
    struct gofish_event *events = malloc((count + 1) * sizeof *events);
    check(gofish_game_events(game, YOU, told, events, count + 1, &count));
    for (size_t i = 0; i < count; i++) {
        check(gofish_event_text_with_names(&events[i], names, PLAYERS, line, sizeof line, &length));
        if (events[i].kind != GOFISH_EVENT_DEALT && events[i].kind != GOFISH_EVENT_TURN)
            puts(line);
    }
    free(events);
    return told + count;
}

static void show_the_table(const struct gofish_game *game)
{
    struct gofish_view view;
    char hand[GOFISH_MAX_LINE];
    size_t length;
    check(gofish_game_view(game, YOU, &view));
    check(gofish_cards_text(view.hand, hand, sizeof hand, &length));
    printf("\n");
    for (int seat = 0; seat < PLAYERS; seat++)
        printf("  %d %-5s cards: %d, books: %d\n", seat, names[seat], view.hand_sizes[seat], view.book_counts[seat]);
    printf("  Pool: %d. Your hand, %s: %s\n", view.pool_size, names[YOU], hand);
}

/* Returns 0 if you quit. */
static int take_your_turn(struct gofish_game *game, uint64_t seed)
{
    char line[100];
    show_the_table(game);
    for (;;) {
        struct gofish_hint hint;
        int target, rank, length;
        printf("Type a seat and a rank (such as 2 K), hint or quit: ");
        fflush(stdout);
        if (fgets(line, sizeof line, stdin) == NULL || strncmp(line, "quit", 4) == 0)
            return 0;
        if (strncmp(line, "hint", 4) == 0) {
            check(gofish_game_hint(game, seed, &hint));
            printf("Try %d %s, which hits %d%% of the time. %s\n", hint.ask.target, gofish_rank_text(hint.ask.rank),
                   hint.percent, hint.reason);
        } else if (sscanf(line, "%1d%n", &target, &length) == 1) {
            if (gofish_rank_parse(line + length, &rank) == GOFISH_OK && gofish_game_ask(game, target, rank) == GOFISH_OK)
                return 1;
            printf("No: %s.\n", gofish_last_error());
        } else {
            printf("Start with the number of the seat that you ask.\n");
        }
    }
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "table.gofish";
    uint64_t seed = (uint64_t)time(NULL);
    struct gofish_game *game = resume_or_deal(path, seed);
    struct gofish_result result;
    struct gofish_ask ask;
    int mover;

    for (size_t told = tell(game, 0); gofish_game_turn(game, &mover) == GOFISH_OK; told = tell(game, told)) {
        save(game, path);
        if (mover != YOU) {
            check(gofish_game_bot_ask(game, bots[mover], seed, &ask));
            check(gofish_game_ask(game, ask.target, ask.rank));
        } else if (!take_your_turn(game, seed)) {
            printf("\nThe game is saved in %s.\n", path);
            gofish_game_free(game);
            return EXIT_SUCCESS;
        }
    }

    check(gofish_game_result(game, &result));
    for (int seat = 0; seat < PLAYERS; seat++)
        if (result.won[seat])
            printf("%s wins with %d books.\n", names[seat], result.book_counts[seat]);
    remove(path);
    gofish_game_free(game);
    return EXIT_SUCCESS;
}
