/* player.h: 35 points. */
#include <stdint.h>
#include <unistd.h>

#include "rubric.h"

/* What may stand for ten where a rank is one char. */
#define CK_TENS {ck_rank('T'), 'T', '1', 'X', '0', 't', 'x', 10, ':'}

/* Extra fields, such as a tail or a count of books, may need the solution's own functions to fill them. */
int ck_ways(void)
{
    struct ck_plain_hand { struct card top; void *next; };
    struct ck_plain_player { void *card_list; char book[7]; size_t hand_size; };
    int plain = sizeof(struct hand) == sizeof(struct ck_plain_hand) && sizeof(struct player) == sizeof(struct ck_plain_player)
                && sizeof user.hand_size == sizeof(size_t);
    return plain ? 1 : 2;
}

static void ck_give(struct player *player, const char *names)
{
    for (size_t i = 0; i < strlen(names); i += 3) {
        struct card card = ck_card(names + i);
        if (ck_way == 0)
            ck_append(player, card);
        else
            add_card(player, &card);
    }
}

static void ck_hold(struct player *player, const char *names)
{
    ck_empty(player);
    ck_give(player, names);
}

static int ck_books(const struct player *player)
{
    int count = 0;
    for (size_t i = 0; i < 7 && i < sizeof player->book; i++)
        count += player->book[i] != 0 && player->book[i] != ck_known.blank;
    return count;
}

static void ck_give_books(struct player *player, int count)
{
    for (int i = 0; i < count; i++) {
        char names[12];
        sprintf(names, "%cC %cD %cH %cS", CK_RANKS[i], CK_RANKS[i], CK_RANKS[i], CK_RANKS[i]);
        if (ck_way == 0) {
            player->book[i] = ck_rank(CK_RANKS[i]);
        } else {
            ck_give(player, names);
            check_add_book(player);
        }
    }
}

static void ck_expect_size(const struct player *player, int size)
{
    ck_expect((int)player->hand_size == size, "hand_size is %d", (int)player->hand_size);
}

static void ck_expect_rank(char actual, char expected)
{
    ck_expect(actual == expected, actual >= ' ' && actual <= '~' ? "it returned '%c'" : "it returned %d", actual);
}

/* The blank is what reset_player() writes, unless check_add_book() only works with another. */
static void ck_learn_blank_from_reset(void)
{
    ck_empty(&user);
    reset_player(&user);
    ck_known.blank = user.book[0];
}

static void ck_learn_blank_from_booking(void)
{
    const char blanks[] = {ck_known.blank, 0, '0', ' '};
    for (size_t i = 0; i < sizeof blanks; i++) {
        ck_known.blank = blanks[i];
        ck_hold(&user, "5C 5D 5H 5S");
        check_add_book(&user);
        if (user.book[0] == ck_rank('5'))
            return;
    }
    ck_known.blank = blanks[0];
}

/* ---- add_card ---- */

static void ck_add(const char *held, const char *name, const char *after)
{
    struct card card = ck_card(name);
    ck_case("%s to %s: expected a copy in the hand, and a result of 0", name, *held ? held : "an empty hand");
    ck_hold(&user, held);
    int result = add_card(&user, &card);
    card = ck_card("AS");
    ck_expect_hand(&user, after);
    ck_expect(result == 0, "it returned %d", result);
}

static void ck_add_to_empty(void)
{
    ck_add("", "5C", "5C");
    ck_add("", "TD", "TD");
}

static void ck_add_to_others(void)
{
    ck_add("9D", "5C", "5C 9D");
    ck_add("2H 5D KS", "5C", "2H 5C 5D KS");
}

static void ck_add_counts(void)
{
    struct card card = ck_card("5C");
    ck_case("5C to 9D: expected hand_size 2");
    ck_hold(&user, "9D");
    add_card(&user, &card);
    ck_expect_size(&user, 2);
}

/* ---- remove_card ---- */

