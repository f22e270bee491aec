/* user_play, with stdin and stdout led to files. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <unistd.h>

#include "check.h"

#define PROMPT "Player 1's turn, enter a Rank: "

#ifdef _WIN32
#define NOTHING "NUL"
#else
#define NOTHING "/dev/null"
#endif

static FILE *captured;
static int real_stdout;

static void type(const char *input)
{
    FILE *typed = tmpfile();
    captured = tmpfile();
    if (typed == NULL || captured == NULL)
        abort();
    fputs(input, typed);
    rewind(typed);
    while (getchar() != EOF) {
    }
    dup2(fileno(typed), STDIN_FILENO);
    clearerr(stdin);
    fclose(typed);

    fflush(stdout);
    real_stdout = dup(STDOUT_FILENO);
    dup2(fileno(captured), STDOUT_FILENO);
}

/* Everything printed since type(). */
static const char *printed(void)
{
    static char text[1024];
    fflush(stdout);
    dup2(real_stdout, STDOUT_FILENO);
    close(real_stdout);
    rewind(captured);
    text[fread(text, 1, sizeof text - 1, captured)] = '\0';
    fclose(captured);
    return text;
}

static void it_asks_until_a_held_rank_is_named(void)
{
    give(&user, "5C QD");
    type("9\n\n11\n q \r\n");
    CHECK(user_play(&user) == 'Q');
    CHECK_TEXT(printed(), PROMPT "9\nError - must have at least one card from rank to play\n"
                          PROMPT "\n"
                          PROMPT "11\nError - a rank is one of 2 3 4 5 6 7 8 9 10 J Q K A\n"
                          PROMPT "q\n");
    CHECK_HAND(&user, "5C QD");
}

static void ten_comes_back_as_t(void)
{
    give(&user, "TC");
    type("10\nt\n1\ntens");
    CHECK(user_play(&user) == 'T' && user_play(&user) == 'T' && user_play(&user) == 'T');
    CHECK(user_play(&user) == 0);
    printed();
}

static void it_takes_the_whole_ending_of_a_line_and_no_more(void)
{
    give(&user, "5C");
    type("5\ra5\r\nb5\r");
    CHECK(user_play(&user) == '5' && getchar() == 'a');
    CHECK(user_play(&user) == '5' && getchar() == 'b');
    CHECK(user_play(&user) == '5' && getchar() == EOF);
    printed();
}

static void the_end_of_input_gives_zero_every_time(void)
{
    give(&user, "5C");
    type("");
    CHECK(user_play(&user) == 0 && user_play(&user) == 0);
    CHECK_TEXT(printed(), PROMPT PROMPT);
}

static void an_empty_hand_reads_nothing(void)
{
    type("5\n");
    CHECK(user_play(&user) == 0 && getchar() == '5');
    CHECK_TEXT(printed(), "");
}

static void it_shares_the_callers_buffers(void)
{
    give(&user, "5C");
    type("a5\nb");
    printf("before ");
    CHECK(getchar() == 'a' && user_play(&user) == '5' && getchar() == 'b');
    printf("after");
    CHECK_TEXT(printed(), "before " PROMPT "5\nafter");
}

static void no_other_function_prints(void)
{
    type("");
    shuffle();
    deal_player_cards(&user);
    add_card(&user, next_card());
    remove_card(&user, &user.card_list->top);
    transfer_cards(&user, &computer, computer_play(&user));
    give(&user, "5C 5D 5H 5S");
    CHECK(search(&user, '5') && check_add_book(&user) && !game_over(&user) && deck_size() == 44);
    reset_player(&user);
    CHECK_TEXT(printed(), "");
}

int main(void)
{
    if (freopen(NOTHING, "r", stdin) == NULL)
        return EXIT_FAILURE;
    RUN(it_asks_until_a_held_rank_is_named);
    RUN(ten_comes_back_as_t);
    RUN(it_takes_the_whole_ending_of_a_line_and_no_more);
    RUN(the_end_of_input_gives_zero_every_time);
    RUN(an_empty_hand_reads_nothing);
    RUN(it_shares_the_callers_buffers);
    RUN(no_other_function_prints);
    return finish();
}
