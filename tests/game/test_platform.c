/* What differs between systems, on the path that this build takes. */
#include "platform/platform.h"
#include "support/support.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#ifdef ON_LINUX
#include "platform/linux_limits.h"

#define MIB (UINT64_C(1) << 20)
#define V2 "sys/fs/cgroup/"

/* The files are as the kernel's cgroup-v1 and cgroup-v2 guides describe them. */
static const struct {
    const char *files[8][2];
    uint64_t bytes, cores;
} groups[] = {
    {{{"proc/self/cgroup", "0::/\n"}, {V2 "memory.max", "max\n"}, {V2 "cpu.max", "max 100000\n"}},
     UINT64_MAX,
     UINT64_MAX},
    {{{"proc/self/cgroup", "0::/\n"},
      {V2 "memory.max", "1073741824\n"},
      {V2 "memory.high", "536870912\n"},
      {V2 "memory.current", "314572800\n"},
      {V2 "memory.stat", "anon 209715200\ninactive_file 73400320\nactive_file 31457280\n"},
      {V2 "cpu.max", "150000 100000\n"}},
     (512 - 300 + 70 + 30) * MIB,
     2},
    {{{"proc/self/cgroup", "0::/job/step\n"},
      {V2 "job/memory.max", "209715200\n"},
      {V2 "job/memory.current", "104857600\n"},
      {V2 "job/cpu.max", "10000 100000\n"},
      {V2 "job/step/memory.max", "157286400\n"},
      {V2 "job/step/cpu.max", "800000 100000\n"}},
     100 * MIB,
     1},
    {{{"proc/self/cgroup", "0::/\n"},
      {V2 "memory.high", "104857600\n"},
      {V2 "memory.current", "209715200\n"}},
     8 * MIB,
     UINT64_MAX},
    {{{"proc/self/cgroup", "5:cpuset:/other\n4:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n0::/\n"},
      {V2 "memory/memory.limit_in_bytes", "209715200\n"},
      {V2 "memory/memory.usage_in_bytes", "104857600\n"},
      {V2 "memory/memory.stat", "inactive_file 1\ntotal_inactive_file 52428800\n"},
      {V2 "cpu/cpu.cfs_quota_us", "300000\n"},
      {V2 "cpu/cpu.cfs_period_us", "100000\n"},
      {V2 "cpu/docker/1/cpu.cfs_quota_us", "-1\n"},
      {V2 "cpu/docker/1/cpu.cfs_period_us", "100000\n"}},
     150 * MIB,
     3},
};

static void remove_tree(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    ck_assert_int_eq(g_remove(path), 0);
}

START_TEST(test_a_container_allows_the_least_that_any_of_its_groups_has_left)
{
    g_autofree char *root = g_dir_make_tmp(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(groups[_i].files) && groups[_i].files[i][0]; i++) {
        g_autofree char *path = g_build_filename(root, groups[_i].files[i][0], NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        ck_assert_int_eq(g_mkdir_with_parents(folder, 0700), 0);
        ck_assert(g_file_set_contents_full(path, groups[_i].files[i][1], -1, 0, 0600, NULL));
    }
    ck_assert_uint_eq(gs_control_group_memory(root), groups[_i].bytes);
    ck_assert_uint_eq(gs_control_group_cores(root), groups[_i].cores);
    remove_tree(root);
}
#endif

START_TEST(test_a_lock_keeps_out_even_its_own_process)
{
    g_autofree char *path = NULL;
    int first = g_file_open_tmp(NULL, &path, NULL), second = open(path, O_RDWR);
    ck_assert(gs_lock_take(first));
    ck_assert(!gs_lock_take(second));
    gs_lock_release(first);
    ck_assert(gs_lock_take(second));
    ck_assert_int_eq(close(first) + close(second) + unlink(path), 0);
}

START_TEST(test_a_program_finds_its_own_file)
{
    static const char constant = 0;
    g_autofree char *path = gs_module_path(&constant);
    ck_assert(g_path_is_absolute(path) && g_str_has_suffix(path, "/test-platform"));
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("platform");
    TCase *tests = test_case(suite, "platform");
#ifdef ON_LINUX
    tcase_add_loop_test(tests, test_a_container_allows_the_least_that_any_of_its_groups_has_left, 0,
                        G_N_ELEMENTS(groups));
#endif
    tcase_add_test(tests, test_a_lock_keeps_out_even_its_own_process);
    tcase_add_test(tests, test_a_program_finds_its_own_file);
    return suite;
}
