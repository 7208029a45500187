/* Files of records that are loaded in batches give what whole tensors do, in little memory. */
#include "in_parts.h"
#include "spelled.h"

static void put_some(FILE *out, uint64_t *seed, size_t count, const char *const *texts,
                     size_t text_count) {
    for (size_t i = 0; i < count; i++) {
        fputs(texts[draw(seed) % text_count], out);
    }
}

/* A serialized tensor: nearly always two int32, as content or as a short list. */
static void put_packed(FILE *out, uint64_t *seed) {
    fputs(draw(seed) % 150 == 0 ? "1{0803 2{2{0801}} 4{07000000}}"
          : draw(seed) % 9 == 0 ? "1{0803 2{2{0802}} 7{09}}"
          : draw(seed) % 2      ? "1{0803 2{2{0802}} 4{01000000 ffffffff}}"
                                : "1{0803 2{2{0802}} 4{00000000 2c010000}}",
          out);
}

/* Examples with dense, ragged, sparse and empty features of each kind. The caller frees them. */
static span draw_examples(uint64_t *seed) {
    static const char *const floats[] = {"00000000", "00000080", "0000803f", "0000c07f", "0000807f",
                                         "cdcccc3d", "00007ac4", "01000000", "00004040"};
    static const char *const integers[] = {
        "00", "01", "7f", "05", "07", "8120", "ffffffffffffffffff01", "8180808080808080 01"};
    static const char *const strings[] = {"1{}", "1{'a'}", "1{ff00}", "1{'longer text'}"};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    size_t kinds = 3 + draw(seed) % 6; /* so that some files have no NaN, or no large integer */
    for (size_t rows = 3 + draw(seed) % 60; rows--;) {
        fputs("<1{1{1{'id'} 2{3{1{", out);
        put_some(out, seed, 1, integers, kinds);
        fputs("}}}} 1{1{'pair'} 2{2{1{", out);
        put_some(out, seed, 2, floats, kinds);
        fputs("}}}} 1{1{'ragged'} 2{2{1{", out);
        put_some(out, seed, draw(seed) % 4, floats, COUNT_OF(floats));
        fputs("}}}} 1{1{'none'} 2{3{}}} 1{1{'words'} 2{1{", out);
        put_some(out, seed, draw(seed) % 3, strings, COUNT_OF(strings));
        fputs("}}} 1{1{'packed'} 2{1{", out);
        put_packed(out, seed);
        fputs("}}}", out);
        if (draw(seed) % 6 == 0 || rows == 1) {
            fputs("1{1{'rare'} 2{1{", out);
            put_packed(out, seed);
            put_packed(out, seed);
            fputs("}}}", out);
        }
        fputs("}>", out);
    }
    fclose(out);
    span file = spell_many(text, "", 0, "");
    free(text);
    return file;
}

static const char *const variations[] = {"",
                                         "match=r*",
                                         "exclude=id",
                                         "match=id&match=ragged/row_lengths",
                                         "match=id",
                                         "int64=string",
                                         "pretty=true",
                                         "name=x&tensor=pair",
                                         "tensor=ragged",
                                         "tensor=ragged/row_lengths",
                                         "tensor=words",
                                         "tensor=none",
                                         "tensor=id&cast=int8",
                                         "tensor=id&cast=float16",
                                         "tensor=ragged&cast=int32&slice=5:",
                                         "cast=float16",
                                         "cast=@floats:float16",
                                         "cast=@integers:float32",
                                         "cast=pair:complex64",
                                         "cast=ragged/row_lengths:float32",
                                         "dtype=id:int64",
                                         "dtype=int8",
                                         "slice=3:20",
                                         "slice=-7:",
                                         "slice=2::5",
                                         "slice=9:3",
                                         "slice=::-1",
                                         "slice=4",
                                         "slice=id[1:]",
                                         "slice=id[1:]&slice=pair[:-1]&match=id&match=pair",
                                         "slice=@floats[2:9]",
                                         "tensor=ragged&slice=3:-3:2",
                                         "tensor=pair&transpose=1,0",
                                         "tensor=pair&reshape=-1",
                                         "tensor=pair&shape=-1,2",
                                         "tensor=pair&shape=5,2",
                                         "unpack=packed:pb",
                                         "unpack=rare:pb",
                                         "unpack=rare:pb&slice=10:30",
                                         "tensor=rare&unpack=pb",
                                         "tensor=packed&unpack=pb&shape=2",
                                         "tensor=packed&unpack=pb&cast=int8",
                                         "unpack=rare:pb&cast=rare:float32",
                                         "tensor=words&unpack=json",
                                         "tensor=id&unpack=pb",
                                         "from=records",
                                         "from=records&slice=1:-1:3",
                                         "from=records&unpack=raw&dtype=uint8"};