static void ck_remove(const char *held, const char *name, const char *after, int by_copy)
{
    struct card copy = ck_card(name), *card = &copy;
    ck_case("%s from %s, given %s: expected %s left, and a result of 0", name, held,
            by_copy ? "an equal copy" : "the card in the hand", after);
    ck_hold(&user, held);
    for (struct hand *node = user.card_list; node != NULL && !by_copy; node = node->next)
        if (strcmp(ck_name(&node->top), name) == 0)
            card = &node->top;
    int result = remove_card(&user, card);
    ck_expect_hand(&user, after);
    ck_expect(result == 0, "it returned %d", result);
}

static void ck_remove_anywhere(void)
{
    ck_remove("5C", "5C", "no cards", 0);
    ck_remove("5C 9D", "5C", "9D", 0);
    ck_remove("5C 9D", "9D", "5C", 0);
    ck_remove("5C 9D KH", "9D", "5C KH", 0);
}

static void ck_remove_by_value(void)
{
    ck_remove("5C", "5C", "no cards", 1);
    ck_remove("5C 5D 5H", "5D", "5C 5H", 1);
    ck_remove("5C TC KC", "TC", "5C KC", 1);
}

static void ck_remove_absent(void)
{
    struct card card = ck_card("KS");
    ck_case("KS from 5C 9D: expected an error and no change");
    ck_hold(&user, "5C 9D");
    ck_expect(remove_card(&user, &card) != 0, "it returned 0");
    ck_expect_hand(&user, "5C 9D");
    ck_expect_size(&user, 2);
    ck_case("KS from an empty hand: expected an error");
    ck_hold(&user, "");
    ck_expect(remove_card(&user, &card) != 0, "it returned 0");
}

static void ck_remove_counts(void)
{
    for (int second = 0; second < 2; second++) {
        ck_case("the %s of 5C 9D: expected hand_size 1", second ? "second" : "first");
        ck_hold(&user, "5C 9D");
        remove_card(&user, second ? &user.card_list->next->top : &user.card_list->top);
        ck_expect_size(&user, 1);
    }
}

/* ---- check_add_book ---- */

static void ck_book(const char *held, char rank, const char *after, int earlier_books)
{
    ck_case("on %s, with %d books before: expected rank %c returned and in book, and %s left", held, earlier_books, rank, after);
    ck_empty(&user);
    ck_give_books(&user, earlier_books);
    ck_give(&user, held);
    int laid_by_add_card = ck_books(&user) > earlier_books;
    char result = check_add_book(&user);
    ck_expect_hand(&user, after);
    ck_expect_size(&user, ck_length(&user));
    if (rank == 'T') {
        ck_expect(laid_by_add_card || result != 0, "it returned 0");
        ck_expect(ck_books(&user) > 0 || ck_rank('T') == ck_known.blank, "book is empty");
        return;
    }
    ck_expect(memchr(user.book, ck_rank(rank), 7) != NULL && ck_books(&user) == earlier_books + 1,
              "book holds \"%.7s\"", user.book);
    if (!laid_by_add_card)
        ck_expect_rank(result, ck_rank(rank));
}

static void ck_book_alone(void)
{
    ck_book("5C 5D 5H 5S", '5', "no cards", 0);
}

static void ck_book_among_others(void)
{
    ck_book("5C 5D 5H 5S 9C", '5', "9C", 0);
    ck_book("9C KC 2D KD KH 9H KS", 'K', "2D 9C 9H", 0);
}

static void ck_book_every_rank(void)
{
    for (const char *rank = CK_RANKS; *rank; rank++) {
        char held[12];
        sprintf(held, "%cC %cD %cH %cS", *rank, *rank, *rank, *rank);
        if (*rank != 'T' || ck_known.shuffle_works)
            ck_book(held, *rank, "no cards", 0);
    }
}

static void ck_book_after_others(void)
{
    ck_book("KC KD KH KS", 'K', "no cards", 1);
    ck_book("KC KD KH KS 9C", 'K', "9C", 6);
}

