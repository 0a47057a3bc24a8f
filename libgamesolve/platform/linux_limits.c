/* What this process may use of a Linux machine. Nothing here allocates, as memory may be short. */
#include "platform/linux_limits.h"

#include "platform/common.h"

#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* A group that is over a limit is slowed, or has pages reclaimed, and can still do small work. */
enum { LEAST_GROUP_BYTES = 8 << 20, FILE_BYTES = 8192 };

/* The start of one of the kernel's files; empty if there is no such file. */
static char *read_file(const char *folder, const char *name, char text[FILE_BYTES])
{
    char path[PATH_MAX];
    bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path;
    int file = fits ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    ssize_t length = 0;
    if (file >= 0) {
        length = read(file, text, FILE_BYTES - 1);
        close(file);
    }
    text[MAX(length, 0)] = '\0';
    return text;
}

/* The number after `label` in a file. For none, as for "max" and -1, it is `otherwise`. */
static uint64_t read_number(const char *folder, const char *name, const char *label,
                            uint64_t otherwise)
{
    char text[FILE_BYTES];
    const char *digits = strstr(read_file(folder, name, text), label);
    if (digits) {
        digits += strlen(label);
        digits += strspn(digits, " \t");
    }
    return digits && g_ascii_isdigit(*digits) ? strtoull(digits, NULL, 10) : otherwise;
}

/* What one group's folder allows. The names of the files differ between versions 1 and 2. */
typedef uint64_t (*Allowance)(const char *group, int version);

/* Cached files count as used, but the kernel gives them up when memory is wanted. */
static uint64_t memory_allowed(const char *group, int version)
{
    uint64_t limit =
        read_number(group, version == 1 ? "memory.limit_in_bytes" : "memory.max", "", UINT64_MAX);
    uint64_t high = read_number(group, "memory.high", "", UINT64_MAX);
    limit = MIN(limit, high);
    if (limit == UINT64_MAX) {
        return limit;
    }
    uint64_t used =
        read_number(group, version == 1 ? "memory.usage_in_bytes" : "memory.current", "", 0);
    uint64_t cached =
        read_number(group, "memory.stat", version == 1 ? "total_active_file" : "\nactive_file", 0) +
        read_number(group, "memory.stat", version == 1 ? "total_inactive_file" : "inactive_file",
                    0);
    used -= MIN(used, cached);
    return MAX(limit - MIN(limit, used), LEAST_GROUP_BYTES);
}

/* A quota is so much processor time in each period. */
static uint64_t cores_allowed(const char *group, int version)
{
    uint64_t quota = read_number(group, version == 1 ? "cpu.cfs_quota_us" : "cpu.max", "", 0);
    uint64_t period = version == 1 ? read_number(group, "cpu.cfs_period_us", "", 0)
                                   : read_number(group, "cpu.max", " ", 0);
    return quota && period ? (quota + period - 1) / period : UINT64_MAX;
}

/* Whether a list with commas, which ends at a colon, has `name`. */
static bool lists(const char *list, const char *name)
{
    for (size_t length; *list != ':'; list += length + (list[length] == ',')) {
        length = strcspn(list, ",:");
        if (length == strlen(name) && strncmp(list, name, length) == 0) {
            return true;
        }
    }
    return false;
}

/* Each line of /proc/self/cgroup is NUMBER:CONTROLLERS:GROUP, and version 2 lists no controller.
 * A group is bound by the limits of its ancestors too. */
static uint64_t least_allowed(const char *root, const char *controller, Allowance allowed)
{
    uint64_t least = UINT64_MAX;
    char text[FILE_BYTES];
    char *rest = read_file(root, "proc/self/cgroup", text);
    for (const char *line; (line = gs_split_off(&rest, "\n"));) {
        const char *controllers = strchr(line, ':');
        const char *group = controllers ? strchr(++controllers, ':') : NULL;
        int version = group == controllers ? 2 : 1;
        if (!group || (version == 1 && !lists(controllers, controller))) {
            continue;
        }
        char folder[PATH_MAX];
        size_t mount = (size_t)snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s", root,
                                        version == 1 ? controller : ".");
        size_t length = g_strlcat(folder, group + 1, sizeof folder);
        for (char *end = folder + MIN(length, sizeof folder - 1); end >= folder + mount;
             end = strrchr(folder, '/')) {
            *end = '\0';
            uint64_t limit = allowed(folder, version);
            least = MIN(least, limit);
        }
    }
    return least;
}

uint64_t gs_control_group_memory(const char *root)
{
    return least_allowed(root, "memory", memory_allowed);
}

uint64_t gs_control_group_cores(const char *root)
{
    return least_allowed(root, "cpu", cores_allowed);
}

/* What is left under a resource limit, of which /proc reports the use after `label`. */
static uint64_t resource_left(int resource, const char *label)
{
    uint64_t limit = gs_resource_limit(resource);
    uint64_t used = limit == UINT64_MAX ? 0 : read_number("/proc/self", "status", label, 0) * 1024;
    return used < limit ? limit - used : limit;
}

uint64_t gs_machine_addresses(void)
{
    uint64_t in_all = resource_left(RLIMIT_AS, "VmSize:");
    uint64_t writable = resource_left(RLIMIT_DATA, "VmData:");
    return MIN(in_all, writable);
}

uint64_t gs_machine_memory(void)
{
    uint64_t available =
        read_number("/proc", "meminfo", "MemAvailable:", gs_physical_memory() / 1024) * 1024;
    uint64_t in_group = gs_control_group_memory("");
    uint64_t addresses = gs_machine_addresses();
    return MIN(available, MIN(in_group, addresses));
}

uint32_t gs_machine_cores(void)
{
    /* Reading the quota takes longer than solving a small puzzle, so it is read once. */
    static _Atomic uint64_t quota;
    if (quota == 0) {
        quota = gs_control_group_cores("");
    }
    cpu_set_t set;
    bool known = sched_getaffinity(0, sizeof set, &set) == 0;
    uint32_t cores = known ? (uint32_t)CPU_COUNT(&set) : gs_online_cores();
    return (uint32_t)MIN(cores, quota);
}
