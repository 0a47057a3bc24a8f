/* A digest of a game's code, by which a saved table knows the rules that made it.
 *
 * Equal digests mean equal rules. Different digests prove nothing, since another compiler or a new
 * picture changes the code too. */
#ifndef GS_GAME_DIGEST_H
#define GS_GAME_DIGEST_H

#include "game/rules.h"

enum { GS_DIGEST_DIGITS = 64 };

struct GsDigest {
    char text[GS_DIGEST_DIGITS + 1]; /* SHA-256, in hexadecimal */
    /* False if the rules may depend on more than the digest covers: on `user_data`, a variable,
     * a file or the environment, or on code that cannot be found. */
    bool complete;
};

/* Computed on first use, and owned by the rules. Any thread may ask. NULL if memory was too
 * short, and then the next call tries again. */
const GsDigest *gs_rules_digest(GsRules *rules);

/* The digest's text if it is complete, and otherwise NULL. */
const char *gs_rules_code(GsRules *rules);

#endif
