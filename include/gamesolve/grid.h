/**
 * @file grid.h
 * @brief Queens and Tango on glued surfaces: read, draw, hint and generate.
 *
 * A #GsGrid is a square board of either game. gs_grid_puzzle() turns it into a #GsPuzzle, which
 * puzzle.h solves and counts. Cells are numbered from 0 in reading order. A true cell is a queen or
 * a sun, and a false one is crossed out or a moon.
 *
 * Link with `pkg-config --libs gamesolve-grid`. Threads may share a board that none of them
 * changes. Free text with gs_free().
 */
#ifndef GAMESOLVE_GRID_H
#define GAMESOLVE_GRID_H

#include <gamesolve/puzzle.h>

GS_BEGIN_DECLS

/** @brief A board: its surface, its regions or signs, and its marks. */
typedef struct GsGrid GsGrid;

/** @brief The limits on a board. */
enum GsGridLimit {
    GS_GRID_MAX_SIZE = 64,  /**< Rows, and columns. */
    GS_GRID_MAX_NAME = 255, /**< Bytes in its name. */
    GS_GRID_MAX_LABEL = 31, /**< Bytes in a region's label. */
};

/** @brief A board's game: a #GsGridGameCode. */
typedef int32_t GsGridGame;

/** @brief The values of #GsGridGame. */
enum GsGridGameCode {
    GS_GRID_EITHER = 0, /**< For reading: whichever the text shows. */
    GS_GRID_QUEENS = 1, /**< One queen in each row, column and region, and no two touching. */
    GS_GRID_TANGO = 2,  /**< As many suns as moons in each line, and no three alike in a row. */
};

/**
 * @brief A surface's name, as a puzzle file has it.
 * @param surface The surface.
 * @return A constant string such as "moebius", or NULL if there is no such surface.
 */
GS_API const char *gs_grid_surface_name(GsSurface surface);

/**
 * @brief Find a surface by its name or a variant's, such as "Klein bottle" or "Torgo".
 * @param name         Letter case, spaces and hyphens do not count.
 * @param[out] surface The surface.
 * @param[out] error   Lists the names on failure.
 * @return #GS_OK or #GS_ERROR_INPUT.
 */
GS_API GsStatus gs_grid_surface_parse(const char *name, GsSurface *surface, GsError *error);

/**
 * @brief Make an empty board: Tango with no clues, or Queens with each row as a region.
 * @param game       Queens or Tango.
 * @param size       From 1 to #GS_GRID_MAX_SIZE, and even for Tango.
 * @param surface    How its borders are glued.
 * @param[out] grid  Free with gs_grid_free().
 * @param[out] error Names the cause on failure.
 * @return #GS_OK, #GS_ERROR_INPUT or #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_grid_new(GsGridGame game, uint32_t size, GsSurface surface, GsGrid **grid,
                            GsError *error);

/**
 * @brief Copy a board.
 * @param grid       The board.
 * @param[out] copy  Free with gs_grid_free().
 * @param[out] error Names the cause on failure.
 * @return #GS_OK or #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_grid_copy(const GsGrid *grid, GsGrid **copy, GsError *error);

/**
 * @brief Free a board.
 * @param grid The board, or NULL.
 */
GS_API void gs_grid_free(GsGrid *grid);

/**
 * @brief A board's game.
 * @param grid The board.
 * @return #GS_GRID_QUEENS or #GS_GRID_TANGO.
 */
GS_API GsGridGame gs_grid_game(const GsGrid *grid);

/**
 * @brief A board's size.
 * @param grid The board.
 * @return How many rows it has, and columns.
 */
GS_API uint32_t gs_grid_size(const GsGrid *grid);

/**
 * @brief A board's surface.
 * @param grid The board.
 * @return How its borders are glued.
 */
GS_API GsSurface gs_grid_surface(const GsGrid *grid);

/**
 * @brief A board's name.
 * @param grid The board.
 * @return Text that lasts as long as the board, or NULL if it has no name.
 */
