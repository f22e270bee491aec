#include <string.h>

#include "check.h"

static void add_card_appends_a_copy_and_polices_nothing(void)
{
    struct card card = card_named("5C");
    give(&user, "9D");
    for (int i = 0; i < 4; i++)
        CHECK(add_card(&user, &card) == 0);
    card.suit = 'S';
    CHECK_HAND(&user, "9D 5C 5C 5C 5C");
    CHECK(user.book[0] == 0);
    CHECK(check_add_book(&user) == '5');
}

static void every_spelling_of_a_card_is_stored_one_way(void)
{
    struct card cards[] = {{'C', {'T', 0}}, {'D', {'1', '0'}}, {'H', {'1', 0}},
                           {'s', {'t', 0}}, {'h', {'q', 'x'}}};
    for (size_t i = 0; i < sizeof cards / sizeof *cards; i++)
        CHECK(add_card(&user, &cards[i]) == 0);
    CHECK_HAND(&user, "TC TD TH TS QH");
    for (struct hand *node = user.card_list; node != NULL; node = node->next)
        CHECK(node->top.rank[1] == 0);
}

static void tens_that_the_caller_built_match_every_spelling(void)
{
    struct card ten = {'D', {'1', '0'}};
    give(&user, "1C TD tH 1S");
    user.card_list->top.rank[1] = '0';
    CHECK(search(&user, 'T') == 1 && search(&user, 't') == 1 && search(&user, '1') == 1);
    CHECK(computer_play(&user) == 'T');
    CHECK(remove_card(&user, &ten) == 0 && add_card(&user, &ten) == 0);
    CHECK(transfer_cards(&user, &computer, '1') == 4);
    CHECK(check_add_book(&computer) == 'T' && computer.book[0] == 'T');
}

static void invalid_cards_and_ranks_are_refused(void)
{
    struct card cards[] = {{'X', {'5', 0}}, {'C', {'Z', 0}}, {'C', {'1', '1'}},
                           {'C', {'0', 0}}, {0, {0, 0}},     {(char)0xE2, {(char)0xFF, 0}}};
    give(&user, "5C TC");
    for (size_t i = 0; i < sizeof cards / sizeof *cards; i++)
        CHECK(add_card(&user, &cards[i]) != 0 && remove_card(&user, &cards[i]) != 0);
    CHECK(search(&user, 'Z') == 0 && search(&user, 0) == 0);
    CHECK(transfer_cards(&user, &computer, 'Z') < 0);
    CHECK_HAND(&user, "5C TC");
}

static void remove_card_matches_by_value_anywhere(void)
{
    struct card middle = card_named("5D"), last = card_named("9C"), first = card_named("5C");
    give(&user, "5C 5D 5C 9C");
    CHECK(remove_card(&user, &middle) == 0);
    CHECK_HAND(&user, "5C 5C 9C");
    CHECK(remove_card(&user, &last) == 0 && remove_card(&user, &first) == 0);
    CHECK_HAND(&user, "5C");
}

static void remove_card_takes_a_pointer_into_the_node_it_frees(void)
{
    give(&user, "5C 9D");
    CHECK(remove_card(&user, &user.card_list->top) == 0);
    CHECK(remove_card(&user, &user.card_list->top) == 0);
    CHECK_HAND(&user, "");
}

static void removing_an_absent_card_fails(void)
{
    struct card absent = card_named("5S");
    CHECK(remove_card(&user, &absent) != 0);
    give(&user, "5C 9S");
    CHECK(remove_card(&user, &absent) != 0);
    CHECK_HAND(&user, "5C 9S");
}

static void four_of_a_rank_are_booked_and_three_are_not(void)
{
    CHECK(check_add_book(&user) == 0);
    give(&user, "5C 5D 5H 5S 9C");
    CHECK(check_add_book(&user) == '5');
    CHECK_HAND(&user, "9C");
    give(&user, "9D 9H");
    CHECK(check_add_book(&user) == 0);
    CHECK(memcmp(user.book, "5\0\0\0\0\0", 7) == 0);
}

static void one_call_lays_one_book_of_four_nodes(void)
{
    give(&user, "KC 2C KD 2D KH 2H KS 2S 2C");
    CHECK(check_add_book(&user) == '2');
    CHECK_HAND(&user, "KC KD KH KS 2C");
    CHECK(check_add_book(&user) == 'K');
    CHECK_TEXT(user.book, "2K");
}

static void the_seventh_book_ends_the_game_and_an_eighth_is_refused(void)
{
    memcpy(user.book, "234567", 6);
    CHECK(game_over(&user) == 0);
    give(&user, "8C 8D 8H 8S 9C 9D 9H 9S");
    CHECK(check_add_book(&user) == '8');
    CHECK(game_over(&user) == 1 && game_over(&computer) == 0);
    CHECK(check_add_book(&user) == 0);
    CHECK(memcmp(user.book, "2345678", 7) == 0);
    CHECK_HAND(&user, "9C 9D 9H 9S");
}

static void search_finds_ranks_and_not_suits(void)
{
    CHECK(search(&user, '5') == 0);
    give(&user, "5C 9D QH");
    CHECK(search(&user, '5') == 1 && search(&user, 'Q') == 1 && search(&user, 'q') == 1);
    CHECK(search(&user, '6') == 0 && search(&user, 'C') == 0);
}

