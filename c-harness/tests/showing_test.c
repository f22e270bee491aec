/* What a front end shows: errors, an onlooker's game, names, cards, hints and lists. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "check.h"

#define OK(call) CHECK((call) == GOFISH_OK)
#define FAILS(call, status, sentence) (CHECK((call) == GOFISH_ERROR_##status), CHECK_TEXT(gofish_last_error(), sentence))

/* Hands of 2C 2D 3C, 2H 2S 4C and 3D 3H 3S; then 5C on top of the pool. */
static struct gofish_game *scene(void)
{
    const uint8_t cards[] = {0, 1, 4, 2, 3, 8, 5, 6, 7, 12};
    struct gofish_rules *rules;
    struct gofish_game *game;
    OK(gofish_rules_new("classic", 3, &rules));
    OK(gofish_rules_set(rules, GOFISH_RULE_HAND_SIZE, 3));
    OK(gofish_game_new_stacked(rules, 1, cards, sizeof cards, &game));
    gofish_rules_free(rules);
    return game;
}

static void an_error_about_rules_names_the_argument_its_value_and_what_is_allowed(void)
{
    const uint8_t twice[] = {7, 9, 7}, no_card[] = {7, 52};
    struct gofish_rules *rules;
    struct gofish_game *game;
    FAILS(gofish_rules_new("classic", 7, &rules), RANGE, "players is 7, but must be from 2 to 6");
    FAILS(gofish_rules_new("po\033ker\n", 2, &rules), UNKNOWN_PRESET,
          "preset is \"po\\u{1b}ker\", but the presets are classic, bicycle, pagat and pairs");
    FAILS(gofish_rules_new("classic", 2, NULL), NULL, "rules is NULL, but must point to something");
    OK(gofish_rules_new("classic", 4, &rules));
    FAILS(gofish_rules_set(rules, GOFISH_RULE_BOOK_SIZE, 3), RANGE,
          "the value of GOFISH_RULE_BOOK_SIZE is 3, but must be 2 or 4");
    FAILS(gofish_rules_set(rules, 99, 1), RANGE, "rule is 99, but must be a GOFISH_RULE_*, from 0 to 8");
    FAILS(gofish_game_new_stacked(rules, 1, twice, 3, &game), DUPLICATE_CARD,
          "cards[2] is 7 (3S), but that card is already in the list");
    FAILS(gofish_game_new_stacked(rules, 1, no_card, 2, &game), RANGE, "cards[1] is 52, but must be from 0 to 51");
    OK(gofish_rules_set(rules, GOFISH_RULE_HAND_SIZE, 14));
    FAILS(gofish_game_new(rules, 1, &game), DEAL_TOO_LARGE, "4 hands of 14 need more than the deck's 52 cards");
    gofish_rules_free(rules);
}

static void so_does_an_error_about_a_game(void)
{
    struct gofish_game *game = scene();
    struct gofish_view view;
    struct gofish_shares shares;
    uint8_t bytes[10];
    size_t count;
    FAILS(gofish_game_view(game, 3, &view), RANGE, "seat is 3, but must be from 0 to 2 in a game of 3 players");
    FAILS(gofish_game_ask(game, 1, 13), RANGE, "rank is 13, but must be from 0 (two) to 12 (ace)");
    FAILS(gofish_game_ask(game, 0, 0), OWN_SEAT, "target is 0, but that is the mover's own seat");
    FAILS(gofish_game_ask(game, 1, 12), RANK_NOT_HELD, "the mover holds no aces (rank 12), and may ask only for a rank that it holds");
    FAILS(gofish_game_playouts_by(game, "expert", 1, 1, &shares), RANGE,
          "bot is \"expert\", but must be \"random\" or \"memory\": the others are too slow for playouts");
    FAILS(gofish_game_playouts(game, 0, 1, &shares), RANGE, "games is 0, but must be from 1 to 1000000");
    FAILS(gofish_game_events(game, 0, 11, NULL, 0, &count), RANGE,
          "skip is 11, but must be at most 10, the number of events so far");
    FAILS(gofish_game_save(game, bytes, sizeof bytes, &count), SHORT_BUFFER,
          "capacity is 10, but the array `bytes` needs room for 75");
    CHECK(gofish_card_text(52) == NULL);
    CHECK_TEXT(gofish_last_error(), "card is 52, but must be from 0 to 51");
    gofish_game_free(game);
}

static void *fail_elsewhere(void *was_empty)
{
    int rank;
    *(bool *)was_empty = *gofish_last_error() == 0 && gofish_rank_parse("zero", &rank) != GOFISH_OK;
    return NULL;
}

