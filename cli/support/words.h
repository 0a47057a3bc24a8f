/* Numbers and lists as people read them. Text that is not const is for g_free(). */
#ifndef CLI_WORDS_H
#define CLI_WORDS_H

#include <stdint.h>

char *cli_number(uint64_t number);                 /* "3,945,711" */
char *cli_counted(uint64_t count, const char *one, /* "1 ply", "1,000 plies" */
                  const char *many);
char *cli_bytes(uint64_t bytes);    /* "1.5 GiB" */
char *cli_duration(double seconds); /* "12 ms", "4.2 s", "3 hours" */

/* "a, b or c" from items ended by NULL, where `conjunction` is "or". */
char *cli_join(const char *const *items, const char *conjunction);

/* "; did you mean 'NAME'?" if `typed` is a near miss of one of `names`, ended by NULL; else "". */
char *cli_suggestion(const char *typed, const char *const *names);

#endif
