/* A set that is listed a portion at a time gives what the whole set does, in little memory. */
#include "in_parts.h"
#include "spelled.h"

#define PAIR "0803 2{2{0802}} 4{01000000 2c010000}"
#define CALL(inputs) "<6{1{1{1{'m'}} " inputs "}}>"
#define INPUT(name, proto) "2{1{'" name "'} 2{" proto "}}"

/* Those from UNLIKE on have other rows, or none, and the last few cannot be read. */
static const char *const protos[] = {PAIR,
                                     "0801 2{2{0802}} 4{0000803f 0000c07f}",
                                     "0803 2{2{0802}} 7{09}",
                                     "0807 2{2{0802}} 8{'a\"b'} 8{ff}",
                                     "0809 2{2{0802} 2{0801}} #10{8180808080808080 01 05}",
                                     "0801 2{2{0802}} 4{0000803f 00000040} #99{}",
                                     "0801 2{} 4{0000803f}",
                                     "0803 2{2{0803}} 7{010203}",
                                     "0803 2{2{0800}}",
                                     "0808 2{2{0802}}",
                                     "0815 2{} #15{1{'list'}}",
                                     "0803 2{2{0802}} 4{01}",
                                     "ff"};
enum { UNLIKE = 6, UNREADABLE = 11 };

/* More records than selection looks at first, in some files. The caller frees them. */
static span draw_records(uint64_t *seed, bool is_log) {
    static const size_t kinds[] = {1, 2, UNLIKE, UNLIKE, UNREADABLE, COUNT_OF(protos)};
    size_t most = kinds[draw(seed) % COUNT_OF(kinds)];
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (size_t left = draw(seed) % 2 ? 12 : 80 + draw(seed) % 60; left--;) {
        const char *proto = protos[draw(seed) % most];
        if (!is_log) {
            fprintf(out, "<%s>", proto);
        } else if (draw(seed) % 5 == 0) {
            fputs(CALL(INPUT("r", "0803 2{2{0803}} 7{010203}")
                           INPUT("r/row_lengths", "0803 2{2{0802}} 7{0201}")),
                  out);
        } else if (draw(seed) % 5 == 0) {
            fputs(CALL("3{'only a filter'}"), out);
        } else {
            fprintf(out, CALL(INPUT("y", PAIR) INPUT("x", "%s")), proto);
        }
    }
    fclose(out);
    const char *rest = text;
    span file = spell(&rest);
    free(text);
    return file;
}

static const char *const variations[] = {"",
                                         "pretty=true",
                                         "record=3:",
                                         "record=2:9",
                                         "tensor=7",
                                         "tensor=77",
                                         "tensor=75/x",
                                         "tensor=none",
                                         "tensor=77&exclude=7*",
                                         "tensor=1&cast=78*:float32",
                                         "match=7*",
                                         "match=77*",
                                         "match=*5&match=*/y",
                                         "match=z*",
                                         "match=7*&exclude=*",
                                         "exclude=*",
                                         "match=[7-9]?/*lengths&exclude=*s",
                                         "exclude=[0-8]*",
                                         "exclude=1*",
                                         "exclude=*[1-9]",
                                         "cast=float16",
                                         "cast=int8",
                                         "cast=@floats:float64",
                                         "cast=77*:float64",
                                         "cast=7:float64&cast=79:float32",
                                         "cast=none:float64",
                                         "slice=1:",
                                         "slice=:0",
                                         "reshape=1,-1",
                                         "multiply=2",
                                         "pad=0",
                                         "pad=*r:0",
                                         "storage=fields",
                                         "int64=number",
                                         "strict=true",
                                         "finite=true",
                                         "model=m",
                                         "rename=*=t*",
                                         "match=7?&stack=s"};

static void portions_give_what_the_whole_set_does(void **state) {
    (void)state;
    static const char *const operations[] = {
        "op=inspect", "op=inspect&stats=false", "to=json", "to=jsonl", "to=tfrecord", "to=npy"};
    trials all = {QUERIES(operations), QUERIES(variations), .part_bits = 10};
    for (uint64_t start = 0; start < 20; start++) {
        uint64_t seed = start;
        bool is_log = start % 3 == 2;
        try_each_query(&all, &seed, is_log ? "from=request-log" : "from=tfrecord",
                       draw_records(&seed, is_log));
    }
    assert_in_range(all.successes, all.runs / 4, all.runs - all.runs / 20);
}