static void ck_book_none(void)
{
    const char *hands[] = {"5C", "5C 5D 5H 9C", "2C 3C 4C 6C", ""};
    for (size_t i = 0; i < CK_COUNT(hands); i++) {
        ck_case("on %s: expected 0 and no change", *hands[i] ? hands[i] : "an empty hand");
        ck_hold(&user, hands[i]);
        ck_expect_rank(check_add_book(&user), 0);
        ck_expect_hand(&user, *hands[i] ? hands[i] : "no cards");
        ck_expect(ck_books(&user) == 0, "it recorded a book");
    }
}

/* ---- search ---- */

static void ck_search(const char *held, char rank, int expected)
{
    ck_case("rank %c in %s: expected %d", rank, *held ? held : "an empty hand", expected);
    ck_hold(&user, held);
    int result = search(&user, ck_rank(rank));
    ck_expect(result == expected, "it returned %d", result);
    ck_expect_hand(&user, *held ? held : "no cards");
}

static void ck_search_finds(void)
{
    const char tens[] = CK_TENS;
    int found = !ck_known.shuffle_works;
    ck_search("5C", '5', 1);
    for (const char *rank = "59K"; *rank; rank++)
        ck_search("5C 9D 9H KH", *rank, 1);
    ck_case("ten in TD: expected 1");
    ck_hold(&user, "TD");
    for (size_t i = 0; i < sizeof tens && !found; i++)
        found = search(&user, tens[i]) == 1;
    ck_expect(found, "it returned 0 for every way of writing ten");
}

static void ck_search_misses(void)
{
    ck_search("5C 9D", 'K', 0);
    ck_search("", '5', 0);
}

/* ---- transfer_cards ---- */

static void ck_transfer(const char *held, const char *left, const char *received, int moved)
{
    ck_case("rank 5 from %s: expected %d card%s moved", *held ? held : "an empty hand", moved, moved == 1 ? "" : "s");
    ck_hold(&user, held);
    ck_hold(&computer, "KS");
    int result = transfer_cards(&user, &computer, ck_rank('5'));
    ck_expect(strcmp(ck_hand(&user), left) == 0, "src holds %s", ck_hand(&user));
    ck_expect(strcmp(ck_hand(&computer), received) == 0, "dest, which held KS, holds %s", ck_hand(&computer));
    ck_expect(result == moved, "it returned %d", result);
    ck_expect_size(&user, ck_length(&user));
    ck_expect_size(&computer, moved + 1);
}

static void ck_transfer_one(void)
{
    ck_transfer("5C", "no cards", "5C KS", 1);
    ck_transfer("9C 5C", "9C", "5C KS", 1);
}

static void ck_transfer_several(void)
{
    ck_transfer("5C 9C 5D 5H", "9C", "5C 5D 5H KS", 3);
    ck_transfer("5C 5D 9C", "9C", "5C 5D KS", 2);
}

static void ck_transfer_none(void)
{
    ck_transfer("9C", "9C", "KS", 0);
    ck_transfer("", "no cards", "KS", 0);
}

static void ck_transfer_tens(void)
{
    const char tens[] = CK_TENS;
    int moved = !ck_known.shuffle_works;
    ck_case("ten from TC 9C to an empty hand: expected 1 card moved");
    for (size_t i = 0; i < sizeof tens && !moved; i++) {
        ck_hold(&user, "TC 9C");
        ck_hold(&computer, "");
        transfer_cards(&user, &computer, tens[i]);
        moved = strcmp(ck_hand(&computer), "TC") == 0 && strcmp(ck_hand(&user), "9C") == 0;
    }
    ck_expect(moved, "it moved for no way of writing ten");
}

/* ---- game_over and reset_player ---- */

static void ck_over_with(int books, int expected)
{
    ck_case("with %d books: expected %d", books, expected);
    ck_hold(&user, "KS");
    ck_give_books(&user, books);
    int result = game_over(&user);
    ck_expect(result == expected, "it returned %d", result);
}

