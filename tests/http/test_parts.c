/* The parts of the daemon whose edge cases cannot be reached well from outside. */
#include "tests/http/support/support.h"

#include <sys/stat.h>

#include "common/cgroup.h"
#include "server/limits/pool.h"

TEST(sizes_and_times_are_read_exactly_or_refused) {
    static const struct {
        const char *text;
        uint64_t value;
    } sizes[] = {{"0", 0},           {"4096", 4096},     {" 1.5 GiB ", 3 * GIB / 2},
                 {"64mi", 64 * MIB}, {"10MB", 10000000}, {"1e6", 1000000}},
      times[] = {{"250ms", 250 * MILLISECOND}, {"0.1", SECOND / 10}, {"2m", 120 * SECOND}};
    uint64_t value;
    for (size_t i = 0; i < COUNT(sizes); i++) {
        assert_true(parse_bytes(sizes[i].text, &value));
        assert_int_equal(value, sizes[i].value);
    }
    for (size_t i = 0; i < COUNT(times); i++) {
        assert_true(parse_duration(times[i].text, &value));
        assert_int_equal(value, times[i].value);
    }
    for (const char *const *text = LIST("", "MiB", "-1", "1.000", "1,5G", "0x10", "inf", "nan",
                                        "1 2", "1MiBs", "99999999999TiB", "18446744073709551617");
         *text; text++) {
        assert_false(parse_bytes(*text, &value));
    }
}

static void make_folders(const char *const *names) {
    for (; *names; names++) {
        assert_int_equal(mkdir(scratch_path(*names), 0700), 0);
    }
}

TEST(the_lowest_limit_above_a_v2_group_counts) {
    make_folders(LIST("v2", "v2/pod", "v2/pod/app"));
    cgroup_paths paths = {scratch_file("groups", TEXT("0::/pod/app\n")), scratch_path("v2")};
    scratch_file("v2/pod/app/memory.max", TEXT("max\n"));
    scratch_file("v2/pod/app/cpu.max", TEXT("max 100000\n"));
    assert_int_equal(cgroup_memory(&paths), UINT64_MAX);
    assert_int_equal(cgroup_cores(&paths), UINT64_MAX);
    scratch_file("v2/pod/memory.max", TEXT("1048576\n"));
    scratch_file("v2/pod/cpu.max", TEXT("150000 100000\n"));
    assert_int_equal(cgroup_memory(&paths), MIB);
    assert_int_equal(cgroup_cores(&paths), 2);
}

TEST(a_v1_container_sees_its_group_as_the_root) {
    make_folders(LIST("v1", "v1/memory", "v1/cpu,cpuacct"));
    cgroup_paths paths = {
        scratch_file("groups", TEXT("4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n0::/\n")),
        scratch_path("v1")};
    scratch_file("v1/memory/memory.limit_in_bytes", TEXT("2097152\n"));
    scratch_file("v1/cpu,cpuacct/cpu.cfs_quota_us", TEXT("50000\n"));
    scratch_file("v1/cpu,cpuacct/cpu.cfs_period_us", TEXT("100000\n"));
    assert_int_equal(cgroup_memory(&paths), 2 * MIB);
    assert_int_equal(cgroup_cores(&paths), 1);
}

TEST(the_pool_reuses_pages_until_they_are_old) {
    block_pool pool;
    pool_init(&pool, 64 * MIB);
    char *small = pool_resize(&pool, NULL, MIB), *large = pool_resize(&pool, NULL, 8 * MIB);
    pool_release(&pool, small);
    pool_release(&pool, large);
    assert_ptr_equal(pool_resize(&pool, NULL, MIB / 2), small);
    pool_release(&pool, small);
    pool_expire(&pool, 3600 * SECOND);
    assert_true(pool_spare_bytes(&pool) > 9 * MIB);
    pool_expire(&pool, 0);
    assert_int_equal(pool.mapped_bytes, 0);
}

TEST(the_pool_gives_up_unneeded_pages_to_keep_its_limit) {
    block_pool pool;
    pool_init(&pool, 16 * MIB);
    pool_release(&pool, pool_resize(&pool, NULL, 12 * MIB));
    char *oversized = memset(pool_resize(&pool, NULL, MIB), 'a', MIB);
    char *second = memset(pool_resize(&pool, NULL, 12 * MIB), 'b', 12 * MIB);
    assert_true(pool.mapped_bytes <= 16 * MIB);
    pool_release(&pool, second);
    char *grown = pool_resize(&pool, oversized, 15 * MIB);
    assert_true(pool.mapped_bytes <= 16 * MIB);
    assert_int_equal(grown[MIB - 1], 'a');
    pool_release(&pool, memset(grown, 'c', 15 * MIB));
    pool_expire(&pool, 0);
    assert_int_equal(pool.mapped_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_and_times_are_read_exactly_or_refused),
        cmocka_unit_test(the_lowest_limit_above_a_v2_group_counts),
        cmocka_unit_test(a_v1_container_sees_its_group_as_the_root),
        cmocka_unit_test(the_pool_reuses_pages_until_they_are_old),
        cmocka_unit_test(the_pool_gives_up_unneeded_pages_to_keep_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
