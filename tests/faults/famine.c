/* A library to preload. The allocation numbered FAMINE_AT fails, counting from 1 when a command
 * begins. If that is 0, none does, and their number is the last line of standard error. */
#include <dlfcn.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");
int real_sigaction(int number, const void *action, void *before) __asm__("__sigaction");

static _Atomic unsigned long requests;
static unsigned long refused;

/* A command begins by taking over signals. */
int first_sigaction(int number, const void *action, void *before) __asm__("sigaction");
int first_sigaction(int number, const void *action, void *before)
{
    static bool begun;
    const char *setting = getenv("FAMINE_AT");
    if (setting && !begun) {
        begun = true;
        refused = strtoul(setting, NULL, 10);
        requests = 0;
    }
    return real_sigaction(number, action, before);
}

__attribute__((destructor)) static void end(void)
{
    if (refused == 0) {
        (void)fprintf(stderr, "%lu\n", requests);
    }
}

/* No program can help these: GLib crashes if it gets no room for a regular expression, and the
 * loader does not always say why it failed. */
static bool is_spared(const void *caller)
{
    Dl_info place;
    return dladdr(caller, &place) &&
           (strstr(place.dli_fname, "pcre") || strstr(place.dli_fname, "/ld-"));
}

static bool refuse(const void *caller)
{
    if (++requests != refused || is_spared(caller)) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    /* Refusing a budget's headroom refuses its block, after which `auto` may rightly take another
     * solver. The suite `memory` tests those refusals. */
    enum { HEADROOM = 32 << 10 };
    return size != HEADROOM && refuse(__builtin_return_address(0)) ? NULL : real_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
    return refuse(__builtin_return_address(0)) ? NULL : real_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    return size > 0 && refuse(__builtin_return_address(0)) ? NULL : real_realloc(ptr, size);
}
