/* Writing JSON, value by value. `key` is NULL inside an array and for the outermost value. The
 * result is one line, which is safe inside an HTML `script` element too. */
#ifndef GS_TEXT_JSON_H
#define GS_TEXT_JSON_H

#include "base/text/writer.h"

/* Begin with {.out = writer}. */
typedef struct GsJson {
    GsTextWriter *out;
    bool has_value; /* the innermost object or array has one, so the next needs a comma */
    int depth;
    char closers[16]; /* the brackets still to write, innermost last */
} GsJson;

/* Writes what comes before a value, and returns the writer for the value itself. */
GsTextWriter *gs_json_value(GsJson *json, const char *key);

void gs_json_string(GsJson *json, const char *key, const char *text);          /* NULL is null */
void gs_json_strings(GsJson *json, const char *key, const char *const *texts); /* ended by NULL */
void gs_json_int(GsJson *json, const char *key, int64_t number);
void gs_json_uint(GsJson *json, const char *key, uint64_t number);
void gs_json_digits(GsJson *json, const char *key, const char *digits); /* of any length */
void gs_json_double(GsJson *json, const char *key, double number);      /* null unless finite */
void gs_json_bool(GsJson *json, const char *key, bool truth);
void gs_json_null(GsJson *json, const char *key);

/* An object or array stays open until gs_json_close(). */
void gs_json_object(GsJson *json, const char *key);
void gs_json_array(GsJson *json, const char *key);
void gs_json_close(GsJson *json);

#endif
