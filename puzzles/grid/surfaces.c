/* What the surfaces are called. */
#include "board.h"

enum { MOST_SPELLINGS = 8 };

static const struct {
    const char *name, *phrase;
    const char *spellings[MOST_SPELLINGS]; /* as simplify_name() leaves them */
} surfaces[] = {
    [GS_SURFACE_PLANE] = {"plane", "the plane", {"plane", "flat", "queens", "tango"}},
    [GS_SURFACE_CYLINDER] = {"cylinder", "a cylinder", {"cylinder"}},
    [GS_SURFACE_TORUS] = {"torus", "a torus", {"torus", "torque", "torgo"}},
    [GS_SURFACE_MOEBIUS] = {"moebius", "a Möbius strip", {"moebius", "mobius", "twango"}},
    [GS_SURFACE_MOEBIUS_V] = {"moebius-v", "a Möbius strip", {"moebiusv", "mobiusv", "twangov"}},
    [GS_SURFACE_KLEIN] = {"klein", "a Klein bottle", {"klein", "kleens", "kleingo"}},
};

const char *gs_grid_surface_name(GsSurface surface)
{
    return (uint32_t)surface < G_N_ELEMENTS(surfaces) ? surfaces[surface].name : NULL;
}

const char *gs_grid_surface_phrase(GsSurface surface)
{
    return surfaces[surface].phrase;
}

/* Lower case, with no accents, spaces, hyphens or words such as "strip". */
static char *simplify_name(const char *name)
{
    g_autofree char *parts =
        g_str_is_ascii(name) ? g_strdup(name) : g_utf8_normalize(name, -1, G_NORMALIZE_NFKD);
    GString *letters = g_string_new(NULL);
    for (const char *at = parts; at && *at; at = g_utf8_next_char(at)) {
        if (g_unichar_isalnum(g_utf8_get_char(at))) {
            g_string_append_unichar(letters, g_unichar_tolower(g_utf8_get_char(at)));
        }
    }
    g_string_replace(letters, "strip", "", 1);
    g_string_replace(letters, "band", "", 1);
    g_string_replace(letters, "bottle", "", 1);
    return g_string_free(letters, FALSE);
}

GsStatus gs_grid_surface_parse(const char *name, GsSurface *surface, GsError *error)
{
    g_autofree char *valid = g_utf8_make_valid(name, (gssize)strnlen(name, GS_GRID_MAX_NAME));
    g_autofree char *wanted = simplify_name(valid);
    for (size_t i = 0; i < G_N_ELEMENTS(surfaces); i++) {
        if (g_strv_contains(surfaces[i].spellings, wanted)) {
            *surface = (GsSurface)i;
            return GS_OK;
        }
    }
    return gs_error_set(error, GS_ERROR_INPUT,
                        "there is no surface '%s'; choose plane, cylinder, torus (Torque, Torgo), "
                        "moebius (Twango), moebius-v or klein (Kleens, Kleingo)",
                        valid);
}
