/* The library on a C runtime of the test's own: a malloc that fails, a 15-bit rand. */
#include <string.h>

#include "check.h"

/* Volatile, because the compiler assumes that malloc touches no variable of ours. */
static volatile int allocations_left = -1, blocks_live, srand_calls;

void *malloc(size_t size)
{
    static long double heap[1 << 16];
    static size_t used;
    size_t units = size / sizeof *heap + 1;
    if (allocations_left == 0 || used + units > sizeof heap / sizeof *heap)
        return NULL;
    allocations_left -= allocations_left > 0;
    blocks_live++;
    used += units;
    return &heap[used - units];
}

void free(void *block)
{
    blocks_live -= block != NULL;
}

/* The smallest range that C allows. */
int rand(void)
{
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (int)(state >> 49);
}

void srand(unsigned seed)
{
    (void)seed;
    srand_calls++;
}

static void each_node_is_one_block(void)
{
    int before = blocks_live;
    shuffle();
    CHECK(deal_player_cards(&user) == 0 && blocks_live == before + 7);
    CHECK(remove_card(&user, &user.card_list->top) == 0 && blocks_live == before + 6);
    CHECK(reset_player(&user) == 0 && blocks_live == before);
}

static void a_failed_malloc_changes_nothing(void)
{
    struct card card = card_named("9D");
    give(&user, "5C");
    shuffle();
    int before = blocks_live;
    for (int allowed = 0; allowed < 7; allowed++) {
        allocations_left = allowed;
        CHECK(deal_player_cards(&user) != 0);
        CHECK(add_card(&user, &card) != 0);
        CHECK(blocks_live == before && deck_size() == 52);
    }
    allocations_left = -1;
    CHECK_HAND(&user, "5C");
}

static void the_other_functions_need_no_memory(void)
{
    give(&user, "5C 5D 5H 5S 9C");
    allocations_left = 0;
    CHECK(shuffle() == 0 && next_card() != NULL && computer_play(&user) != 0);
    CHECK(transfer_cards(&user, &computer, '5') == 4 && check_add_book(&computer) == '5');
    CHECK(reset_player(&user) == 0);
    allocations_left = -1;
}

static void fifteen_bits_put_any_card_on_top_and_srand_is_never_called(void)
{
    int aces_of_spades = 0;
    for (int i = 0; i < 5200; i++) {
        shuffle();
        aces_of_spades += memcmp(&deck_instance.list[0], "SA", 2) == 0;
    }
    CHECK(aces_of_spades > 60 && aces_of_spades < 140);
    CHECK(srand_calls == 0);
}

int main(void)
{
    RUN(each_node_is_one_block);
    RUN(a_failed_malloc_changes_nothing);
    RUN(the_other_functions_need_no_memory);
    RUN(fifteen_bits_put_any_card_on_top_and_srand_is_never_called);
    return finish();
}
