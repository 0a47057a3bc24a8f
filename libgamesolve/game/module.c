/* Vetting a shared module's file before the dynamic loader maps it. */
#include "game/module.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef ElfW(Ehdr) Header;
typedef ElfW(Phdr) Segment;

static bool lacks_a_segment(int file, uint64_t size)
{
    Header header;
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_phentsize != sizeof(Segment)) {
        return false;
    }
    for (size_t i = 0; i < header.e_phnum; i++) {
        Segment segment;
        off_t place = (off_t)(header.e_phoff + i * sizeof segment);
        if (pread(file, &segment, sizeof segment, place) != sizeof segment ||
            (segment.p_type == PT_LOAD &&
             (segment.p_offset > size || segment.p_filesz > size - segment.p_offset))) {
            return true;
        }
    }
    return false;
}

bool gs_module_is_cut_short(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    struct stat facts;
    bool cut = fstat(file, &facts) == 0 && lacks_a_segment(file, (uint64_t)facts.st_size);
    close(file);
    return cut;
}