GS_API const char *gs_grid_name(const GsGrid *grid);

/**
 * @brief The label of a cell's region. Cells of one region give the same pointer.
 * @param grid The board.
 * @param cell The cell.
 * @return Text that lasts as long as the board; NULL for Tango, or if there is no such cell.
 */
GS_API const char *gs_grid_region(const GsGrid *grid, uint32_t cell);

/**
 * @brief The clue between a cell and the next one, which may lie across a glued border.
 * @param grid  The board.
 * @param cell  The cell.
 * @param below Whether the next cell is the one below, and not the one to the right.
 * @return '=' if they are alike, 'x' if they differ, and else 0.
 */
GS_API char gs_grid_sign(const GsGrid *grid, uint32_t cell, bool below);

/**
 * @brief What a cell holds.
 * @param grid The board.
 * @param cell The cell.
 * @return Its mark; #GS_MARK_OPEN if there is no such cell.
 */
GS_API GsMark gs_grid_mark(const GsGrid *grid, uint32_t cell);

/**
 * @brief Fill a cell in, or open it again.
 * @param grid       The board.
 * @param cell       The cell.
 * @param mark       Replaces its mark.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK or #GS_ERROR_INPUT.
 */
GS_API GsStatus gs_grid_set_mark(GsGrid *grid, uint32_t cell, GsMark mark, GsError *error);

/** @brief The largest size of a board under Takuzu's rule. */
#define GS_GRID_MAX_TAKUZU 16

/**
 * @brief Whether a board has Takuzu's rule: no two rows are equal, and no two columns.
 * @param grid The board.
 * @return Whether it has.
 */
GS_API bool gs_grid_takuzu(const GsGrid *grid);

/**
 * @brief Add Takuzu's rule to a Tango board, or take it away.
 * @param grid       The board, of a size up to #GS_GRID_MAX_TAKUZU.
 * @param takuzu     Whether the rule holds.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK or #GS_ERROR_INPUT.
 */
GS_API GsStatus gs_grid_set_takuzu(GsGrid *grid, bool takuzu, GsError *error);

/**
 * @brief A board as cells and constraints. The cell in row i and column j, from 1, is `x_i_j`.
 * @param grid        The board. Its marks become the puzzle's.
 * @param[out] puzzle Free with gs_puzzle_free().
 * @param[out] error  Names the cause on failure.
 * @return #GS_OK or #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_grid_puzzle(const GsGrid *grid, GsPuzzle **puzzle, GsError *error);

/** @brief How to read boards. Zero is every member's default. */
typedef struct GsGridReading {
    uint32_t struct_size; /**< `sizeof(GsGridReading)`. */
    GsGridGame game;      /**< A board of the other game is an error. Default: either. */
    const char *surface;  /**< A surface's name, which overrides the text's. Default: none. */
    /** What the text writes for a sun, a moon and an open cell, as "10x" or "1,-1,0". Default: the
     * one common spelling that fits; it is an error if several do. */
    const char *cells;
    const char *source; /**< What to call the text in messages, such as its path. Default: none. */
} GsGridReading;

/** @brief Gives the boards of a text, one by one. */
typedef struct GsGridReader GsGridReader;

/**
 * @brief Begin to read a text, in the puzzle file format or another common spelling.
 * @param bytes       The text. It is cleaned as by gs_text_clean(), and copied.
 * @param length      Its length in bytes.
 * @param reading     How to read it, or NULL. It is copied.
 * @param[out] reader Free with gs_grid_reader_free().
 * @param[out] error  Names the cause on failure.
 * @return #GS_OK, #GS_ERROR_INPUT or #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_grid_reader_new(const char *bytes, size_t length, const GsGridReading *reading,
                                   GsGridReader **reader, GsError *error);

/**
 * @brief Free a reader. The boards that it gave stay valid.
 * @param reader The reader, or NULL.
 */
GS_API void gs_grid_reader_free(GsGridReader *reader);

