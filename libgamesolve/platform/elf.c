/* Vetting a shared library's file before the dynamic loader maps it. */
#include "platform/platform.h"

#ifdef GS_HAVE_ELF
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

/* A linker puts the table of sections last, and libelf finds no section unless it is all there. */
bool gs_module_is_cut_short(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    (void)elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ, NULL);
    GElf_Ehdr header;
    size_t sections = 0;
    bool cut = gelf_getehdr(elf, &header) &&
               (elf_getshdrnum(elf, &sections) != 0 || sections < header.e_shnum);
    elf_end(elf);
    close(file);
    return cut;
}
#else
bool gs_module_is_cut_short(const char *path)
{
    return false;
}
#endif
