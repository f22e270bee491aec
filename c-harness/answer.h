/* The question that the template has no function for: "play again?" */
#ifndef ANSWER_H
#define ANSWER_H

enum answer { NO, YES, INPUT_ENDED };

/* Asks until the answer is yes or no, or the input ends. */
enum answer ask_play_again(void);

/* What main should return: a failure, with a message, if reading or printing broke. */
int exit_status(void);

#endif