/**
 * @brief Read the next board. After a bad one, the next call goes on with the one that follows it.
 * @param reader     The reader.
 * @param[out] grid  Free with gs_grid_free(). NULL after the last board, and on failure.
 * @param[out] error Gives the line and column of a fault.
 * @return #GS_OK; #GS_ERROR_INPUT for a bad board, or once if the text has none; #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_grid_reader_next(GsGridReader *reader, GsGrid **grid, GsError *error);

/**
 * @brief What the reader had to assume about the latest board, such as that `1` is a sun.
 * @param reader The reader.
 * @return Text to show to the user, valid until the next board; or NULL if it assumed nothing. It
 *         also says, once, what was passed over; so ask after the end of the text too.
 */
GS_API const char *gs_grid_reader_note(const GsGridReader *reader);

/**
 * @brief Write a board in the puzzle file format.
 * @param grid       The board.
 * @param[out] text  Its lines, each with a newline.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK or #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_grid_format(const GsGrid *grid, char **text, GsError *error);

/**
 * @brief Write a solution on one line: each row's queen's column, as "3,1,4,2", or "SM/MS".
 * @param grid       The board.
 * @param solution   A solution of its puzzle.
 * @param[out] text  With no newline.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK or #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_grid_answer(const GsGrid *grid, const uint8_t *solution, char **text,
                               GsError *error);

/** @brief Bits of GsGridView::flags. */
enum GsGridViewFlag {
    GS_GRID_VIEW_COLOUR = 1 << 0, /**< Colour a diagram with a terminal's escape sequences. */
};

/** @brief What to show on a board. Zero is every member's default. */
typedef struct GsGridView {
    uint32_t struct_size;     /**< `sizeof(GsGridView)`. */
    uint32_t flags;           /**< #GsGridViewFlag bits. */
    const uint8_t *solution;  /**< Fills the open cells. Default: none. */
    const uint8_t *highlight; /**< A byte a cell: those that are not 0 stand out. Default: none. */
} GsGridView;

/**
 * @brief Draw a board for a terminal. Beyond a glued border stands the row or column that it meets.
 * @param grid       The board.
 * @param view       What to show, or NULL.
 * @param[out] text  Its lines, each with a newline.
 * @param[out] error Names the cause on failure.
 * @return #GS_OK, #GS_ERROR_INPUT or #GS_ERROR_MEMORY.
 */
GS_API GsStatus gs_grid_diagram(const GsGrid *grid, const GsGridView *view, char **text,
                                GsError *error);

/**
 * @brief Draw a board as SVG. Beyond a glued border lie the cells that it meets, faintly.
 * @param grid       The board.
 * @param view       What to show, or NULL.
 * @param[out] text  One `svg` element, which serves as a file too.
 * @param[out] error Names the cause on failure.
 * @return As gs_grid_diagram().
 */
GS_API GsStatus gs_grid_svg(const GsGrid *grid, const GsGridView *view, char **text,
                            GsError *error);

/**
 * @brief Make a page on which to play a board. It needs no server and no network.
 *
 * A Tango board's filled cells are its givens. The marks on a Queens board can be changed.
 *
 * @param grid       The board.
 * @param options    Limits for solving it, or NULL.
 * @param[out] text  The HTML.
 * @param[out] error Names the cause on failure.
 * @return As gs_puzzle_solve().
 */
GS_API GsStatus gs_grid_page(const GsGrid *grid, const GsOptions *options, char **text,
                             GsError *error);

/** @brief How hard a deduction is, or a puzzle by its hardest: a #GsGridDifficultyCode. */
typedef int32_t GsGridDifficulty;

