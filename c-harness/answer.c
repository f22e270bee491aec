#define _POSIX_C_SOURCE 200809L
#include "answer.h"

#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* The start of a line, without the blanks around it. It may hold zero bytes. */
struct line {
    char text[32];
    size_t length;
    bool too_long;
    bool had_newline;
};

static void append(struct line *line, int byte)
{
    if (line->length == sizeof line->text) {
        line->too_long = line->too_long || !isspace(byte);
    } else if (line->length > 0 || !isspace(byte)) {
        line->text[line->length++] = (char)byte;
        /* Windows may start a file with this byte-order mark. */
        if (line->length == 3 && memcmp(line->text, "\xEF\xBB\xBF", 3) == 0)
            line->length = 0;
    }
}

/* As getchar, but each of LF, CRLF and a bare CR is one '\n'. */
static int read_byte(void)
{
    int byte = getchar();
    if (byte != '\r')
        return byte;
    int next = getchar();
    if (next != '\n')
        ungetc(next, stdin);
    return '\n';
}

/* Reads a whole line however long it is. False at the end of input. */
static bool read_line(struct line *line)
{
    int byte;
    *line = (struct line){.length = 0};
    while ((byte = read_byte()) != EOF && byte != '\n')
        append(line, byte);
    while (line->length > 0 && isspace((unsigned char)line->text[line->length - 1]))
        line->length--;
    line->had_newline = byte == '\n';
    return line->had_newline || line->length > 0;
}

/* Prints the line as plain ASCII, so that a piped game reads like a typed one. */
static void echo(const struct line *line)
{
    char shown[sizeof line->text];
    int length = 0;
    for (size_t i = 0; i < line->length; i++) {
        unsigned char byte = (unsigned char)line->text[i];
        if (!iscntrl(byte) && (length > 0 || byte != ' '))
            shown[length++] = isprint(byte) ? (char)byte : '?';
    }
    while (length > 0 && shown[length - 1] == ' ')
        length--;
    printf("%.*s%s\n", length, shown, line->too_long ? "..." : "");
}

static bool says(const struct line *line, const char *word)
{
    return !line->too_long && line->length == strlen(word)
           && strncasecmp(line->text, word, line->length) == 0;
}

enum answer ask_play_again(void)
{
    for (;;) {
        struct line line;
        printf("Do you want to play again [Y/N]: ");
        if (fflush(stdout) != 0 || !read_line(&line))
            return INPUT_ENDED;

        if (!isatty(STDIN_FILENO))
            echo(&line);
        else if (!line.had_newline)
            putchar('\n');

        if (says(&line, "y") || says(&line, "yes"))
            return YES;
        if (says(&line, "n") || says(&line, "no"))
            return NO;
        if (line.length > 0)
            puts("Error - answer Y or N");
    }
}

int exit_status(void)
{
    /* A reader that has had enough, as in `gofish | head -1`, is no failure. */
    if (fflush(stdout) != 0 && errno != EPIPE) {
        perror("gofish: cannot write the output");
        return EXIT_FAILURE;
    }
    if (ferror(stdin)) {
        fputs("gofish: cannot read the input\n", stderr);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
