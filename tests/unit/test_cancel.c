/* Work ends soon after a cancel. It is measured in the pages that are touched afterwards. */
#include "cases.h"

#include "api/job.h"
#include "format/outline.h"
#include "protobuf/syntaxes.h"
#include "values/proto.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>

enum { PAGE = 64 * 1024, PAGES = 64, BYTES = PAGE * PAGES, FEW_PAGES = 20 };

/* Memory that counts which of its pages are touched once it is armed. */
static struct {
    uint8_t *bytes;
    volatile sig_atomic_t touched;
    tenconv_job *job; /* is cancelled at the second page, if it is set */
} trap;

static void on_touch(int signal_number, siginfo_t *info, void *unused) {
    (void)signal_number, (void)unused;
    uintptr_t offset = (uintptr_t)info->si_addr - (uintptr_t)trap.bytes;
    if (offset >= BYTES) {
        abort();
    }
    mprotect(trap.bytes + offset / PAGE * PAGE, PAGE, PROT_READ | PROT_WRITE);
    if (++trap.touched == 2) {
        tenconv_cancel(trap.job);
    }
}

static void arm(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_touch, .sa_flags = SA_SIGINFO}, NULL);
    trap.touched = 0;
    mprotect(trap.bytes, BYTES, PROT_NONE);
}

static int map_trap(void **state) {
    (void)state;
    trap.bytes = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return trap.bytes == MAP_FAILED;
}

static int unmap_trap(void **state) {
    (void)state;
    return munmap(trap.bytes, BYTES);
}

static void arm_in_allocator(meter *books) {
    (void)books;
    arm();
}

typedef struct long_input {
    const char *query, *head, *unit, *tail;
    bool is_skimmed; /* first, at the speed of memory and to its end */
} long_input;

static span fill_trap(const long_input *row) {
    span parts[] = {bytes_of(row->head), bytes_of(row->unit), bytes_of(row->tail)};
    span text = repeat_between(parts[0], parts[1], (BYTES - 256) / parts[1].size, parts[2]);
    mprotect(trap.bytes, BYTES, PROT_READ | PROT_WRITE);
    put_span(trap.bytes, text);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        free((void *)parts[i].data);
    }
    free((void *)text.data);
    return (span){text.size, trap.bytes};
}

/* From each of the first allocations on, the job is cancelled as it goes on to a new page. */
static void readers_stop(void **state) {
    (void)state;
    static const long_input rows[] = {
        {"from=pbtxt", "dtype: 1 ", "float_val: 1.5\n", "", false},
        {"from=pbtxt", "dtype: 1 float_val: [", "1,  2, 3,", "4]", false},
        {"from=graph.pbtxt", "node { ", "input: 'x' ", "}", false},
        {"from=protojson", "{\"dtype\": 1, \"floatVal\": [", "1,  2, 3,", "4]}", true},
        {"from=json", "[", "1.5,", "4]", true},
        {"from=json", "[", "'a',", "'b']", true},
        {"op=tidy", "[", "{},", "4]", false},
        {"op=inspect&from=raw&dtype=float32", "", "abcd", "", false},
        {"op=inspect&from=raw&dtype=float32", "", "abc?", "", false},
        {"op=inspect&from=raw&dtype=int64&int64=string", "", "abcdefg?", "", false},
        {"from=raw&dtype=uint8&cast=int16", "", "abcd", "", false}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        span input = fill_trap(&rows[i]);
        size_t fewest = PAGES;
        size_t most = 0;
        for (size_t at = 2; at < 16; at++) {
            meter books = {.acts_at = at, .action = arm_in_allocator};
            tenconv_allocator allocator = metered(&books);
            trap.job = new_exact_job(&allocator);
            if (operate(trap.job, rows[i].query, input) == TENCONV_CANCELLED) {
                fewest = least(fewest, trap.touched);
                most = greatest(most, trap.touched);
            }
            tenconv_job_free(trap.job);
        }
        if (fewest > FEW_PAGES || (most > FEW_PAGES && !rows[i].is_skimmed)) {
            fail_msg("%s on %s touched %zu to %zu pages", rows[i].query, rows[i].unit, fewest,
                     most);
        }
    }
}

static void binary_walks_stop(void **state) {
    (void)state;
    span input = fill_trap(&(long_input){.head = "", .unit = "hex 1801", .tail = ""});
    for (int is_outline = 0; is_outline < 2; is_outline++) {
        trap.job = tenconv_job_new(NULL);
        context *cx = &trap.job->work.cx;
        arm();
        if (is_outline) {
            outline_input(cx, input, &(outline){0});
        } else {
            message_read_wire(cx, NULL, input, message_new(cx, TENSOR_PROTO), 0);
        }
        assert_int_equal(cx->job->error.code, TENCONV_CANCELLED);
        assert_int_equal(trap.touched, 2);
        tenconv_job_free(trap.job);
    }
}

/* However large the buffer is. */
static void reading_stops(void **state) {
    (void)state;
    span input = bytes_of("hex 0801 1207 1205 0880808004 2a040000803f");
    size_t written = 0;
    const tenconv_format_info *to = NULL;
    for (size_t i = 0; (to = tenconv_format_at(i)); i++) {
        trap.job = tenconv_job_new(NULL);
        tenconv_set(trap.job, "to", to->name);
        if (operate(trap.job, "storage=fields", input) == TENCONV_OK) {
            arm();
            assert_in_range(tenconv_read(trap.job, trap.bytes, BYTES), 1, FEW_PAGES * PAGE);
            assert_int_equal(tenconv_error(trap.job)->code, TENCONV_CANCELLED);
            assert_int_equal(tenconv_read(trap.job, trap.bytes, BYTES), 0);
            written++;
        }
        tenconv_job_free(trap.job);
    }
    assert_true(written >= 20);
    free((void *)input.data);
}

typedef struct watched {
    tenconv_job *job;
    double start;
} watched;

static void *cancel_once_it_moves(void *own) {
    const watched *work = own;
    while (tenconv_progress(work->job) == work->start) {
        sched_yield();
    }
    tenconv_cancel(work->job);
    return NULL;
}

/* Measuring all of it would take hours. */
static void another_thread_ends_a_measure(void **state) {
    (void)state;
    span input =
        span_of("dtype: DT_UINT8 tensor_shape { dim { size: 10000000000000 } } int_val: 1");
    tenconv_job *job = tenconv_job_new(NULL);
    assert_int_equal(operate(job, "to=json&max_tensor=20000000000000", input), TENCONV_OK);
    watched work = {job, tenconv_progress(job)};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, cancel_once_it_moves, &work), 0);
    assert_int_equal(tenconv_measure(job), 0);
    pthread_join(thread, NULL);
    assert_int_equal(tenconv_error(job)->code, TENCONV_CANCELLED);
    assert_int_equal(tenconv_answer_of(job)->size, -1);
    tenconv_job_free(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readers_stop), cmocka_unit_test(binary_walks_stop),
        cmocka_unit_test(reading_stops), cmocka_unit_test(another_thread_ends_a_measure)};
    return cmocka_run_group_tests(tests, map_trap, unmap_trap);
}