static void records_with_no_tensors_leave_a_small_set(void **state) {
    (void)state;
    static const char *const queries[] = {"from=request-log&op=inspect", "from=request-log&to=json",
                                          "from=request-log&to=tfrecord&cast=int64"};
    span files[] = {spell_many("", CALL(""), 9, ""),
                    spell_many("", CALL(""), 9, CALL(INPUT("x", PAIR)))};
    for (size_t i = 0; i < 2 * COUNT_OF(queries); i++) {
        assert_true(check_in_batches_of(1, queries[i / 2], files[i % 2]));
    }
    free((void *)files[0].data);
    free((void *)files[1].data);
}

static void memory_does_not_grow_with_the_records(void **state) {
    (void)state;
    enum { LIMIT = 1000000 };
    static const char *const queries[] = {"op=inspect",
                                          "to=json",
                                          "to=jsonl",
                                          "to=tfrecord&cast=float32",
                                          "to=npy&tensor=39999",
                                          "to=csv&match=3999?",
                                          "to=json&cast=39999:int64"};
    span file = spell_many("", "<" PAIR ">", 40000, "");
    span log = spell_many("", CALL(INPUT("x", PAIR)), 40000, "");
    for (size_t i = 0; i < COUNT_OF(queries) + 2; i++) {
        char query[128];
        snprintf(query, sizeof query, "max_tensor=%d&%s", LIMIT, queries[i % COUNT_OF(queries)]);
        cost took = cost_of(query, i < COUNT_OF(queries) ? file : log);
        assert_string_equal(tenconv_code_at(took.code)->name, tenconv_code_at(TENCONV_OK)->name);
        assert_in_range(took.peak, 1, LIMIT);
    }
    free((void *)file.data);
    free((void *)log.data);
}

static void what_needs_the_whole_set_is_refused_with_a_range(void **state) {
    (void)state;
    static const char *const queries[] = {"to=npz", "op=inspect&rename=*=t*"};
    span file = spell_many("", "<" PAIR ">", 5000, "");
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        tenconv_job *job = tenconv_job_new(NULL);
        tenconv_set_max_tensor(job, 1000000);
        assert_int_equal(operate(job, queries[i], file), TENCONV_TOO_LARGE);
        assert_string_equal(tenconv_error(job)->remedies->add[0], "record=0:4096");
        tenconv_job_free(job);
    }
    free((void *)file.data);
}

static void a_fault_in_the_last_record_comes_before_the_first_byte(void **state) {
    (void)state;
    static const char *const queries[] = {"batch_bytes=64&op=inspect", "batch_bytes=64&to=json"};
    span file = spell_many("", "<" PAIR ">", 500, "<0803 2{2{0802}} 4{01}>");
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        outcome refused = run_query(queries[i], file);
        assert_int_equal(refused.code, TENCONV_COUNT_MISMATCH);
        assert_int_equal(refused.size, 0);
        assert_non_null(strstr(tenconv_error(refused.job)->detail, "tensor \"500\""));
        outcome_free(&refused);
    }
    free((void *)file.data);
}

/* Each portion lies in the same memory as the one before it. */
static void a_loss_is_counted_in_every_portion(void **state) {
    (void)state;
    span file = spell_many("", "<0802 2{2{0801}} 4{010000000000 0010}>", 300, "");
    outcome parts = run_query("batch_bytes=1&to=json&cast=float32", file);
    assert_non_null(strstr(tenconv_warning_at(parts.job, 0)->detail, "; and 296 more"));
    outcome_free(&parts);
    free((void *)file.data);
}

static void the_answer_can_be_measured_rewound_and_cancelled(void **state) {
    (void)state;
    span file = spell_many("", "<" PAIR ">", 400, "");
    measure_rewind_and_cancel("to=jsonl", "batch_bytes=500", file);
    measure_rewind_and_cancel("op=inspect&pretty=true", "batch_bytes=500", file);
    free((void *)file.data);
}