static void batches_give_what_whole_tensors_do(void **state) {
    (void)state;
    static const char *const operations[] = {"op=inspect", "op=inspect&stats=false", "to=jsonl",
                                             "to=csv"};
    trials all = {QUERIES(operations), QUERIES(variations), .part_bits = 10};
    for (uint64_t start = 0; start < 25; start++) {
        uint64_t seed = start;
        try_each_query(&all, &seed, "", draw_examples(&seed));
    }
    assert_in_range(all.successes, all.runs / 3, all.runs - all.runs / 20);
}

#define WIDE_ROW                                                                                   \
    ROW(INTS("a", "01") INTS("b", "0102030405060708090a") STRING("c", "'#'"))                      \
    ROW(INTS("a", "02") STRING("c", "'x'"))

static void memory_does_not_grow_with_the_rows(void **state) {
    (void)state;
    enum { LIMIT = 2000000 };
    static const char *const queries[] = {"op=inspect",
                                          "to=jsonl",
                                          "op=inspect&tensor=b",
                                          "to=jsonl&slice=1:-1&cast=b:float32",
                                          "op=inspect&from=records",
                                          "to=jsonl&from=records",
                                          "to=csv&tensor=b",
                                          "op=inspect&stats=false&slice=5:"};
    span file = spell_many("", WIDE_ROW, 100000, "");
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        char query[128];
        snprintf(query, sizeof query, "max_tensor=%d&%s", LIMIT, queries[i]);
        cost took = cost_of(query, file);
        assert_string_equal(tenconv_code_at(took.code)->name, tenconv_code_at(TENCONV_OK)->name);
        assert_in_range(took.peak, 1, LIMIT / 2);
    }
    free((void *)file.data);
}

static void many_sparse_features_are_listed_in_little_memory(void **state) {
    (void)state;
    enum { COUNT = 3000 }; /* whose lengths come to 72 MB */
    span file = spell_many("", ROW(INTS("f#", "01")), COUNT, "");
    cost took = cost_of("op=inspect", file);
    assert_int_equal(took.code, TENCONV_OK);
    assert_in_range(took.peak, 1, COUNT * 10000);
    free((void *)file.data);
}

static void a_long_name_in_every_row_counts(void **state) {
    (void)state;
    span name = spell_many("<1{1{1{", "'name'", 5000, "} 2{3{1{01}}}}}>");
    span empty = spell_many("", "<>", 1, "");
    span file = repeat_between(name, empty, 20000, span_of(""));
    assert_int_equal(cost_of("to=jsonl&max_tensor=10000000", file).code, TENCONV_TOO_LARGE);
    free((void *)name.data);
    free((void *)empty.data);
    free((void *)file.data);
}

static void a_fault_in_the_last_row_comes_before_the_first_byte(void **state) {
    (void)state;
    span file = spell_many("", ROW(INTS("a", "01")), 500, ROW(INTS("a", "ac02")));
    outcome refused = run_query("to=jsonl&cast=int8&batch_bytes=64", file);
    assert_int_equal(refused.code, TENCONV_OUT_OF_RANGE);
    assert_non_null(strstr(tenconv_error(refused.job)->detail, "element [500] is 300"));
    outcome_free(&refused);
    free((void *)file.data);
}

static void the_answer_can_be_measured_rewound_and_cancelled(void **state) {
    (void)state;
    span file = spell_many("", WIDE_ROW, 4000, "");
    measure_rewind_and_cancel("to=jsonl", "batch_bytes=20000", file);
    free((void *)file.data);
}

static void each_allocation_may_be_refused(void **state) {
    (void)state;
    static const char *const queries[] = {
        "batch_bytes=20&op=inspect&unpack=c:json&slice=1:",
        "batch_bytes=20&op=inspect&from=records",
        "batch_bytes=20&to=jsonl&unpack=c:json&slice=1:&cast=b:float16",
        "batch_bytes=20&to=jsonl&from=records"};
    span file =
        spell_many("", ROW(INTS("b", "01 8120") STRING("c", "'#'")) ROW(INTS("a", "02")), 4, "");
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        trouble_each_allocation(queries[i], file);
    }
    free((void *)file.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_give_what_whole_tensors_do),
        cmocka_unit_test(memory_does_not_grow_with_the_rows),
        cmocka_unit_test(many_sparse_features_are_listed_in_little_memory),
        cmocka_unit_test(a_long_name_in_every_row_counts),
        cmocka_unit_test(a_fault_in_the_last_row_comes_before_the_first_byte),
        cmocka_unit_test(the_answer_can_be_measured_rewound_and_cancelled),
        cmocka_unit_test(each_allocation_may_be_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
