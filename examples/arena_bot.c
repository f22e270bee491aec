/*
 * A player for `gofish sim`, in C with no library. It asks for a rank that a
 * player is known to hold, if it can. docs/arena.md has the protocol.
 *
 *     cc -O2 arena_bot.c -o mybot && gofish sim --players ./mybot,random --games 10000
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SEATS = 6, MOST_ASKS = 65 };

/* A rank is known by its first character, so ten is '1'. */
static bool holds[MOST_SEATS][128];

/* Each choice is SEAT:RANK. */
static const char *choose(char *choices)
{
    const char *asks[MOST_ASKS];
    int count = 0;
    for (char *ask = strtok(choices, " \n"); ask; ask = strtok(NULL, " \n")) {
        if (holds[ask[0] - '0'][(int)ask[2]])
            return ask;
        asks[count++] = ask;
    }
    return asks[rand() % count];
}

int main(void)
{
    char line[1024], rank;
    int seat, target;
    unsigned seed;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "game %d %u", &seat, &seed) == 2) {
            memset(holds, 0, sizeof holds);
            srand(seed);
            puts("ready");
        } else if (sscanf(line, "hit %d %d %c", &seat, &target, &rank) == 3 ||
                   sscanf(line, "missed %d %d %c", &seat, &target, &rank) == 3) {
            holds[seat][(int)rank] = true;
            holds[target][(int)rank] = false;
        } else if (sscanf(line, "booked %d %c", &seat, &rank) == 2) {
            holds[seat][(int)rank] = false;
        } else if (strncmp(line, "ask ", 4) == 0) {
            puts(choose(line + 4));
        }
        /* Without this the answer stays in a buffer, and comes too late. */
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
