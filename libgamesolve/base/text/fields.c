/* The one reader of quoted fields. */
#include "base/text/fields.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

static size_t curly_quote_length(const char *text)
{
    return strncmp(text, "\u201c", 3) == 0 || strncmp(text, "\u201d", 3) == 0 ? 3 : 0;
}

GsTextField gs_field_read_quoted(const char *text, GsQuotes quotes)
{
    GsTextField field = {.text = text, .end = text};
    size_t curly = quotes == GS_QUOTES_CURLY_TOO ? curly_quote_length(text) : 0;
    char quote = quotes == GS_QUOTES_SINGLE_TOO && *text == '\'' ? '\'' : '"';
    if (!curly && *text != quote) {
        return field;
    }
    const char *inside = text + (curly ? curly : 1);
    for (const char *at = inside; *at && *at != '\n'; at++) {
        size_t closer = *at == quote ? 1 : curly ? curly_quote_length(at) : 0;
        if (*at == quote && at[1] == quote) {
            at++;
        } else if (closer) {
            return (GsTextField){inside, (size_t)(at - inside), at + closer, quote, NULL};
        }
    }
    field.error = "a quote is not closed";
    return field;
}

static bool ends_field(char byte, const char *separators)
{
    return byte == '\n' || strchr(separators, byte); /* which finds the final zero too */
}

static const char *skip_padding(const char *text, const char *separators)
{
    while ((*text == ' ' || *text == '\t') && !strchr(separators, *text)) {
        text++;
    }
    return text;
}

GsTextField gs_field_read(const char *text, const char *separators, GsQuotes quotes)
{
    text = skip_padding(text, separators);
    GsTextField field = gs_field_read_quoted(text, quotes);
    field.end = skip_padding(field.end, separators);
    if (field.quote && ends_field(*field.end, separators)) {
        return field;
    }
    const char *error = field.quote ? "quotes must go round one whole name" : field.error;
    const char *end = text;
    while (!ends_field(*end, separators)) {
        end++;
    }
    size_t length = (size_t)(end - text);
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        length--;
    }
    return (GsTextField){text, length, end, '\0', error};
}

size_t gs_field_copy(const GsTextField *field, char *to, size_t size)
{
    size_t length = 0;
    for (size_t i = 0; i < field->length; i++, length++) {
        i += field->text[i] == field->quote;
        if (length + 1 < size) {
            to[length] = field->text[i];
        }
    }
    to[length < size ? length : size - 1] = '\0';
    return length;
}

char *gs_field_take(char **rest, char separator)
{
    char *text = *rest;
    GsTextField field = gs_field_read(text, (const char[]){separator, '\0'}, GS_QUOTES_DOUBLE);
    *rest = *field.end == separator ? text + (field.end - text) + 1 : NULL;
    gs_field_copy(&field, text, field.length + 1);
    return text;
}

/* The value of the first `length` bytes, which must be a whole token for strtod(). It is given a
 * copy, since it would else read on into "0x1" or into the numbered move "1.e4". */
static bool convert(const char *text, size_t length, double *value)
{
    char copy[128];
    locale_t plain = length < sizeof copy ? newlocale(LC_ALL_MASK, "C", NULL) : NULL;
    if (!plain) {
        return false;
    }
    memcpy(copy, text, length);
    copy[length] = '\0';
    char *end = NULL;
    locale_t before = uselocale(plain);
    *value = strtod(copy, &end);
    uselocale(before);
    freelocale(plain);
    return length && !*end;
}

size_t gs_decimal_read(const char *text, double *value)
{
    size_t length = strspn(text, "0123456789+-.eE");
    return convert(text, length, value) && *value - *value == 0 ? length : 0;
}

size_t gs_whole_read(const char *text, int *value)
{
    *value = 0;
    size_t length = strspn(text, digits);
    if (length == 0 || length > 9) {
        return 0;
    }
    size_t fraction = text[length] == '.' ? strspn(text + length + 1, digits) : 0;
    length += fraction ? fraction + 1 : 0;
    const char *power = text + length;
    if ((*power | 0x20) == 'e' && strncmp(power + 1, "+0", 2) == 0 &&
        strspn(power + 3, digits) == 1) {
        length += 4;
    }
    double number = 0;
    if (!convert(text, length, &number) || number >= 1e9 || number != (int)number) {
        return 0;
    }
    *value = (int)number;
    return length;
}

void gs_whole_simplify(char *field)
{
    field += *field == '-';
    int value = 0;
    char plain[16];
    size_t length = strpbrk(field, ".+") ? gs_whole_read(field, &value) : 0;
    if (length && !field[length] && (size_t)snprintf(plain, sizeof plain, "%d", value) <= length) {
        memcpy(field, plain, strlen(plain) + 1);
    }
}
