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

/* A module that imports one of these may take rules from outside its code. */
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
    "stdin",
    "*ifstream*",
    "*filebuf*",
    "g_file_get_contents",
    "g_mapped_file_new",
};

/* Variables that the compiler adds, or that a program borrows from a library. */
static const char *const foreign_variables[] = {"completed.*", "__do_fini.*", "__do_init.*", "*@*"};

/* Exports that give a program no way to set a variable. */
static const char *const harmless_exports[] = {"gs_plugin_*", "_init", "_fini"};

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
} Walk;

static bool is_runtime(Module module)
{
    g_autofree char *name = g_path_get_basename(module.name);
    return matches(runtimes, G_N_ELEMENTS(runtimes), name);
}

static void visit(Walk *walk, Module module)
{
    for (guint i = 0; i < walk->modules->len; i++) {
        if (g_array_index(walk->modules, Module, i).base == module.base) {
            return;
        }
    }
    if (!is_runtime(module)) {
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

/* What the symbols of one module show. A variable may hold a rule that is set at run time, unless
 * it is in a library that nothing but its games' hooks can enter. */
typedef struct Symbols {
    Elf *elf;
    bool listed; /* it has not been stripped, so its variables can be seen */
    bool has_variables;
    bool has_entrances;
} Symbols;

static bool is_variable(Elf *elf, const GElf_Sym *symbol)
{
    GElf_Shdr section;
    size_t names = 0;
    if (symbol->st_size == 0 || !gelf_getshdr(elf_getscn(elf, symbol->st_shndx), &section) ||
        !(section.sh_flags & SHF_WRITE)) {
        return false;
    }
    /* A constant that holds a pointer is writable only while it is being loaded. */
    const char *name =
        elf_getshdrstrndx(elf, &names) == 0 ? elf_strptr(elf, names, section.sh_name) : NULL;
    return !name || !g_str_has_prefix(name, ".data.rel.ro");
}

/* A program also has addresses of its own for some of the run-time's symbols, such as `stderr`. */
static bool is_of_runtime(const char *name)
{
    Module module;
    return find_module(dlsym(RTLD_NEXT, name), &module) && is_runtime(module);
}

/* The program and preloaded libraries can supply a symbol, even one that the library defines. */
static void visit_shared_symbol(Walk *walk, Symbols *symbols, const GElf_Sym *symbol,
                                const char *name)
{
    Module module;
    if (matches(outside_calls, G_N_ELEMENTS(outside_calls), name)) {
        walk->complete = false;
    }
    bool is_function =
        GELF_ST_TYPE(symbol->st_info) == STT_FUNC && GELF_ST_BIND(symbol->st_info) != STB_WEAK;
    if (symbol->st_shndx != SHN_UNDEF && (is_function || is_variable(symbols->elf, symbol)) &&
        !matches(harmless_exports, G_N_ELEMENTS(harmless_exports), name)) {
        symbols->has_entrances = true;
    }
    if (find_module(dlsym(RTLD_DEFAULT, name), &module) &&
        (module.name[0] || !is_of_runtime(name))) {
        visit(walk, module);
    }
}

static void visit_symbols(Walk *walk, Symbols *symbols, Elf_Scn *section, const GElf_Shdr *header)
{
    GElf_Sym symbol;
    for (int i = 0; walk->complete && gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
        const char *name = elf_strptr(symbols->elf, header->sh_link, symbol.st_name);
        if (name && header->sh_type == SHT_SYMTAB) {
            symbols->has_variables |=
                is_variable(symbols->elf, &symbol) &&
                !matches(foreign_variables, G_N_ELEMENTS(foreign_variables), name);
        } else if (name && GELF_ST_BIND(symbol.st_info) != STB_LOCAL) {
            visit_shared_symbol(walk, symbols, &symbol, name);
        }
    }
}

static void visit_section(Walk *walk, Symbols *symbols, Elf_Scn *section)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header)) {
        walk->complete = false;
    } else if (header.sh_type == SHT_DYNAMIC) {
        GElf_Dyn entry;
        for (int i = 0; gelf_getdyn(elf_getdata(section, NULL), i, &entry); i++) {
            if (entry.d_tag == DT_NEEDED) {
                visit_library(walk, elf_strptr(symbols->elf, header.sh_link, entry.d_un.d_val));
            }
        }
    } else if (header.sh_type == SHT_DYNSYM || header.sh_type == SHT_SYMTAB) {
        symbols->listed |= header.sh_type == SHT_SYMTAB;
        visit_symbols(walk, symbols, section, &header);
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
    Symbols symbols = {elf, .has_entrances = !module.name[0]};
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        visit_section(walk, &symbols, section);
    }
    if (symbols.has_entrances && (symbols.has_variables || !symbols.listed)) {
        walk->complete = false;
    }
    elf_end(elf);
    if (file >= 0) {
        close(file);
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
    for (guint i = 0; i < modules->len; i++) {
        add_module(&walk, g_array_index(modules, Module, i));
    }
    return walk.complete;
}
