/* TensorBoard's series give in batches what they do whole, in little memory. */
#include "in_parts.h"
#include "spelled.h"

#define EVENT(values) "<09 0000000000000000 10 05 5{" values "}>"
#define SIMPLE(tag) "1{1{'" tag "'} 15 0000003f}"
#define TENSOR(tag, proto) "1{1{'" tag "'} 8{" proto "}}"

static const char *draw_float(uint64_t *seed) {
    static const char *const floats[] = {"00000000", "0000803f", "cdcccc3d", "00007ac4",
                                         "0000c07f"};
    return floats[draw(seed) % COUNT_OF(floats)];
}

/* Three series of one length, and others that are shorter. The caller frees them. */
static span draw_events(uint64_t *seed) {
    static const char *const scalars[] = {"15", "8{0801 2{} 4{", "8{0801 2{} 5{", "8{0801 5{"};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    size_t forms = 1 + draw(seed) % COUNT_OF(scalars);
    for (unsigned at = 0, count = 5 + (unsigned)(draw(seed) % 60); at < count; at++) {
        size_t form = draw(seed) % forms;
        fprintf(out, "<09 0000000000000000 10%02x 5{1{1{'a'} %s %s %s} ", at, scalars[form],
                draw_float(seed), form ? "}}" : "");
        fprintf(out, TENSOR("b", "0803 2{2{0802}} 7{%s}"), draw(seed) % 9 ? "01 ac02" : "07");
        fprintf(out, TENSOR("c", "0807 2{} 8{'%u'}"), at);
        fputs(at % 4 == 0 ? SIMPLE("rare") : "", out);
        fputs(at == 1 ? TENSOR("short", "0803 2{2{0803}} 7{01}") : "", out);
        fputs(at < 2 && forms == 2 ? at ? SIMPLE("unlike") : TENSOR("unlike", "0803 2{}") : "",
              out);
        fputs("}>", out);
    }
    fclose(out);
    const char *rest = text;
    span file = spell(&rest);
    free(text);
    return file;
}

static void batches_give_what_whole_series_do(void **state) {
    (void)state;
    static const char *const operations[] = {"op=inspect", "op=inspect&stats=false&finite=true",
                                             "to=jsonl", "to=csv"};
    static const char *const variations[] = {"",
                                             "match=[abc]*",
                                             "match=a*",
                                             "match=rare*",
                                             "match=a&match=rare",
                                             "tensor=a",
                                             "tensor=a/step",
                                             "tensor=b&cast=int8",
                                             "tensor=short",
                                             "tensor=c&unpack=json",
                                             "exclude=unlike*&slice=:1",
                                             "match=[abc]*&slice=2::3",
                                             "match=a*&slice=-4:",
                                             "match=[ab]&cast=float64",
                                             "match=a*&stack=s&cast=float64",
                                             "match=[abc]*&record=3:"};
    trials all = {QUERIES(operations), QUERIES(variations), .part_bits = 7};
    for (uint64_t start = 0; start < 40; start++) {
        uint64_t seed = start;
        try_each_query(&all, &seed, "", draw_events(&seed));
    }
    assert_in_range(all.successes, all.runs / 3, all.runs - all.runs / 20);
}

static void only_the_places_of_the_points_are_held(void **state) {
    (void)state;
    enum { EVENTS = 200000, POINT_BYTES = 8, BATCH_BYTES = 500000 };
    static const char *const queries[] = {"op=inspect", "to=jsonl&match=loss*",
                                          "to=csv&tensor=loss"};
    span file =
        spell_many(EVENT(TENSOR("once", "0807 2{} 8{'text'}")), EVENT(SIMPLE("loss")), EVENTS, "");
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        char query[128];
        snprintf(query, sizeof query, "max_tensor=%d&%s", BATCH_BYTES, queries[i]);
        cost took = cost_of(query, file);
        assert_string_equal(tenconv_code_at(took.code)->name, tenconv_code_at(TENCONV_OK)->name);
        assert_in_range(took.peak, 1, EVENTS * POINT_BYTES + BATCH_BYTES);
    }
    free((void *)file.data);
}

static void each_allocation_may_be_refused(void **state) {
    (void)state;
    span file = spell_many("", EVENT(SIMPLE("a") TENSOR("b", "0803 2{2{0802}} 7{07}")), 5, "");
    trouble_each_allocation("batch_bytes=8&op=inspect", file);
    trouble_each_allocation("batch_bytes=8&to=jsonl", file);
    free((void *)file.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_give_what_whole_series_do),
        cmocka_unit_test(only_the_places_of_the_points_are_held),
        cmocka_unit_test(each_allocation_may_be_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
