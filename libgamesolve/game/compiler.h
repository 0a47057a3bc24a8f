/* Running the user's C compiler on a game's source files. No shell sees their names. */
#ifndef GS_GAME_COMPILER_H
#define GS_GAME_COMPILER_H

#include <gamesolve/base.h>

#include <glib.h>

typedef struct GsCompiler {
    const char *name;   /* the file or folder, as the user gave it */
    GPtrArray *compile; /* the program, its flags and the source files */
    GPtrArray *link;    /* the words that follow those when a plug-in is made */
    char *kit;          /* the archive among them, or NULL if the library came without it */
    char *log;          /* for messages too long for a GsError; the caller may set it */
} GsCompiler;

/* Prepares the command for a C file, or for the C files of a folder. Clear it even on failure. */
GsStatus gs_compiler_init(GsCompiler *compiler, const char *name, GsError *error);
void gs_compiler_clear(GsCompiler *compiler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GsCompiler, gs_compiler_clear)

/* Lists every file that the compiler reads, one a line, for g_free(). */
GsStatus gs_compiler_list_inputs(const GsCompiler *compiler, char **inputs, GsError *error);

GsStatus gs_compiler_build(const GsCompiler *compiler, const char *plugin, GsError *error);

#endif