static void count_in_order(void *seen, const tenconv_summary *summary) {
    char name[32];
    snprintf(name, sizeof name, "%zu", (*(size_t *)seen)++);
    assert_true(span_is((span){summary->name_size, (const uint8_t *)summary->name}, name));
    assert_string_equal(summary->max, "300");
}

static void summaries_are_made_while_the_answer_is_read(void **state) {
    (void)state;
    enum { COUNT = 20000, START = 1000 };
    span file = spell_many("", "<" PAIR ">", COUNT, "");
    outcome whole = run_query("op=inspect", file);
    meter books = {0};
    tenconv_allocator allocator = metered(&books);
    tenconv_job *job = tenconv_job_new(&allocator);
    assert_int_equal(operate(job, "op=inspect&max_tensor=1000000", file), TENCONV_OK);
    char *bytes = malloc(whole.size);
    assert_int_equal(tenconv_read(job, bytes, START), START);
    size_t seen = 0;
    assert_int_equal(tenconv_each_summary(job, count_in_order, &seen), TENCONV_OK);
    assert_int_equal(seen, COUNT);
    assert_in_range(books.peak, 1, 1000000);

    const tenconv_summary *first = tenconv_summary_at(job, 0);
    count_in_order(&(size_t){COUNT - 1}, tenconv_summary_at(job, COUNT - 1));
    assert_null(tenconv_summary_at(job, COUNT));
    assert_int_equal(tenconv_read(job, bytes + START, whole.size), whole.size - START);
    assert_memory_equal(bytes, whole.bytes, whole.size);
    count_in_order(&(size_t){0}, first);
    seen = 0;
    assert_int_equal(tenconv_each_summary(job, count_in_order, &seen), TENCONV_OK);
    assert_int_equal(seen, COUNT);
    tenconv_job_free(job);
    outcome_free(&whole);
    free(bytes);
    free((void *)file.data);
}

static void each_allocation_may_be_refused(void **state) {
    (void)state;
    static const char *const queries[] = {
        "batch_bytes=40&op=inspect&exclude=1", "batch_bytes=40&to=jsonl&cast=4*:float32",
        "batch_bytes=40&to=tfrecord", "batch_bytes=40&to=json&match=3*", "batch_bytes=40&to=npz"};
    span files[] = {spell_many("", "<" PAIR ">", 5, ""),
                    spell_many("", CALL(INPUT("x", PAIR)), 5, "")};
    for (size_t i = 0; i < 2 * COUNT_OF(queries); i++) {
        trouble_each_allocation(queries[i / 2], files[i % 2]);
    }
    for (size_t refused = 1, seen = 0; seen < 5; refused++) {
        meter books = {0};
        tenconv_allocator allocator = metered(&books);
        tenconv_job *job = new_exact_job(&allocator);
        assert_int_equal(operate(job, "batch_bytes=40&op=inspect", files[0]), TENCONV_OK);
        books.acts_at = books.calls + refused;
        seen = 0;
        tenconv_code code = tenconv_each_summary(job, count_in_order, &seen);
        seen = tenconv_summary_at(job, 4) ? seen : 0;
        assert_int_equal(tenconv_error(job)->code, seen ? TENCONV_OK : TENCONV_BUSY);
        assert_true(code == TENCONV_OK || code == TENCONV_BUSY);
        tenconv_job_free(job);
        assert_int_equal(books.live, 0);
    }
    free((void *)files[0].data);
    free((void *)files[1].data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portions_give_what_the_whole_set_does),
        cmocka_unit_test(records_with_no_tensors_leave_a_small_set),
        cmocka_unit_test(memory_does_not_grow_with_the_records),
        cmocka_unit_test(what_needs_the_whole_set_is_refused_with_a_range),
        cmocka_unit_test(a_fault_in_the_last_record_comes_before_the_first_byte),
        cmocka_unit_test(a_loss_is_counted_in_every_portion),
        cmocka_unit_test(the_answer_can_be_measured_rewound_and_cancelled),
        cmocka_unit_test(summaries_are_made_while_the_answer_is_read),
        cmocka_unit_test(each_allocation_may_be_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