static void ck_over_at_seven(void)
{
    ck_over_with(7, 1);
}

static void ck_not_over_before(void)
{
    for (int books = 0; books < 7; books++)
        ck_over_with(books, 0);
}

static void ck_reset_clears_the_hand(void)
{
    ck_case("on 5C 9D: expected no cards, hand_size 0, and a result of 0");
    ck_hold(&user, "5C 9D");
    int result = reset_player(&user);
    ck_expect_hand(&user, "no cards");
    ck_expect_size(&user, 0);
    ck_expect(result == 0, "it returned %d", result);
    ck_case("on an empty hand: expected a result of 0");
    result = reset_player(&user);
    ck_expect(result == 0, "it returned %d", result);
}

static void ck_reset_clears_the_books(void)
{
    ck_case("with seven books: expected none left");
    ck_hold(&user, "KS");
    ck_give_books(&user, 7);
    reset_player(&user);
    ck_expect(ck_books(&user) == 0, "%d slots of book are still used", ck_books(&user));
}

extern int __asan_address_is_poisoned(const volatile void *) __attribute__((weak));

/* Without the sanitizer, a block that malloc hands out again must have been freed. */
static int ck_count_unfreed(const volatile uintptr_t *blocks, int count)
{
    int unfreed = count;
    for (int attempt = 0; attempt < (__asan_address_is_poisoned ? 1 : 200); attempt++) {
        volatile uintptr_t fresh = (uintptr_t)malloc(sizeof(struct hand));
        for (int i = 0; i < count; i++)
            unfreed -= __asan_address_is_poisoned ? __asan_address_is_poisoned((void *)blocks[i]) : blocks[i] == fresh;
    }
    return unfreed;
}

static void ck_reset_frees(void)
{
    volatile uintptr_t blocks[3];
    int count = 0;
    ck_case("on 5C 9D KH: expected three nodes freed");
    ck_hold(&user, "5C 9D KH");
    for (struct hand *node = user.card_list; node != NULL && count < 3; node = node->next)
        blocks[count++] = (uintptr_t)node;
    reset_player(&user);
    int leaked = ck_count_unfreed(blocks, count);
    ck_expect(leaked == 0, "%d leaked", leaked);
}

static void ck_remove_frees(void)
{
    ck_case("5C from 5C: expected its node freed");
    ck_hold(&user, "5C");
    volatile uintptr_t block = (uintptr_t)user.card_list;
    remove_card(&user, &user.card_list->top);
    ck_expect(ck_count_unfreed(&block, 1) == 0, "it leaked");
}

/* ---- computer_play and user_play ---- */

static void ck_computer_holds_its_rank(void)
{
    ck_case("on 5C: expected '5'");
    ck_hold(&computer, "5C");
    ck_expect_rank(computer_play(&computer), ck_rank('5'));
    ck_case("on 5C 9D KH: expected one of those ranks, and no change");
    ck_hold(&computer, "5C 9D KH");
    for (int i = 0; i < 200; i++) {
        char rank = computer_play(&computer);
        if (rank != ck_rank('5') && rank != ck_rank('9'))
            ck_expect_rank(rank, ck_rank('K'));
    }
    ck_expect_hand(&computer, "5C 9D KH");
}

static void ck_computer_is_random(void)
{
    char ranks[200];
    ck_case("called 200 times on 5C 9D KH: expected each rank, in no pattern");
    ck_hold(&computer, "5C 9D KH");
    for (size_t i = 0; i < sizeof ranks; i++)
        ranks[i] = computer_play(&computer);
    for (const char *rank = "59K"; *rank; rank++)
        ck_expect(memchr(ranks, ck_rank(*rank), sizeof ranks) != NULL, "it never chose %c", *rank);
    for (size_t period = 1; period <= 20; period++)
        ck_expect(memcmp(ranks, ranks + period, sizeof ranks - period) != 0, "its choices repeat every %d", (int)period);
}

