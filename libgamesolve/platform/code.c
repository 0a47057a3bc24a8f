/* The part of identifying code that every system can do. */
#include "platform/code.h"

#include <dlfcn.h>

#ifndef RTLD_NOLOAD
#define RTLD_NOLOAD 0
#endif

const char *gs_module_sources(const void *address)
{
    Dl_info module, holder;
    void *handle =
        dladdr(address, &module) ? dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!handle) {
        return NULL;
    }
    /* dlsym() also searches the libraries that the module uses. */
    const char *sources = dlsym(handle, "gs_plugin_sources");
    bool own = sources && dladdr(sources, &holder) && holder.dli_fbase == module.dli_fbase;
    dlclose(handle);
    return own ? sources : NULL;
}

#ifndef GS_HAVE_LINUX_CODE
bool gs_modules_digest(GChecksum *checksum, const void *const *functions, size_t count,
                       const void *data)
{
    return false;
}
#endif
