/* Prints each claim beside what was computed, with its verdict. */
#include "dudeney/claims.h"

const char *claims_format(Claims *claims, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_ptr_array_add(claims->texts, text);
    return text;
}

const char *claims_append(Claims *claims, const char *list, const char *item)
{
    return claims_format(claims, "%s%s%s", list, *list ? " " : "", item);
}

/* Prints text in the column to the right of the verdicts, where the line has already reached. */
static void print_wrapped(Cli *cli, const char *text)
{
    enum { MARGIN = 13, WIDTH = 66 };
    while (strlen(text) > WIDTH) {
        const char *space = g_strrstr_len(text, WIDTH + 1, " ");
        if (!space) {
            break;
        }
        cli_print(cli, "%.*s\n%*s", (int)(space - text), text, MARGIN, "");
        text = space + 1;
    }
    cli_print(cli, "%s\n", text);
}

static const char *count_verdict(Claims *claims, bool agree)
{
    claims->confirmed += agree;
    claims->corrected += !agree;
    return agree ? "confirmed" : "corrected";
}

static void print_claim(Claims *claims, const char *claim, const char *claimed,
                        const char *computed)
{
    Cli *cli = claims->cli;
    bool agree = strcmp(claimed, computed) == 0;
    cli_print(cli, "  %s%s%s  ", cli_colour(cli, agree ? CLI_GREEN : CLI_YELLOW),
              count_verdict(claims, agree), cli_colour(cli, CLI_PLAIN));
    print_wrapped(cli, claim);
    if (!agree) {
        cli_print(cli, "%13s", "");
        print_wrapped(cli, claims_format(claims, "claimed:  %s", claimed));
    }
    cli_print(cli, "%13s%s", "", cli_colour(cli, agree ? CLI_DIM : CLI_BOLD));
    print_wrapped(cli, claims_format(claims, "computed: %s", computed));
    cli_print(cli, "%s", cli_colour(cli, CLI_PLAIN));
    cli_flush(cli);
}

static GsJson *begin_json(const Claims *claims, const char *claim)
{
    GsJson *json = cli_json_new();
    gs_json_int(json, "puzzle", claims->puzzle);
    gs_json_string(json, "claim", claim);
    return json;
}

static void end_json(Claims *claims, GsJson *json, bool agree)
{
    gs_json_string(json, "verdict", count_verdict(claims, agree));
    cli_json_print(claims->cli, json);
    cli_json_free(json);
}

static void keep_verdict(Claims *claims, const char *claim, const char *claimed,
                         const char *computed)
{
    Verdict verdict = {claims_format(claims, "%s", claim), claims_format(claims, "%s", claimed),
                       claims_format(claims, "%s", computed), strcmp(claimed, computed) == 0};
    g_array_append_val(claims->verdicts, verdict);
}

void claim_text(Claims *claims, const char *claim, const char *claimed, const char *computed)
{
    computed = *computed ? computed : "none";
    if (claims->cli->status) {
        return;
    }
    keep_verdict(claims, claim, claimed, computed);
    if (!claims->cli->json) {
        print_claim(claims, claim, claimed, computed);
        return;
    }
    GsJson *json = begin_json(claims, claim);
    gs_json_string(json, "claimed", claimed);
    gs_json_string(json, "computed", computed);
    end_json(claims, json, strcmp(claimed, computed) == 0);
}

void claim_number(Claims *claims, const char *claim, int64_t claimed, int64_t computed)
{
    if (claims->cli->status) {
        return;
    }
    const char *claimed_text = claims_format(claims, "%" PRId64, claimed);
    const char *computed_text = claims_format(claims, "%" PRId64, computed);
    keep_verdict(claims, claim, claimed_text, computed_text);
    if (!claims->cli->json) {
        print_claim(claims, claim, claimed_text, computed_text);
        return;
    }
    GsJson *json = begin_json(claims, claim);
    gs_json_int(json, "claimed", claimed);
    gs_json_int(json, "computed", computed);
    end_json(claims, json, claimed == computed);
}

void claim_none(Claims *claims, const char *claim, int64_t count, const char *things)
{
    const char *none = claims_format(claims, "no %s", things);
    claim_text(claims, claim, none,
               count ? claims_format(claims, "%s: %" PRId64, things, count) : none);
}
