/* For the example libraries: the public structs that can grow. */
#ifndef EXAMPLES_COMMON_STRUCTS_H
#define EXAMPLES_COMMON_STRUCTS_H

#include <gamesolve/base.h>

#include <stdio.h>
#include <string.h>

static inline GsStatus struct_refuse(const char *type, const char *why, GsError *error)
{
    if (error) {
        error->status = GS_ERROR_INPUT;
        (void)snprintf(error->message, sizeof error->message, "the %s %s", type, why);
    }
    return GS_ERROR_INPUT;
}

static inline uint32_t struct_size_of(const void *sized)
{
    return sized ? *(const uint32_t *)sized : 0;
}

/* Copies between two ages of a struct called `type`. `to` keeps its own size, and members that
 * `from` lacks become zero. Fails if either is NULL or has no size. */
static inline GsStatus struct_copy(void *to, const void *from, const char *type, GsError *error)
{
    uint32_t room = struct_size_of(to);
    uint32_t given = struct_size_of(from);
    if (room < 8 || given < 8 || (room | given) > UINT16_MAX) {
        return struct_refuse(type, "is NULL, or its struct_size is not its sizeof", error);
    }
    memset(to, 0, room);
    memcpy(to, from, room < given ? room : given);
    *(uint32_t *)to = room;
    return GS_OK;
}

/* The same for a caller's options. A member that is set but that `own` lacks is refused. */
static inline GsStatus struct_read(void *own, const void *given, const char *type, GsError *error)
{
    GsStatus status = struct_copy(own, given, type, error);
    for (uint32_t at = struct_size_of(own); status == GS_OK && at < struct_size_of(given); at++) {
        if (((const char *)given)[at] != 0) {
            return struct_refuse(type, "sets a member that is newer than this library", error);
        }
    }
    return status;
}

#endif
