/*
 * Sound versions of the functions that others call. Linked ahead of a solution's broken ones, they show
 * whether a caller has a fault of its own. The asm labels avoid any clash with the solution's prototypes.
 */
#include "rubric.h"

#ifdef CK_REPLACE_add_card
int ck_add_card(struct player *target, struct card *card) __asm__("add_card");
int ck_add_card(struct player *target, struct card *card)
{
    ck_append(target, *card);
    return 0;
}
#endif

#ifdef CK_REPLACE_remove_card
int ck_remove_card(struct player *target, struct card *card) __asm__("remove_card");
int ck_remove_card(struct player *target, struct card *card)
{
    for (struct hand **link = &target->card_list; *link != NULL; link = &(*link)->next) {
        struct hand *node = *link;
        if (strcmp(ck_name(&node->top), ck_name(card)) == 0) {
            *link = node->next;
            free(node);
            target->hand_size--;
            return 0;
        }
    }
    return -1;
}
#endif

#ifdef CK_REPLACE_search
int ck_search_hand(struct player *target, char rank) __asm__("search");
int ck_search_hand(struct player *target, char rank)
{
    int is_ten = strchr("23456789JQKAjqka", rank) == NULL;
    for (struct hand *node = target->card_list; node != NULL; node = node->next)
        if (is_ten ? ck_name(&node->top)[0] == 'T' : *(char *)&node->top.rank == rank)
            return 1;
    return 0;
}
#endif

#if defined CK_REPLACE_next_card || defined CK_REPLACE_deck_size
static int ck_start = 99;

static int ck_drawn(void)
{
    if (ck_start == 99)
        ck_start = deck_instance.top_card;
    return abs(deck_instance.top_card - ck_start);
}
#endif

#ifdef CK_REPLACE_next_card
struct card *ck_next_card(void) __asm__("next_card");
struct card *ck_next_card(void)
{
    int drawn = ck_drawn();
    if (drawn >= 52)
        return NULL;
    deck_instance.top_card += ck_start > 26 ? -1 : 1;
    return &deck_instance.list[drawn];
}
#endif

#ifdef CK_REPLACE_deck_size
size_t ck_deck_size(void) __asm__("deck_size");
size_t ck_deck_size(void)
{
    return (size_t)(52 - ck_drawn());
}
#endif
