/* One line of JSON, written member by member. Inside an array, `key` is NULL. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "support/command.h"

typedef struct CliJson CliJson;

/* Begins the line's object. */
CliJson *cli_json_new(void);
void cli_json_free(CliJson *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliJson, cli_json_free)

/* Closes all that is open and prints the line. Returns cli_flush(). */
bool cli_json_print(Cli *cli, CliJson *json);

void cli_json_string(CliJson *json, const char *key, const char *text);          /* NULL is null */
void cli_json_strings(CliJson *json, const char *key, const char *const *texts); /* ended by NULL */
void cli_json_int(CliJson *json, const char *key, int64_t number);
void cli_json_uint(CliJson *json, const char *key, uint64_t number);
void cli_json_digits(CliJson *json, const char *key, const char *digits); /* of any length */
void cli_json_double(CliJson *json, const char *key, double number);      /* null unless finite */
void cli_json_seconds(CliJson *json, double seconds); /* "seconds", to 6 places */
void cli_json_bool(CliJson *json, const char *key, bool truth);
void cli_json_null(CliJson *json, const char *key);

/* These two stay open until cli_json_close(). */
void cli_json_object(CliJson *json, const char *key);
void cli_json_array(CliJson *json, const char *key);
void cli_json_close(CliJson *json);

#endif
