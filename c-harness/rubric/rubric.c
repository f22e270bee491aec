/*
 * Runs one check or lesson: `rubric list`, `rubric learn N FILE` or `rubric check N FILE WAY`, where FILE
 * keeps the conventions. Lines that start with @@ are for the caller; the solution may print the rest.
 */
#include "rubric.h"

#include <stdarg.h>

struct ck_conventions ck_known;
int ck_way;

static void ck_say(const char *tag, const char *format, va_list arguments)
{
    fflush(stdout);
    fprintf(stderr, "\n@@%s ", tag);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void ck_case(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ck_say("case", format, arguments);
    va_end(arguments);
}

void ck_expect(int condition, const char *format, ...)
{
    va_list arguments;
    if (condition)
        return;
    va_start(arguments, format);
    ck_say("got", format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

struct card ck_card(const char *name)
{
    return ck_known.cards[strchr(CK_RANKS, name[0]) - CK_RANKS][strchr(CK_SUITS, name[1]) - CK_SUITS];
}

/* rank may be a char or an array; either way it starts at its own address. */
static char ck_first_of_rank(const struct card *card)
{
    return *(const char *)&card->rank;
}

char ck_rank(char name)
{
    struct card card = ck_card((const char[]){name, 'C'});
    return ck_first_of_rank(&card);
}

static int ck_index(const struct card *card)
{
    int index = 0;
    for (; index < 52; index++) {
        const struct card *known = &ck_known.cards[index / 4][index % 4];
        if (ck_first_of_rank(known) == ck_first_of_rank(card) && *(const char *)&known->suit == *(const char *)&card->suit)
            break;
    }
    return index;
}

const char *ck_name(const struct card *card)
{
    static char names[52][3];
    int index = ck_index(card);
    if (index == 52)
        return "??";
    names[index][0] = CK_RANKS[index / 4];
    names[index][1] = CK_SUITS[index % 4];
    return names[index];
}

int ck_length(const struct player *player)
{
    int length = 0;
    for (const struct hand *node = player->card_list; node != NULL; node = node->next)
        ck_expect(++length <= 52, "the hand's list never ends");
    return length;
}

const char *ck_hand(const struct player *player)
{
    static char names[3 * 52 + 1];
    char *end = names;
    if (ck_length(player) == 0)
        return "no cards";
    for (int index = 0; index <= 52; index++)
        for (const struct hand *node = player->card_list; node != NULL; node = node->next)
            if (ck_index(&node->top) == index)
                end += sprintf(end, end == names ? "%s" : " %s", ck_name(&node->top));
    return names;
}

void ck_expect_hand(const struct player *player, const char *names)
{
    ck_expect(strcmp(ck_hand(player), names) == 0, "the hand holds %s", ck_hand(player));
}

void ck_empty(struct player *player)
{
    memset(player, 0, sizeof *player);
    memset(player->book, ck_known.blank, sizeof player->book < 7 ? sizeof player->book : 7);
}

void ck_append(struct player *player, struct card card)
{
    struct hand **end = &player->card_list;
    while (*end != NULL)
        end = &(*end)->next;
    *end = calloc(1, sizeof **end);
    if (*end == NULL)
        abort();
    (*end)->top = card;
    player->hand_size++;
}

static void ck_recall(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL || fread(&ck_known, sizeof ck_known, 1, file) != 1) {
        for (int index = 0; index < 52; index++) {
            *(char *)&ck_known.cards[index / 4][index % 4].rank = CK_RANKS[index / 4];
            *(char *)&ck_known.cards[index / 4][index % 4].suit = CK_SUITS[index % 4];
        }
    }
    if (file != NULL)
        fclose(file);
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        for (int i = 0; ck_lessons[i].run != NULL; i++)
            printf("@@learn %d\n", i);
        for (int i = 0; ck_checks[i].run != NULL; i++)
            printf("@@check %d %s %d\n", i, ck_checks[i].function, ck_checks[i].points);
        return EXIT_SUCCESS;
    }
    ck_recall(argv[3]);
    if (strcmp(argv[1], "learn") == 0) {
        ck_lessons[atoi(argv[2])].run();
        FILE *file = fopen(argv[3], "wb");
        return file == NULL || fwrite(&ck_known, sizeof ck_known, 1, file) != 1 || fclose(file) != 0;
    }
    ck_way = argc > 4 ? atoi(argv[4]) : 0;
    fprintf(stderr, "@@ways %d\n", ck_ways());
    ck_checks[atoi(argv[2])].run();
    fflush(stdout);
    fputs("\n@@pass\n", stderr);
    return EXIT_SUCCESS;
}