static void neither_a_success_nor_another_thread_changes_the_last_error(void)
{
    const struct gofish_event ended = {GOFISH_EVENT_ENDED, -1, -1, -1, 0, 0, 0};
    char text[GOFISH_MAX_TEXT];
    size_t count;
    pthread_t thread;
    bool was_empty = false;
    CHECK(gofish_rank_text(-1) == NULL);
    OK(gofish_event_text(&ended, text, sizeof text, &count));
    CHECK(pthread_create(&thread, NULL, fail_elsewhere, &was_empty) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(was_empty);
    CHECK_TEXT(gofish_last_error(), "rank is -1, but must be from 0 to 12");
}

static void the_longest_text_leaves_room_for_what_is_allowed(void)
{
    char text[4001] = "";
    int card;
    for (int i = 0; i < 1000; i++)
        strcat(text, "\xf4\x8f\xbf\xbf");
    CHECK(gofish_card_parse(text, &card) == GOFISH_ERROR_UNKNOWN_CARD);
    CHECK(strstr(gofish_last_error(), "such as 10H") != NULL);
}

static void an_onlooker_sees_all_but_the_hands(void)
{
    struct gofish_game *game = scene();
    struct gofish_view view;
    struct gofish_event events[20];
    size_t count;
    OK(gofish_game_ask(game, 1, 0));
    OK(gofish_game_ask(game, 1, 1));
    OK(gofish_game_onlooker_view(game, &view));
    CHECK(view.seat == -1 && view.hand == 0 && view.rank_counts[1] == 0 && view.rank_counts[3] == 0);
    CHECK(view.turn == 1 && view.hand_sizes[0] == 2 && view.books[0] == 0xF && view.pool_size == 42);
    OK(gofish_game_onlooker_events(game, 0, events, 20, &count));
    CHECK(count == 16);
    for (size_t i = 0; i < count; i++) {
        bool is_public = events[i].kind == GOFISH_EVENT_HIT || events[i].kind == GOFISH_EVENT_BOOKED;
        CHECK((events[i].cards != 0) == is_public);
    }
    gofish_game_free(game);
}

static void events_take_the_players_names_and_cards_have_a_text(void)
{
    const struct gofish_event hit = {GOFISH_EVENT_HIT, 0, 2, 8, 3, 0, (uint64_t)7 << 32};
    char text[GOFISH_MAX_LINE], longest[GOFISH_MAX_NAME + 2] = "";
    const char *names[] = {" Zo\xc3\xab\033\r\n", "unused", NULL};
    size_t count;
    OK(gofish_event_text_with_names(&hit, names, 3, text, sizeof text, &count));
    CHECK_TEXT(text, "Zo\xc3\xab asks Player 3 for tens and gets 10C 10D 10H.");
    memset(longest, 'x', GOFISH_MAX_NAME);
    names[0] = names[2] = longest;
    OK(gofish_event_text_with_names(&hit, names, 3, text, sizeof text, &count));
    strcat(longest, "x");
    FAILS(gofish_event_text_with_names(&hit, names, 3, text, sizeof text, &count), RANGE,
          "names[0] is \"xxxxxxxxxxxxxx\"..., but must be UTF-8 of at most 64 bytes");

    OK(gofish_cards_text(hit.cards | 1, text, sizeof text, &count));
    CHECK_TEXT(text, "2C 10C 10D 10H");
    OK(gofish_cards_text(0, text, sizeof text, &count));
    CHECK(count == 1 && text[0] == 0);
    OK(gofish_cards_text(((uint64_t)1 << 52) - 1, text, sizeof text, &count));
    CHECK(gofish_cards_text((uint64_t)1 << 52, text, sizeof text, &count) == GOFISH_ERROR_RANGE);
}

static void a_hint_is_the_experts_ask_with_odds_for_every_ask(void)
{
    struct gofish_game *game = scene();
    struct gofish_hint hint;
    struct gofish_ask ask, legal[GOFISH_MAX_ASKS];
    struct gofish_belief belief;
    size_t count;
    int mover;
    while (gofish_game_turn(game, &mover) == GOFISH_OK) {
        OK(gofish_game_hint(game, 5, &hint));
        OK(gofish_game_bot_ask(game, "expert", 5, &ask));
        OK(gofish_game_legal_asks(game, legal, GOFISH_MAX_ASKS, &count));
        OK(gofish_game_belief(game, mover, &belief));
        CHECK(hint.ask.target == ask.target && hint.ask.rank == ask.rank);
        CHECK(hint.count == count && memcmp(hint.asks, legal, count * sizeof *legal) == 0);
        CHECK(hint.reason[strlen(hint.reason) - 1] == '.');
        for (size_t i = 0; i < count; i++) {
            double gap = hint.percents[i] - 100 * belief.chance[legal[i].target][legal[i].rank];
            CHECK(-1 <= gap && gap <= 1);
            CHECK(memcmp(&legal[i], &ask, sizeof ask) != 0 || hint.percents[i] == hint.percent);
        }
        OK(gofish_game_ask(game, ask.target, ask.rank));
    }
    CHECK(gofish_game_hint(game, 5, &hint) == GOFISH_ERROR_GAME_OVER);
    gofish_game_free(game);
}

static void the_bots_the_presets_and_the_version_can_be_listed(void)
{
    char text[100] = "";
    for (int i = 0; gofish_bot_name(i) != NULL; i++)
        strcat(strcat(text, gofish_bot_name(i)), " ");
    for (int i = 0; gofish_preset_name(i) != NULL; i++)
        strcat(strcat(text, gofish_preset_name(i)), " ");
    CHECK_TEXT(text, "random forgetful memory expert classic bicycle pagat pairs ");
    sprintf(text, "%d.%d.%d", GOFISH_VERSION_MAJOR, GOFISH_VERSION_MINOR, GOFISH_VERSION_PATCH);
    CHECK_TEXT(text, GOFISH_VERSION);
    CHECK_TEXT(text, gofish_version());
}

int main(void)
{
    RUN(an_error_about_rules_names_the_argument_its_value_and_what_is_allowed);
    RUN(so_does_an_error_about_a_game);
    RUN(neither_a_success_nor_another_thread_changes_the_last_error);
    RUN(the_longest_text_leaves_room_for_what_is_allowed);
    RUN(an_onlooker_sees_all_but_the_hands);
    RUN(events_take_the_players_names_and_cards_have_a_text);
    RUN(a_hint_is_the_experts_ask_with_odds_for_every_ask);
    RUN(the_bots_the_presets_and_the_version_can_be_listed);
    return finish();
}
