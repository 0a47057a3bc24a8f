/* Fills in the {{marks}} of the book's files, and writes its pages. */
#include "dudeney/book/book.h"

#include "base/text/template.h"
#include "dudeney/study.h"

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

/* The filled template, for gs_free(); or NULL after failing the command. */
static char *fill(Cli *cli, const char *template, const GsTemplateMark *marks, void *data)
{
    GsTextWriter out = {0};
    char *html = NULL;
    gs_template_fill(&out, template, marks, data);
    cli_check(cli, gs_text_writer_finish(&out, &html, &cli->error));
    return html;
}

/* As printf(), but the arguments stay text. */
GS_PRINTF(2, 3) static void put_html(GsTextWriter *out, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *html = g_markup_vprintf_escaped(format, args);
    va_end(args);
    gs_write(out, html);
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
        gs_free(book->chapters[i].body);
    }
    g_free(book);
}

/* {{board ID GAME PARAMS}}, where the parameters may be left out. */
static void put_board(GsTextWriter *out, const char *argument, void *data)
{
    Claims *claims = data;
    Cli *cli = claims->cli;
    g_auto(GStrv) words = g_strsplit(argument, " ", 3);
    const char *id = words[0], *game = words[1], *params = words[2];
    const GsPageOptions options = {
        .struct_size = sizeof options, .flags = GS_PAGE_EXPLAIN | GS_PAGE_TRIM, .element_id = id};
    g_autoptr(Study) study = study_open(claims, game, params ? params : "", GS_METHOD_AUTO);
    g_autoptr(GsSolver) solver = NULL;
    g_autoptr(GsPage) page = NULL;
    if (!cli->status &&
        cli_check(cli, gs_solver_new(study->rules, &cli->options, &solver, &cli->error)) &&
        cli_check(cli, gs_page_new(solver, NULL, &options, &page, &cli->error))) {
        gs_write(out, gs_page_html(page));
    }
}

static void put_claims(GsTextWriter *out, const char *argument, void *data)
{
    const Claims *claims = data;
    gs_write(out, "<h2>The claims, computed</h2>\n<ul class=\"claims\">\n");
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
    gs_write(out, "</ul>\n");
}

static void put_changes(GsTextWriter *out, const char *argument, void *data)
{
    const Claims *claims = data;
    for (guint i = 0; i < claims->changes->len; i++) {
        g_autofree char *change = g_utf8_make_valid(claims->changes->pdata[i], -1);
        put_html(out,
                 "<p class=\"notice\">The board and the verdicts are for <code>%s</code>. The "
                 "text describes Dudeney's own rules.</p>\n",
                 change);
    }
}

void book_add(Book *book, Claims *claims, const char *title)
{
    const GsTemplateMark marks[] = {
        {"board", .write = put_board},
        {"figure", .write = book_put_figure},
        {"changes", .write = put_changes},
        {"claims", .write = put_claims},
        {0},
    };
    Chapter *chapter = &book->chapters[book->count++];
    *chapter =
        (Chapter){.number = claims->puzzle,
                  .title = title,
                  .body = fill(book->cli, texts[claims->puzzle - FIRST_PUZZLE], marks, claims)};
    for (guint i = 0; i < claims->verdicts->len; i++) {
        bool agree = g_array_index(claims->verdicts, Verdict, i).agree;
        chapter->confirmed += agree;
        chapter->corrected += !agree;
    }
}

static void put_contents(GsTextWriter *out, const char *argument, void *data)
{
    const Book *book = data;
    for (const Chapter *chapter = book->chapters; chapter < book->chapters + book->count;
         chapter++) {
        put_html(out, "<li><a href=\"%d.html\"><b>%d</b> <span>%s</span> <small>%d confirmed",
                 chapter->number, chapter->number, chapter->title, chapter->confirmed);
        if (chapter->corrected) {
            put_html(out, ", <em>%d corrected</em>", chapter->corrected);
        }
        gs_write(out, "</small></a></li>\n");
    }
}

/* A page of the book: a chapter, or the index if `chapter` is NULL. */
typedef struct {
    const Book *book;
    const Chapter *chapter;
} Page;

static void put_links(GsTextWriter *out, const char *argument, void *data)
{
    const Page *page = data;
    if (!page->chapter) {
        return;
    }
    gs_write(out, "<a href=\"index.html\">Contents</a>");
    for (int i = 0; i < page->book->count; i++) {
        const Chapter *other = &page->book->chapters[i];
        put_html(out, " <a href=\"%d.html\" title=\"%s\" aria-current=\"%s\">%d</a>", other->number,
                 other->title, other == page->chapter ? "page" : "false", other->number);
    }
}

static bool save_page(Page page, const char *name, const char *title, const char *body)
{
    const GsTemplateMark marks[] = {
        {"title", .text = title},
        {"style", .raw = gs_resource_book_css},
        {"links", .write = put_links},
        {"body", .raw = body},
        {0},
    };
    Cli *cli = page.book->cli;
    g_autofree char *path = g_build_filename(page.book->folder, name, NULL);
    g_autofree char *html = body ? fill(cli, gs_resource_frame_html, marks, &page) : NULL;
    return html && cli_check(cli, gs_text_save(path, html, &cli->error));
}

bool book_save(Book *book)
{
    for (int i = 0; i < book->count; i++) {
        const Chapter *chapter = &book->chapters[i];
        g_autofree char *name = g_strdup_printf("%d.html", chapter->number);
        g_autofree char *title = g_strdup_printf("%d. %s", chapter->number, chapter->title);
        if (!save_page((Page){book, chapter}, name, title, chapter->body)) {
            return false;
        }
    }
    const GsTemplateMark marks[] = {{"contents", .write = put_contents}, {0}};
    g_autofree char *body = fill(book->cli, gs_resource_index_html, marks, book);
    return save_page((Page){book, NULL}, "index.html", "Dudeney's Puzzle Games", body);
}
