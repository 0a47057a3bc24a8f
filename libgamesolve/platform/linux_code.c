/* A digest of loaded modules, from their files.
 *
 * A file is found through /proc/self/maps, which marks one that has been replaced since it was
 * loaded. So a plug-in that is rebuilt while a program runs is never taken for the new code. */
#include "platform/code.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <gelf.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A larger file counts by its inode and time of change, because reading it would delay a query. */
enum { MOST_READ_BYTES = 8 << 20 };

/* These hold no game's rules. */
static const char *const runtimes[] = {
    "ld-*",        "ld64.so*",       "linux-*",          "libc.*",      "libm.so*",
    "libmvec.so*", "libdl.so*",      "librt.so*",        "libpthread*", "libgcc_s.*",
    "libstdc++.*", "libc++*",        "libatomic.*",      "lib*san.so*", "libclang_rt*",
    "libglib-2.*", "libgmodule-2.*", "libgamesolve.so*",
};

/* A library that imports one of these may take rules from outside its code. */
static const char *const outside_calls[] = {
    "dlopen",
    "dlmopen",
    "dlsym",
    "g_module_open*",
    "*getenv",
    "*environ",
    "fopen*",
    "open",
    "open64",
    "openat*",
    "__open*",
    "popen",
    "*ifstream*",
    "*filebuf*",
    "g_file_get_contents",
    "g_mapped_file_new",
};

static bool matches(const char *const *patterns, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (g_pattern_match_simple(patterns[i], name)) {
            return true;
        }
    }
    return false;
}

typedef struct Module {
    uintptr_t address; /* any within it */
    uintptr_t base;
    const char *name; /* empty for the program */
} Module;

static int holds_address(struct dl_phdr_info *info, size_t size, void *data)
{
    Module *module = data;
    for (int i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            module->address - info->dlpi_addr - segment->p_vaddr < segment->p_memsz) {
            *module = (Module){info->dlpi_addr + info->dlpi_phdr[i].p_vaddr, info->dlpi_addr,
                               info->dlpi_name};
            return 1;
        }
    }
    return 0;
}

static bool find_module(const void *address, Module *module)
{
    module->address = (uintptr_t)address;
    return dl_iterate_phdr(holds_address, module);
}

/* Opens the file that is mapped at `address`; -1 if it has been replaced or removed. */
static int open_mapped(uintptr_t address)
{
    g_autofree char *maps = NULL;
    char *rest = NULL;
    char *line = g_file_get_contents("/proc/self/maps", &maps, NULL, NULL)
                     ? strtok_r(maps, "\n", &rest)
                     : NULL;
    for (; line; line = strtok_r(NULL, "\n", &rest)) {
        char *dash;
        if (strtoull(line, &dash, 16) <= address && address < strtoull(dash + 1, NULL, 16)) {
            const char *path = strchr(line, '/'); /* which then ends in " (deleted)" */
            return path ? open(path, O_RDONLY | O_CLOEXEC) : -1;
        }
    }
    return -1;
}

typedef struct Walk {
    GChecksum *checksum;
    GArray *modules; /* in the order that they were found */
    bool complete;
    bool in_program; /* what follows is used by the program, and not by a game's library */
} Walk;

static void visit(Walk *walk, Module module)
{
    g_autofree char *name = g_path_get_basename(module.name);
    for (guint i = 0; i < walk->modules->len; i++) {
        if (g_array_index(walk->modules, Module, i).base == module.base) {
            return;
        }
    }
    if (!matches(runtimes, G_N_ELEMENTS(runtimes), name)) {
        g_array_append_val(walk->modules, module);
    }
}

static void visit_library(Walk *walk, const char *name)
{
    void *handle = name ? dlopen(name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    struct link_map *map = NULL;
    Module module;
    if (handle && dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map) == 0 &&
        find_module(map->l_ld, &module)) {
        visit(walk, module);
    } else {
        walk->complete = false;
    }
    if (handle) {
        dlclose(handle);
    }
}

/* The program and preloaded libraries can supply a symbol, even one that the library defines. */
static void visit_symbol(Walk *walk, const GElf_Sym *symbol, const char *name)
{
    Module module;
    if (!name || GELF_ST_BIND(symbol->st_info) == STB_LOCAL) {
        return;
    }
    if (symbol->st_shndx == SHN_UNDEF &&
        matches(outside_calls, G_N_ELEMENTS(outside_calls), name)) {
        walk->complete = false;
    }
    if (find_module(dlsym(RTLD_DEFAULT, name), &module)) {
        visit(walk, module);
    }
}

static void visit_section(Walk *walk, Elf *elf, Elf_Scn *section)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header)) {
        walk->complete = false;
    } else if (header.sh_type == SHT_DYNAMIC) {
        GElf_Dyn entry;
        for (int i = 0; gelf_getdyn(elf_getdata(section, NULL), i, &entry); i++) {
            if (entry.d_tag == DT_NEEDED) {
                visit_library(walk, elf_strptr(elf, header.sh_link, entry.d_un.d_val));
            }
        }
    } else if (header.sh_type == SHT_DYNSYM && !walk->in_program) {
        GElf_Sym symbol;
        for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
            visit_symbol(walk, &symbol, elf_strptr(elf, header.sh_link, symbol.st_name));
        }
    }
}

static void add_module(Walk *walk, Module module)
{
    int file = open_mapped(module.address);
    struct stat about;
    Elf *elf = fstat(file, &about) == 0 ? elf_begin(file, ELF_C_READ_MMAP, NULL) : NULL;
    size_t length = 0;
    const char *bytes = elf_rawfile(elf, &length);
    if (!bytes || !elf_nextscn(elf, NULL)) {
        walk->complete = false;
    } else if (length <= MOST_READ_BYTES) {
        g_checksum_update(walk->checksum, (const guchar *)bytes, (gssize)length);
    } else {
        const uint64_t facts[] = {about.st_dev, about.st_ino, length, about.st_ctim.tv_sec,
                                  about.st_ctim.tv_nsec};
        g_checksum_update(walk->checksum, (const guchar *)facts, sizeof facts);
    }
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        visit_section(walk, elf, section);
    }
    elf_end(elf);
    if (file >= 0) {
        close(file);
    }
}

/* The program goes last. It reads files for many purposes, so that says nothing of its game. */
static void add_modules(Walk *walk)
{
    Module program = {0};
    guint next = 0;
    for (; next < walk->modules->len; next++) {
        Module module = g_array_index(walk->modules, Module, next);
        if (module.name[0]) {
            add_module(walk, module);
        } else {
            program = module;
        }
    }
    walk->in_program = true;
    if (program.name) {
        add_module(walk, program);
    }
    for (; next < walk->modules->len; next++) {
        add_module(walk, g_array_index(walk->modules, Module, next));
    }
}

bool gs_modules_digest(GChecksum *checksum, const void *const *functions, size_t count,
                       const void *data)
{
    g_autoptr(GArray) modules = g_array_new(FALSE, FALSE, sizeof(Module));
    Walk walk = {checksum, modules, .complete = true};
    Module module;
    for (size_t i = 0; i < count; i++) {
        if (!find_module(functions[i], &module)) {
            return false;
        }
        uint64_t place = (uintptr_t)functions[i] - module.base;
        g_checksum_update(checksum, (const guchar *)&place, sizeof place);
        visit(&walk, module);
    }
    if (find_module(data, &module)) {
        visit(&walk, module);
    }
    (void)elf_version(EV_CURRENT);
    add_modules(&walk);
    return walk.complete;
}
