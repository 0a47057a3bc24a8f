/* The files in CACHE/gamesolve/verified. */
#include "check/table/record.h"

#include "game/digest.h"
#include "store/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

/* For g_free(); NULL if the table can have no record. */
static char *record_path(const GsTable *table, GsRules *rules)
{
    const GsFile *file = table->file;
    const char *code = file ? gs_rules_code(rules) : NULL;
    if (!code) {
        return NULL;
    }
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)code, -1);
    g_checksum_update(checksum, file->header.bytes, file->header.length);
    for (uint32_t i = 0; i < file->section_count; i++) {
        const GsSection *section = &file->sections[file->order[i]];
        uint8_t head[GS_SECTION_BYTES] = {0};
        gs_section_encode(section, head);
        g_checksum_update(checksum, head, sizeof head);
        g_checksum_update(checksum, section->index, (gssize)gs_section_index_bytes(section));
    }
    return g_build_filename(g_get_user_cache_dir(), "gamesolve", "verified",
                            g_checksum_get_string(checksum), NULL);
}

bool gs_record_has(const GsTable *table, GsRules *rules)
{
    g_autofree char *path = record_path(table, rules);
    return path && access(path, F_OK) == 0;
}

void gs_record_add(const GsTable *table, GsRules *rules, GsRun *run)
{
    g_autofree char *path = record_path(table, rules);
    if (!path || access(path, F_OK) == 0) {
        return;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = g_mkdir_with_parents(folder, 0700) == 0
                         ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666)
                         : -1;
    if (descriptor >= 0) {
        close(descriptor);
    } else if (gs_counts_total(&table->counts) >= GS_LARGE_TABLE) {
        gs_run_notice(run,
                      "'%s' will be verified again next time, because '%s' cannot be written: %s; "
                      "set XDG_CACHE_HOME to a folder that can",
                      table->file->path, folder, g_strerror(errno));
    }
}
