/* Whole numbers as programs save them. */
#ifndef COMMON_WHOLE_H
#define COMMON_WHOLE_H

#include <stdio.h>
#include <string.h>

/* The length of a number of up to nine digits at `text`, which may be written as "12.0" or as
 * "1.20e+01"; 0 if there is none, or it has a fraction. */
static inline size_t gs_whole_read(const char *text, int *value)
{
    static const char digits[] = "0123456789";
    size_t before = strspn(text, digits);
    size_t after = text[before] == '.' ? strspn(text + before + 1, digits) : 0;
    size_t length = before + (after ? after + 1 : 0);
    const char *power = text + length;
    size_t places = before;
    if ((*power | 0x20) == 'e' && power[1] == '+' && power[2] == '0' &&
        strspn(power + 3, digits) == 1) {
        places += power[3] - '0';
        length += 4;
    }
    *value = 0;
    if (before == 0 || places > 9) {
        return 0;
    }
    for (size_t i = 0; i < places || i < before + after; i++) {
        int digit = i < before + after ? text[i + (i >= before)] - '0' : 0;
        if (i >= places && digit) {
            return 0;
        }
        *value = i < places ? 10 * *value + digit : *value;
    }
    return length;
}

/* Rewrites a word that is such a number as its digits, unless it has nothing else. */
static inline void gs_whole_simplify(char *word)
{
    word += *word == '-';
    int value = 0;
    char plain[16];
    size_t length = gs_whole_read(word, &value);
    if (length && !word[length] && strpbrk(word, ".+") &&
        (size_t)snprintf(plain, sizeof plain, "%d", value) <= length) {
        memcpy(word, plain, strlen(plain) + 1);
    }
}

#endif