static void transfer_moves_every_card_of_the_rank_in_order(void)
{
    give(&user, "5C 9C 5D 5H");
    give(&computer, "5S 2D");
    CHECK(transfer_cards(&user, &computer, '5') == 3);
    CHECK(transfer_cards(&user, &computer, '5') == 0);
    CHECK_HAND(&user, "9C");
    CHECK_HAND(&computer, "5S 2D 5C 5D 5H");
    CHECK(computer.book[0] == 0);
}

static void transfer_to_oneself_or_ones_copy_is_refused(void)
{
    give(&user, "5C 9C");
    struct player copy = user;
    CHECK(transfer_cards(&user, &user, '5') < 0);
    CHECK(transfer_cards(&user, &copy, '5') < 0);
    CHECK_HAND(&user, "5C 9C");
}

static void reset_empties_any_player_and_can_be_repeated(void)
{
    struct player local = {0};
    give(&local, "5C ZZ 9C");
    memcpy(local.book, "234678T", 7);
    CHECK(reset_player(&local) == 0 && reset_player(&local) == 0);
    CHECK_HAND(&local, "");
    CHECK(memcmp(local.book, "\0\0\0\0\0\0", 7) == 0);
}

static void the_list_is_the_truth_when_hand_size_is_stale(void)
{
    struct card card = card_named("5S");
    give(&user, "5C 5D 5H 9C");
    user.hand_size = 0;
    CHECK(search(&user, '9') == 1 && computer_play(&user) != 0);
    CHECK(add_card(&user, &card) == 0);
    CHECK_HAND(&user, "5C 5D 5H 9C 5S");
    user.hand_size = computer.hand_size = 1000;
    CHECK(computer_play(&computer) == 0);
    CHECK(transfer_cards(&user, &computer, '9') == 1);
    CHECK_HAND(&computer, "9C");
    CHECK_HAND(&user, "5C 5D 5H 5S");
}

static void computer_play_is_uniform_over_distinct_ranks(void)
{
    int fives = 0, nines = 0;
    CHECK(computer_play(&computer) == 0);
    give(&computer, "5C 5D 5H 9C");
    srand(1);
    for (int i = 0; i < 2000; i++) {
        char rank = computer_play(&computer);
        fives += rank == '5';
        nines += rank == '9';
    }
    CHECK(fives + nines == 2000 && fives > 900 && nines > 900);
    CHECK_HAND(&computer, "5C 5D 5H 9C");
}

static void check_unusable(struct player *player)
{
    struct card card = card_named("5C");
    give(&computer, "5S");
    CHECK(add_card(player, &card) != 0 && remove_card(player, &card) != 0);
    CHECK(check_add_book(player) == 0 && search(player, '5') == 0 && game_over(player) == 0);
    CHECK(transfer_cards(player, &computer, '5') < 0 && transfer_cards(&computer, player, '5') < 0);
    CHECK(computer_play(player) == 0 && user_play(player) == 0 && reset_player(player) != 0);
    CHECK_HAND(&computer, "5S");
}

static void null_is_refused_everywhere(void)
{
    check_unusable(NULL);
    CHECK(add_card(&user, NULL) != 0 && remove_card(&computer, NULL) != 0);
}

static void a_cycle_is_refused_everywhere(void)
{
    give(&user, "5C 5D");
    user.card_list->next->next = user.card_list;
    check_unusable(&user);
    user.card_list->next->next = NULL;
    CHECK_HAND(&user, "5C 5D");
}

static void a_hand_stops_at_52_nodes(void)
{
    struct card card = card_named("5C");
    for (int i = 0; i < 52; i++)
        CHECK(add_card(&user, &card) == 0);
    CHECK(add_card(&user, &card) != 0);
    give(&computer, "9C");
    CHECK(transfer_cards(&computer, &user, '9') < 0);
    CHECK(reset_player(&computer) == 0 && user.hand_size == 52);
    give(&user, "5C");
    check_unusable(&user);
}

int main(void)
{
    RUN(add_card_appends_a_copy_and_polices_nothing);
    RUN(every_spelling_of_a_card_is_stored_one_way);
    RUN(tens_that_the_caller_built_match_every_spelling);
    RUN(invalid_cards_and_ranks_are_refused);
    RUN(remove_card_matches_by_value_anywhere);
    RUN(remove_card_takes_a_pointer_into_the_node_it_frees);
    RUN(removing_an_absent_card_fails);
    RUN(four_of_a_rank_are_booked_and_three_are_not);
    RUN(one_call_lays_one_book_of_four_nodes);
    RUN(the_seventh_book_ends_the_game_and_an_eighth_is_refused);
    RUN(search_finds_ranks_and_not_suits);
    RUN(transfer_moves_every_card_of_the_rank_in_order);
    RUN(transfer_to_oneself_or_ones_copy_is_refused);
    RUN(reset_empties_any_player_and_can_be_repeated);
    RUN(the_list_is_the_truth_when_hand_size_is_stale);
    RUN(computer_play_is_uniform_over_distinct_ranks);
    RUN(null_is_refused_everywhere);
    RUN(a_cycle_is_refused_everywhere);
    RUN(a_hand_stops_at_52_nodes);
    return finish();
}
