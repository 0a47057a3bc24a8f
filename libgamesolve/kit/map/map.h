/* The inside of a map, and the steps by which gs_map_setup() makes one. Each step that returns
 * false has reported why. */
#ifndef GS_KIT_MAP_MAP_H
#define GS_KIT_MAP_MAP_H

#include <gamesolve/kit/map.h>

typedef struct GsMapPoint {
    double at[2];         /* X and Y, if `placed` */
    uint32_t column, row; /* in the diagram */
    uint32_t line;        /* where the text first names it */
    bool placed, joined;
} GsMapPoint;

struct GsMapPrivate {
    GsMapSpec spec;
    int token_count;
    GsMapPoint *points; /* NULL for a map of arcs */
    uint32_t link_count;
    uint32_t start_line;

    uint32_t width, height; /* of the diagram; 0 if there is none */
    char *strokes;
    uint16_t *labels;   /* the point, plus one, whose name begins at each character */
    size_t view_offset; /* in each thread's scratch */

    bool numbered;      /* every name is a number or a junction */
    const char *joiner; /* between the two names of a move */
    uint64_t *ways;     /* [k][p]: the ways to put k + 1 like tokens on p points */
    uint64_t second_ways;
    uint16_t *symmetries; /* [s][p]: where symmetry s takes point p */
    uint32_t symmetry_count;
};

/* links.c */

/* Makes room for so many points and links. */
bool gs_map_reserve(GsContext *ctx, GsMap *map, uint32_t points, uint64_t links);
/* Links are added in any order, and then sorted once, which drops those that repeat. */
void gs_map_add_link(GsMap *map, uint32_t from, uint32_t to);
void gs_map_sort_links(GsMap *map);
/* The link between two points, or GS_MAP_END. */
uint32_t gs_map_find_link(const GsMap *map, uint32_t from, uint32_t to);
/* Whether every point has a place to be drawn. */
bool gs_map_is_placed(const GsMap *map);

/* file.c reads what roads and lines share: the `start` and `at` lines, and titles. `read_line` gets
 * each other line, after its `keyword` if that is not NULL. */
bool gs_map_read_file(GsMap *map, GsWords *words, const char *keyword,
                      bool (*read_line)(GsWords *words, void *data), void *data);
/* For `read_line`: the point that the last word names. GS_NAMES_NONE after failing. */
uint32_t gs_map_join(GsMap *map, GsWords *words);

/* Tells the user that the line is passed over. */
void gs_map_note_title(const GsWords *words);

/* A small count in a message, as "two". */
const char *gs_map_count_word(int count);

/* roads.c, lines.c and arcs.c read GsMapSpec::text. */
bool gs_map_read_roads(GsContext *ctx, GsMap *map);
bool gs_map_read_lines(GsContext *ctx, GsMap *map);
bool gs_map_read_arcs(GsContext *ctx, GsMap *map);

/* The length of the arrow that `text` starts with; or 0. */
size_t gs_map_arrow_length(const char *text);

/* dot.c reads the arcs instead, if the text begins as DOT does. */
bool gs_map_is_dot(const GsMapSpec *spec);
bool gs_map_read_dot(GsContext *ctx, GsMap *map);

/* formats.c refuses by name the other formats of graphs. The second is for lines with no heading,
 * arrow or colon, whose numbers may be a matrix, counts or weights. `top` is before the first. */
bool gs_map_check_format(GsContext *ctx, const GsMapSpec *spec);
bool gs_map_check_numbers(GsWords top);

/* lattice.c places a map of lines that lacks places, if its lines can be rows and columns. `stops`
 * has the points of every line in turn, with GS_LINE_END before and after each line. */
enum { GS_LINE_END = UINT16_MAX };
bool gs_map_place_lines(GsContext *ctx, GsMap *map, const uint16_t *stops, uint32_t stop_count);

/* diagram.c draws in characters, if every point has a place and they fit a screen. */
bool gs_map_make_diagram(GsContext *ctx, GsMap *map);
/* Prints any diagram, with the first side's tokens in [square] and the rest in (round) brackets. */
void gs_map_print_diagram(const GsMap *map, const uint16_t *tokens, GsText *text);

/* picture.c */
void gs_map_reserve_view(GsGame *game, GsMap *map);

#endif