static void ck_computer_with_no_cards(void)
{
    ck_case("on an empty hand: expected it to return");
    ck_hold(&computer, "");
    computer_play(&computer);
}

static char ck_play_typing(const char *typed)
{
    int ends[2];
    if (pipe(ends) != 0 || write(ends[1], typed, strlen(typed)) < 0 || dup2(ends[0], 0) != 0)
        abort();
    close(ends[1]);
    return user_play(&user);
}

static void ck_user_names_a_rank(void)
{
    ck_case("on 5C KD, typing K: expected 'K'");
    ck_hold(&user, "5C KD");
    ck_expect_rank(ck_play_typing("K\n"), ck_rank('K'));
}

static void ck_user_is_asked_again(void)
{
    ck_case("on 5C KD, typing 9, Q and 5: expected '5'");
    ck_hold(&user, "5C KD");
    ck_expect_rank(ck_play_typing("9\nQ\n5\n"), ck_rank('5'));
}

static void ck_user_names_ten(void)
{
    ck_case("on 5C TD, typing 10, T, X, 1 or 0: expected a ten");
    ck_hold(&user, "5C TD");
    if (ck_known.shuffle_works) {
        char rank = ck_play_typing("10\nT\nX\n1\n0\n5\n");
        ck_expect(rank != ck_rank('5') && rank != 0, "it took none of them");
    }
}

static void ck_user_at_end_of_input(void)
{
    ck_case("at the end of input: expected it to return");
    ck_hold(&user, "5C");
    ck_play_typing("");
}

static void ck_null_is_refused(void)
{
    struct card card = ck_card("5C");
    ck_case("with NULL: expected an error");
    ck_empty(&user);
    ck_expect(add_card(NULL, &card) != 0 && add_card(&user, NULL) != 0, "it returned 0");
}

const struct ck_check ck_lessons[] = {
    {"", 0, ck_learn_blank_from_reset},
    {"", 0, ck_learn_blank_from_booking},
    {NULL, 0, NULL},
};

const struct ck_check ck_checks[] = {
    {"add_card", 2, ck_add_to_empty},
    {"add_card", 1, ck_add_to_others},
    {"add_card", 1, ck_add_counts},
    {"add_card", 0, ck_null_is_refused},
    {"remove_card", 2, ck_remove_anywhere},
    {"remove_card", 1, ck_remove_by_value},
    {"remove_card", 1, ck_remove_absent},
    {"remove_card", 1, ck_remove_counts},
    {"remove_card", 0, ck_remove_frees},
    {"check_add_book", 2, ck_book_alone},
    {"check_add_book", 1, ck_book_among_others},
    {"check_add_book", 1, ck_book_every_rank},
    {"check_add_book", 1, ck_book_after_others},
    {"check_add_book", 1, ck_book_none},
    {"search", 2, ck_search_finds},
    {"search", 1, ck_search_misses},
    {"transfer_cards", 2, ck_transfer_one},
    {"transfer_cards", 2, ck_transfer_several},
    {"transfer_cards", 1, ck_transfer_none},
    {"transfer_cards", 1, ck_transfer_tens},
    {"game_over", 1, ck_over_at_seven},
    {"game_over", 1, ck_not_over_before},
    {"reset_player", 1, ck_reset_clears_the_hand},
    {"reset_player", 1, ck_reset_clears_the_books},
    {"reset_player", 1, ck_reset_frees},
    {"computer_play", 2, ck_computer_holds_its_rank},
    {"computer_play", 1, ck_computer_is_random},
    {"computer_play", 0, ck_computer_with_no_cards},
    {"user_play", 1, ck_user_names_a_rank},
    {"user_play", 1, ck_user_is_asked_again},
    {"user_play", 1, ck_user_names_ten},
    {"user_play", 0, ck_user_at_end_of_input},
    {NULL, 0, NULL},
};
