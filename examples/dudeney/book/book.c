/* Fills in the {{marks}} of the book's files, and writes its pages. */
#include "dudeney/book/book.h"

#include "dudeney/claims/study.h"

#include <errno.h>

extern const char gs_resource_frame_html[], gs_resource_book_css[], gs_resource_index_html[];
extern const char gs_resource_392_html[], gs_resource_393_html[], gs_resource_394_html[],
    gs_resource_395_html[], gs_resource_396_html[], gs_resource_397_html[], gs_resource_398_html[];

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GsPage, gs_page_free)

enum { FIRST_PUZZLE = 392, PUZZLES = 7 };

static const char *const texts[PUZZLES] = {
    gs_resource_392_html, gs_resource_393_html, gs_resource_394_html, gs_resource_395_html,
    gs_resource_396_html, gs_resource_397_html, gs_resource_398_html,
};

typedef struct {
    int number;
    const char *title;
    char *body;
    int confirmed, corrected;
} Chapter;

struct Book {
    Cli *cli;
    const char *folder;
    Chapter chapters[PUZZLES];
    int count;
};

typedef void (*PutMark)(GString *out, char **words, void *data);

static char *fill(const char *template, PutMark put, void *data)
{
    GString *out = g_string_new(NULL);
    for (const char *mark; (mark = strstr(template, "{{"));) {
        g_string_append_len(out, template, mark - template);
        template = strstr(mark, "}}") + 2;
        g_autofree char *inside = g_strndup(mark + 2, template - mark - 4);
        g_auto(GStrv) words = g_strsplit(inside, " ", 4);
        put(out, words, data);
    }
    return g_string_free(g_string_append(out, template), FALSE);
}

/* As printf(), but the arguments stay text. */
GS_PRINTF(2, 3) static void put_html(GString *out, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *html = g_markup_vprintf_escaped(format, args);
    va_end(args);
    g_string_append(out, html);
}

Book *book_new(Cli *cli, const char *folder)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        cli_fail(cli, CLI_EXIT_FAILED, "cannot make the folder '%s': %s", folder,
                 g_strerror(errno));
        return NULL;
    }
    Book *book = g_new0(Book, 1);
    *book = (Book){.cli = cli, .folder = folder};
    return book;
}

void book_free(Book *book)
{
    for (int i = 0; i < book->count; i++) {
        g_free(book->chapters[i].body);
    }
    g_free(book);
}

static void put_board(GString *out, Claims *claims, const char *id, const char *game,
                      const char *params)
{
    Cli *cli = claims->cli;
    const GsPageOptions options = {
        .struct_size = sizeof options, .flags = GS_PAGE_EXPLAIN | GS_PAGE_TRIM, .element_id = id};
    g_autoptr(Study) study = study_open(claims, game, params ? params : "", GS_METHOD_AUTO);
    g_autoptr(GsSolver) solver = NULL;
    g_autoptr(GsPage) page = NULL;
    if (!cli->status &&
        cli_check(cli, gs_solver_new(study->rules, &cli->options, &solver, &cli->error)) &&
        cli_check(cli, gs_page_new(solver, NULL, &options, &page, &cli->error))) {
        g_string_append(out, gs_page_html(page));
    }
}

static void put_claims(GString *out, const Claims *claims)
{
    g_string_append(out, "<h2>The claims, computed</h2>\n<ul class=\"claims\">\n");
    for (guint i = 0; i < claims->verdicts->len; i++) {
        const Verdict *verdict = &g_array_index(claims->verdicts, Verdict, i);
        const char *word = verdict->agree ? "confirmed" : "corrected";
        put_html(out, "<li class=\"%s\"><b class=\"verdict\">%s</b><p>%s</p>", word, word,
                 verdict->claim);
        if (!verdict->agree) {
            put_html(out, "<p class=\"claimed\">Claimed: %s</p>", verdict->claimed);
        }
        put_html(out, "<p class=\"computed\">Computed: %s</p></li>\n", verdict->computed);
    }
    g_string_append(out, "</ul>\n");
}