/** @brief The values of #GsGridDifficulty. */
enum GsGridDifficultyCode {
    GS_GRID_ANY = 0,    /**< None is given. */
    GS_GRID_EASY = 1,   /**< One rule settles a cell, or a region lies within one line. */
    GS_GRID_MEDIUM = 2, /**< A queen would block a whole line or region; Tango within one line. */
    GS_GRID_HARD = 3,   /**< Some regions fill as many lines; in Tango, a short contradiction. */
    GS_GRID_EXPERT = 4, /**< A guess leads by easy steps to a contradiction. */
    GS_GRID_SEARCH = 5, /**< Only a search shows it. No generated puzzle is so hard. */
};

/**
 * @brief A difficulty's name, as `--difficulty` takes it.
 * @param difficulty The difficulty.
 * @return A constant string such as "hard", or NULL if there is no such difficulty.
 */
GS_API const char *gs_grid_difficulty_name(GsGridDifficulty difficulty);

/** @brief What a hint tells: a #GsGridHintKindCode. */
typedef int32_t GsGridHintKind;

/** @brief The values of #GsGridHintKind. */
enum GsGridHintKindCode {
    GS_GRID_HINT_FORCED = 0,     /**< Its cells are open, and every solution has them so. */
    GS_GRID_HINT_WRONG = 1,      /**< The marks leave no solution, and its cells are to blame. */
    GS_GRID_HINT_SOLVED = 2,     /**< Nothing is left to do. */
    GS_GRID_HINT_CHOICE = 3,     /**< Each open cell can go either way, its one cell among them. */
    GS_GRID_HINT_UNSOLVABLE = 4, /**< There is no solution, whatever the marks. */
};

/** @brief A hint. The library makes it, in one block with what it points to. */
typedef struct GsGridHint {
    uint32_t struct_size;        /**< The library's `sizeof(GsGridHint)`. */
    GsGridHintKind kind;         /**< What it tells. */
    GsGridDifficulty difficulty; /**< Of a forced step; else #GS_GRID_ANY. */
    uint32_t count;              /**< How many cells it is about. */
    const GsLiteral *cells;      /**< Each with the value that it must take, or wrongly has. */
    const char *reason;          /**< In plain words, with rows and columns counted from 1. */
} GsGridHint;

/**
 * @brief Find a wrong mark, or else the easiest next deduction.
 *
 * A deduction never assumes that the board has only one solution.
 *
 * @param grid       The board.
 * @param options    Limits, or NULL.
 * @param[out] hint  Free with gs_free().
 * @param[out] error Names the cause on failure.
 * @return As gs_puzzle_solve().
 */
GS_API GsStatus gs_grid_hint(const GsGrid *grid, const GsOptions *options, GsGridHint **hint,
                             GsError *error);

/** @brief What to generate. The same recipe gives the same puzzle on every machine. */
typedef struct GsGridRecipe {
    uint32_t struct_size; /**< `sizeof(GsGridRecipe)`. */
    GsGridGame game;      /**< Queens or Tango. */
    uint32_t size;        /**< As for gs_grid_new(). */
    GsSurface surface;    /**< Default: the plane. */
    uint64_t seed;        /**< Any number. */
    /** That of the hardest deduction needed. Default: medium, or easy if the size has none. */
    GsGridDifficulty difficulty;
    uint32_t reserved; /**< Leave it 0. */
    uint64_t takuzu;   /**< 1 for a Tango puzzle with Takuzu's rule. */
} GsGridRecipe;

/**
 * @brief Make a puzzle with exactly one solution. Its regions are connected, on its surface.
 * @param recipe     What to make.
 * @param options    Limits, or NULL.
 * @param[out] grid  Its name tells the recipe. Free with gs_grid_free().
 * @param[out] error Names the cause on failure.
 * @return #GS_OK; #GS_ERROR_INPUT, also if no board of that size has a solution;
 *         #GS_ERROR_LIMIT, also if none that hard was found; #GS_ERROR_MEMORY or
 *         #GS_ERROR_CANCELLED.
 */
GS_API GsStatus gs_grid_generate(const GsGridRecipe *recipe, const GsOptions *options,
                                 GsGrid **grid, GsError *error);

GS_END_DECLS

#endif
