/* gamesolve dudeney --html: the puzzles as a small book of web pages. */
#ifndef DUDENEY_BOOK_H
#define DUDENEY_BOOK_H

#include "base/text/writer.h"
#include "dudeney/claims.h"

typedef struct Book Book;

/* Makes the folder. NULL after a failure. */
Book *book_new(Cli *cli, const char *folder);
void book_free(Book *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Book, book_free)

/* Adds the chapter of the puzzle whose claims have just been checked. */
void book_add(Book *book, Claims *claims, const char *title);

/* Writes the chapters and their index. */
bool book_save(Book *book);

/* In figures.c: appends a chapter's computed table or picture. */
void book_put_figure(GsTextWriter *out, const char *name, void *claims);

#endif