static void put_changes(GString *out, const Claims *claims)
{
    for (guint i = 0; i < claims->changes->len; i++) {
        g_autofree char *change = g_utf8_make_valid(claims->changes->pdata[i], -1);
        put_html(out,
                 "<p class=\"notice\">The board and the verdicts are for <code>%s</code>. The "
                 "text describes Dudeney's own rules.</p>\n",
                 change);
    }
}

static void put_in_chapter(GString *out, char **words, void *claims)
{
    if (strcmp(words[0], "board") == 0) {
        put_board(out, claims, words[1], words[2], words[3]);
    } else if (strcmp(words[0], "figure") == 0) {
        book_put_figure(out, claims, words[1]);
    } else if (strcmp(words[0], "changes") == 0) {
        put_changes(out, claims);
    } else {
        put_claims(out, claims);
    }
}

void book_add(Book *book, Claims *claims, const char *title)
{
    Chapter *chapter = &book->chapters[book->count++];
    *chapter =
        (Chapter){.number = claims->puzzle,
                  .title = title,
                  .body = fill(texts[claims->puzzle - FIRST_PUZZLE], put_in_chapter, claims)};
    for (guint i = 0; i < claims->verdicts->len; i++) {
        bool agree = g_array_index(claims->verdicts, Verdict, i).agree;
        chapter->confirmed += agree;
        chapter->corrected += !agree;
    }
}

static void put_contents(GString *out, char **words, void *data)
{
    const Book *book = data;
    for (const Chapter *chapter = book->chapters; chapter < book->chapters + book->count;
         chapter++) {
        put_html(out, "<li><a href=\"%d.html\"><b>%d</b> <span>%s</span> <small>%d confirmed",
                 chapter->number, chapter->number, chapter->title, chapter->confirmed);
        if (chapter->corrected) {
            put_html(out, ", <em>%d corrected</em>", chapter->corrected);
        }
        g_string_append(out, "</small></a></li>\n");
    }
}

typedef struct {
    const char *title, *body;
    GString *links;
} Frame;

static void put_in_frame(GString *out, char **words, void *data)
{
    const Frame *frame = data;
    if (strcmp(words[0], "title") == 0) {
        put_html(out, "%s", frame->title);
    } else if (strcmp(words[0], "style") == 0) {
        g_string_append(out, gs_resource_book_css);
    } else {
        g_string_append(out, strcmp(words[0], "links") == 0 ? frame->links->str : frame->body);
    }
}

static bool save_page(Book *book, const char *name, Frame frame)
{
    g_autofree char *path = g_build_filename(book->folder, name, NULL);
    g_autofree char *html = fill(gs_resource_frame_html, put_in_frame, &frame);
    return cli_check(book->cli, gs_text_save(path, html, &book->cli->error));
}

static bool save_chapter(Book *book, const Chapter *chapter)
{
    g_autoptr(GString) links = g_string_new("<a href=\"index.html\">Contents</a>");
    for (const Chapter *other = book->chapters; other < book->chapters + book->count; other++) {
        put_html(links, " <a href=\"%d.html\" title=\"%s\" aria-current=\"%s\">%d</a>",
                 other->number, other->title, other == chapter ? "page" : "false", other->number);
    }
    g_autofree char *name = g_strdup_printf("%d.html", chapter->number);
    g_autofree char *title = g_strdup_printf("%d. %s", chapter->number, chapter->title);
    return save_page(book, name, (Frame){title, chapter->body, links});
}

bool book_save(Book *book)
{
    for (int i = 0; i < book->count; i++) {
        if (!save_chapter(book, &book->chapters[i])) {
            return false;
        }
    }
    g_autofree char *body = fill(gs_resource_index_html, put_contents, book);
    g_autoptr(GString) links = g_string_new(NULL);
    return save_page(book, "index.html", (Frame){"Dudeney's Puzzle Games", body, links});
}
