#include <limits.h>
#include <string.h>

#include "check.h"

static void stack(int first, const char *names)
{
    deck_instance.top_card = first;
    for (size_t i = 0; i < strlen(names); i += 3)
        deck_instance.list[first++] = card_named(names + i);
}

static void globals_start_as_zeros(void)
{
    static const struct deck no_deck;
    static const struct player nobody;
    CHECK(memcmp(&deck_instance, &no_deck, sizeof no_deck) == 0);
    CHECK(memcmp(&user, &nobody, sizeof nobody) == 0);
    CHECK(memcmp(&computer, &nobody, sizeof nobody) == 0);
}

static void an_all_zero_deck_is_empty(void)
{
    CHECK(deck_size() == 0);
    CHECK(next_card() == NULL);
    CHECK(deal_player_cards(&user) != 0);
    CHECK(deck_instance.top_card == 0);
}

static void every_shuffle_gives_each_card_once(void)
{
    for (int round = 0; round < 3; round++) {
        CHECK(shuffle() == 0);
        CHECK(deck_instance.top_card == 0 && deck_size() == 52);
        for (const char *rank = "23456789TJQKA"; *rank; rank++) {
            for (const char *suit = "CDHS"; *suit; suit++) {
                struct card wanted = {*suit, {*rank, 0}};
                int copies = 0;
                for (int i = 0; i < 52; i++)
                    copies += memcmp(&deck_instance.list[i], &wanted, sizeof wanted) == 0;
                CHECK(copies == 1);
            }
        }
        CHECK(deal_player_cards(&user) == 0);
    }
}

static void the_callers_seed_decides_the_order(void)
{
    srand(1);
    shuffle();
    struct deck first = deck_instance;
    shuffle();
    CHECK(memcmp(&first, &deck_instance, sizeof first) != 0);
    srand(2);
    shuffle();
    CHECK(memcmp(&first, &deck_instance, sizeof first) != 0);
    srand(1);
    shuffle();
    CHECK(memcmp(&first, &deck_instance, sizeof first) == 0);
}

static void next_card_walks_the_list_and_stops_after_52(void)
{
    shuffle();
    for (int i = 0; i < 52; i++) {
        CHECK(next_card() == &deck_instance.list[i]);
        CHECK(deck_instance.top_card == i + 1);
        CHECK(deck_size() == (size_t)(51 - i));
    }
    CHECK(next_card() == NULL);
    CHECK(deck_instance.top_card == 52 && deck_size() == 0);
}

static void top_card_out_of_range_is_an_empty_deck(void)
{
    const int places[] = {-1, 52, 53, INT_MAX, INT_MIN};
    shuffle();
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        deck_instance.top_card = places[i];
        CHECK(next_card() == NULL);
        CHECK(deck_size() == 0);
        CHECK(deal_player_cards(&user) != 0);
        CHECK(deck_instance.top_card == places[i]);
    }
}

static void a_deal_appends_the_top_seven_and_lays_no_book(void)
{
    give(&user, "AS");
    stack(45, "5C 5D 5H 5S 1c 9D kh");
    CHECK(deal_player_cards(&user) == 0);
    CHECK_HAND(&user, "AS 5C 5D 5H 5S TC 9D KH");
    CHECK(user.book[0] == 0 && deck_size() == 0);
}

static void a_deal_uses_exactly_seven_cards(void)
{
    shuffle();
    CHECK(deal_player_cards(&user) == 0 && deal_player_cards(&computer) == 0);
    CHECK(user.hand_size == 7 && computer.hand_size == 7 && deck_size() == 38);
    CHECK(memcmp(&computer.card_list->top, &deck_instance.list[7], sizeof(struct card)) == 0);
}

static void a_deal_that_cannot_finish_changes_nothing(void)
{
    stack(46, "2C 3C 4C 5C 6C 7C");
    CHECK(deal_player_cards(&user) != 0);
    CHECK(deck_size() == 6);
    stack(0, "2C 3C 4C ZZ 6C 7C 8C");
    CHECK(deal_player_cards(&user) != 0);
    CHECK(deck_size() == 3);
    CHECK_HAND(&user, "");

    shuffle();
    CHECK(deal_player_cards(NULL) != 0);
    for (int i = 0; i < 46; i++)
        give(&user, "2C");
    CHECK(deal_player_cards(&user) != 0);
    CHECK(user.hand_size == 46 && deck_size() == 52);
}

int main(void)
{
    RUN(globals_start_as_zeros);
    RUN(an_all_zero_deck_is_empty);
    RUN(every_shuffle_gives_each_card_once);
    RUN(the_callers_seed_decides_the_order);
    RUN(next_card_walks_the_list_and_stops_after_52);
    RUN(top_card_out_of_range_is_an_empty_deck);
    RUN(a_deal_appends_the_top_seven_and_lays_no_book);
    RUN(a_deal_uses_exactly_seven_cards);
    RUN(a_deal_that_cannot_finish_changes_nothing);
    return finish();
}
