#include "check.h"

#include <stdio.h>
#include <string.h>

static int passed, failed;
static bool all_held;

void check_that(bool holds, const char *condition, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
        all_held = false;
    }
}

void check_text(const char *actual, const char *expected, const char *file, int line)
{
    if (strcmp(actual, expected) != 0) {
        fprintf(stderr, "%s:%d: expected \"%s\", got \"%s\"\n", file, line, expected, actual);
        all_held = false;
    }
}

void check_hand(const struct player *player, const char *expected, const char *file, int line)
{
    char names[3 * 60] = "";
    size_t count = 0;
    for (struct hand *node = player->card_list; node != NULL && count < 60; node = node->next) {
        sprintf(names + strlen(names), "%s%c%c", count > 0 ? " " : "", node->top.rank[0],
                node->top.suit);
        count++;
    }
    check_text(names, expected, file, line);
    check_that(player->hand_size == count, "hand_size to count the list", file, line);
}

static void empty(struct player *player)
{
    while (player->card_list != NULL) {
        struct hand *node = player->card_list;
        player->card_list = node->next;
        free(node);
    }
    memset(player, 0, sizeof *player);
}

void run_test(void (*test)(void), const char *name)
{
    all_held = true;
    test();
    empty(&user);
    empty(&computer);
    memset(&deck_instance, 0, sizeof deck_instance);
    if (all_held) {
        passed++;
    } else {
        failed++;
        fprintf(stderr, "FAILED %s\n", name);
    }
}

int finish(void)
{
    printf("%d passed, %d failed\n", passed, failed);
    return failed == 0 && passed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

struct card card_named(const char *name)
{
    return (struct card){.suit = name[1], .rank = {name[0], 0}};
}

void give(struct player *player, const char *names)
{
    struct hand **end = &player->card_list;
    while (*end != NULL)
        end = &(*end)->next;
    for (size_t i = 0; i < strlen(names); i += 3) {
        *end = malloc(sizeof **end);
        if (*end == NULL)
            abort();
        **end = (struct hand){.top = card_named(names + i), .next = NULL};
        end = &(*end)->next;
        player->hand_size++;
    }
}
