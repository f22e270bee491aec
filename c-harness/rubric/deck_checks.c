/* deck.h: 15 points. */
#include <ctype.h>

#include "rubric.h"

/* Where top_card starts in a full deck, and its step. */
static const int ck_layouts[][2] = {{0, 1}, {51, -1}, {52, -1}, {-1, 1}};

/* Without a working shuffle(), the deck is written directly, in each layout. */
int ck_ways(void)
{
    return ck_known.shuffle_works ? 1 : (int)CK_COUNT(ck_layouts);
}

static void ck_full_deck(void)
{
    if (ck_known.shuffle_works) {
        shuffle();
        return;
    }
    for (int i = 0; i < 52; i++)
        deck_instance.list[i] = ck_known.cards[i % 13][i / 13];
    deck_instance.top_card = ck_layouts[ck_way][0];
}

/* Takes cards off a full deck, without next_card() unless only it knows the place. */
static void ck_take(int count)
{
    int step = ck_known.step_known ? ck_known.step : deck_instance.top_card > 26 ? -1 : 1;
    deck_instance.top_card += step * count;
    while (step == 0 && count-- > 0)
        next_card();
}

static int ck_copies(const struct card *cards, int count, const char *name)
{
    int copies = 0;
    for (int i = 0; i < count; i++)
        copies += strcmp(ck_name(&cards[i]), name) == 0;
    return copies;
}

/* Ten is whichever rank is none of the other twelve. Whole cards are kept, for any extra fields. */
static void ck_learn_cards(void)
{
    static const char others[] = "23456789JQKA";
    int seen[13][4] = {{0}}, distinct = 0;
    shuffle();
    for (int i = 0; i < 52; i++) {
        const struct card *card = &deck_instance.list[i];
        int first = toupper(*(const unsigned char *)&card->rank);
        int letter = toupper(*(const unsigned char *)&card->suit);
        if (first == 0 || letter == 0 || strchr(CK_SUITS, letter) == NULL)
            continue;
        int rank = (int)(strchr(CK_RANKS, strchr(others, first) ? first : 'T') - CK_RANKS);
        int suit = (int)(strchr(CK_SUITS, letter) - CK_SUITS);
        distinct += seen[rank][suit]++ == 0;
        for (int other = 0; other < 4; other++) {
            if (other == suit || !seen[rank][other]) {
                ck_known.cards[rank][other] = *card;
                *(char *)&ck_known.cards[rank][other].suit += CK_SUITS[other] - letter;
            }
        }
    }
    ck_expect(distinct >= 26, "too few cards to learn from");
    ck_known.shuffle_works = 1;
}

static void ck_learn_step(void)
{
    ck_full_deck();
    int start = deck_instance.top_card;
    struct card first = *next_card();
    ck_known.step = deck_instance.top_card - start;
    ck_known.step_known = abs(ck_known.step) == 1 || (ck_known.step == 0 && ck_copies(next_card(), 1, ck_name(&first)) == 0);
}

static void ck_expect_whole_deck(void)
{
    for (int i = 0; i < 52; i++) {
        const char *name = ck_name(&ck_known.cards[i / 4][i % 4]);
        int copies = ck_copies(deck_instance.list, 52, name);
        ck_expect(copies == 1, "the deck has %d of %s", copies, name);
    }
}

static void ck_shuffle_makes_a_deck(void)
{
    ck_case("on a new deck: expected each of the 52 cards once, and a result of 0");
    int result = shuffle();
    ck_expect_whole_deck();
    ck_expect(result == 0, "it returned %d", result);
}

static void ck_shuffle_mixes(void)
{
    struct deck first;
    int ever_moved[52] = {0};
    ck_case("called 30 times: expected different orders, with a change in every place");
    shuffle();
    first = deck_instance;
    for (int round = 0; round < 30; round++) {
        shuffle();
        for (int i = 0; i < 52; i++)
            ever_moved[i] |= ck_copies(&deck_instance.list[i], 1, ck_name(&first.list[i])) == 0;
    }
    for (int i = 0; i < 52; i++)
        ck_expect(ever_moved[i], "list[%d] was always %s", i, ck_name(&first.list[i]));
}

static void ck_shuffle_resets(void)
{
    ck_case("again after 20 cards were drawn: expected a full deck");
    shuffle();
    int start = deck_instance.top_card;
    ck_take(20);
    shuffle();
    ck_expect(deck_instance.top_card == start, "top_card is %d, not %d as after the first", deck_instance.top_card, start);
    ck_expect_whole_deck();
    if (ck_known.step_known && ck_known.step == 0)
        ck_expect(deck_size() == 52, "%d cards are left", (int)deck_size());
}

static void ck_deal_gives_seven(void)
{
    ck_case("from a full deck: expected seven of its cards in the hand, and a result of 0");
    ck_full_deck();
    struct deck before = deck_instance;
    struct card dealt[52];
    int count = 0;
    ck_empty(&user);
    int result = deal_player_cards(&user);
    /* add_card() may have laid a book. */
    int booked = user.book[0] != ck_known.blank && user.book[0] != 0 && ck_length(&user) == 3;
    ck_expect(ck_length(&user) == 7 || booked, "the hand holds %s", ck_hand(&user));
    for (struct hand *node = user.card_list; node != NULL; node = node->next) {
        const char *name = ck_name(&node->top);
        dealt[count++] = node->top;
        ck_expect(ck_copies(dealt, count, name) <= ck_copies(before.list, 52, name), "the hand holds %s", ck_hand(&user));
    }
    ck_expect(result == 0, "it returned %d", result);
}

static void ck_deal_uses_seven(void)
{
    ck_case("to both players: expected the deck to shrink by seven each time");
    ck_full_deck();
    for (int round = 0; round < 2; round++) {
        struct player *player = round == 0 ? &user : &computer;
        int hidden = ck_known.step_known && ck_known.step == 0;
        int before = hidden ? (int)deck_size() : deck_instance.top_card;
        ck_empty(player);
        deal_player_cards(player);
        int used = abs(before - (hidden ? (int)deck_size() : deck_instance.top_card));
        ck_expect(used == 7, "it used %d cards", used);
    }
}

static void ck_next_card_walks(int count)
{
    struct card drawn[52];
    ck_case("called %d times on a full deck: expected a new card of the deck each time", count);
    ck_full_deck();
    struct deck before = deck_instance;
    for (int i = 0; i < count; i++) {
        struct card *card = next_card();
        ck_expect(card != NULL, "call %d returned NULL", i + 1);
        drawn[i] = *card;
        const char *name = ck_name(card);
        ck_expect(ck_copies(drawn, i + 1, name) <= ck_copies(before.list, 52, name),
                  strcmp(name, "??") == 0 ? "call %d gave no card of the deck" : "call %d gave %s again", i + 1, name);
    }
}

static void ck_next_card_advances(void)
{
    ck_next_card_walks(2);
}

static void ck_next_card_gives_all(void)
{
    ck_next_card_walks(52);
}

static void ck_size_of_full(void)
{
    ck_case("of a full deck: expected 52");
    ck_full_deck();
    ck_expect(deck_size() == 52, "it returned %d", (int)deck_size());
}

static void ck_size_follows(void)
{
    ck_full_deck();
    int start = deck_instance.top_card;
    for (int taken = 1; taken <= 52; taken++) {
        ck_case("with %d drawn: expected %d", taken, 52 - taken);
        /* A sound next_card() is used, since it may also update a count of the solution's own. */
        if (ck_known.step_known)
            next_card();
        else
            deck_instance.top_card += start > 26 ? -1 : 1;
        ck_expect((int)deck_size() == 52 - taken, "it returned %d", (int)deck_size());
    }
}

static void ck_next_card_stops(void)
{
    ck_case("on an empty deck: expected NULL");
    ck_full_deck();
    ck_take(52);
    ck_expect(next_card() == NULL, "it returned a pointer");
}

static void ck_deal_refuses(void)
{
    ck_case("with six cards left: expected an error");
    ck_full_deck();
    ck_take(46);
    ck_empty(&user);
    ck_expect(deal_player_cards(&user) != 0, "it returned 0");
    ck_case("with NULL: expected an error");
    ck_full_deck();
    ck_expect(deal_player_cards(NULL) != 0, "it returned 0");
}

const struct ck_check ck_lessons[] = {{"", 0, ck_learn_cards}, {"", 0, ck_learn_step}, {NULL, 0, NULL}};

const struct ck_check ck_checks[] = {
    {"shuffle", 3, ck_shuffle_makes_a_deck},
    {"shuffle", 2, ck_shuffle_mixes},
    {"shuffle", 1, ck_shuffle_resets},
    {"deal_player_cards", 2, ck_deal_gives_seven},
    {"deal_player_cards", 2, ck_deal_uses_seven},
    {"deal_player_cards", 0, ck_deal_refuses},
    {"next_card", 2, ck_next_card_advances},
    {"next_card", 1, ck_next_card_gives_all},
    {"next_card", 0, ck_next_card_stops},
    {"deck_size", 1, ck_size_of_full},
    {"deck_size", 1, ck_size_follows},
    {NULL, 0, NULL},
};
