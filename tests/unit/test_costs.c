/* Small inputs that once cost much. Each test bounds memory or output. */
#include "cases.h"

#include "base/phrase.h"
#include "number/varints.h"

enum { KIB = 1024, MIB = 1024 * KIB };

/* Each part is text, or hex after "hex ". */
static span repeated(const char *head, const char *unit, size_t times, const char *tail) {
    span parts[] = {bytes_of(head), bytes_of(unit), bytes_of(tail)};
    span whole = repeat_between(parts[0], parts[1], times, parts[2]);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        free((void *)parts[i].data);
    }
    return whole;
}

/* Frees `inner`, and gives it as the field of this tag, after `before`. */
static span as_field(span before, uint8_t tag, span inner) {
    uint8_t header[1 + VARINT_MAX_BYTES] = {tag};
    span whole =
        repeat_between(before, span_between(header, varint_put(header + 1, inner.size)), 1, inner);
    free((void *)inner.data);
    return whole;
}

/* Frees the input, and returns the size of the output. */
static uint64_t expect(const char *query, span input, tenconv_code code, size_t most_memory) {
    cost spent = cost_of(query, input);
    assert_string_equal(tenconv_code_at(spent.code)->name, tenconv_code_at(code)->name);
    assert_in_range(spent.peak, 1, most_memory);
    free((void *)input.data);
    return spent.output;
}

static span deep_tensor(const char *dtype, const char *last_dim) {
    phrase head = {{0}};
    phrase tail = {{0}};
    phrase_add(&head, "dtype: %s tensor_shape { dim { size: 2000 }", dtype);
    phrase_add(&tail, "dim { size: %s } }", last_dim);
    return repeated(head.text, "dim { size: 1 }", 40, tail.text);
}

static void indentation_counts(void **state) {
    (void)state;
    static const char *const kinds[][2] = {
        {"DT_UINT8", "1"}, {"DT_STRING", "1"}, {"DT_FLOAT", "0"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        expect("to=serving-request&pretty=true&max_tensor=1048576",
               deep_tensor(kinds[i][0], kinds[i][1]), TENCONV_TOO_LARGE, MIB);
        expect("to=serving-request&max_tensor=1048576", deep_tensor(kinds[i][0], kinds[i][1]),
               TENCONV_OK, MIB);
    }
    expect("to=json&pretty=true&max_tensor=1048576", deep_tensor("DT_COMPLEX64", "1"),
           TENCONV_TOO_LARGE, MIB);
    /* It is counted closely: a little more than the output is enough, and a little less is not. */
    uint64_t size = expect("to=json&pretty=true", deep_tensor("DT_UINT8", "1"), TENCONV_OK, MIB);
    for (uint64_t percent = 99; percent <= 100; percent++) {
        phrase query = {{0}};
        phrase_add(&query, "to=json&pretty=true&max_tensor=%" PRIu64, size * percent / 100);
        expect(query.text, deep_tensor("DT_UINT8", "1"),
               percent == 100 ? TENCONV_OK : TENCONV_TOO_LARGE, MIB);
    }
}

static span deep_variant(const char *value) {
    span inner = repeated("", value, 20000, "");
    for (size_t i = 0; i < 45; i++) {
        inner =
            as_field(span_of(i == 44 ? "\x08\x15" : ""), 0x7a, as_field(span_of(""), 0x1a, inner));
    }
    return inner;
}

static void indentation_of_messages_counts(void **state) {
    (void)state;
    expect("to=pbtxt&max_tensor=1048576", deep_variant("hex 3801"), TENCONV_TOO_LARGE, MIB);
    expect("to=pbtxt&max_tensor=1048576", deep_variant("hex 4200"), TENCONV_TOO_LARGE, 3 * MIB);
    expect("to=pb&max_tensor=1048576", deep_variant("hex 4200"), TENCONV_OK, MIB);
}

static void short_lists_stream(void **state) {
    (void)state;
    static const char *const inputs[] = {
        "hex 0807 1206 1204 08808040 420161", "hex 0807 1206 1204 08808040",
        "hex 0815 1206 1204 08808040", "hex 0814 1206 1204 08808040 7200"};
    static const char *const targets[] = {"pb",     "pbtxt", "protojson",
                                          "base64", "json",  "predict-request.pbtxt"};
    for (size_t i = 0; i < COUNT_OF(inputs) * COUNT_OF(targets); i++) {
        phrase query = {{0}};
        phrase_add(&query, "storage=fields&to=%s", targets[i % COUNT_OF(targets)]);
        assert_in_range(
            expect(query.text, bytes_of(inputs[i / COUNT_OF(targets)]), TENCONV_OK, 64 * KIB),
            2 * MIB, 40 * MIB);
    }
    assert_in_range(expect("to=onnx", bytes_of(inputs[0]), TENCONV_OK, 64 * KIB), 3 * MIB, 4 * MIB);
    expect("to=base64&storage=fields", bytes_of("hex 0806 1206 1204 08808040 3801"), TENCONV_OK,
           64 * KIB);
}

/* In pieces of any size, a short list gives the bytes of the list that it stands for. */
static void short_lists_equal_whole_ones(void **state) {
    (void)state;
    static const char *const queries[] = {"to=pb",        "to=pbtxt",
                                          "to=protojson", "to=protojson&pretty=true",
                                          "to=base64",    "to=predict-request.pb"};
    static const size_t pieces[] = {1, 7, 1500, 1 << 16};
    span long_string = repeated("string_val: \"", "\\001xy", 700, "\"");
    char *long_item = strndup((const char *)long_string.data, long_string.size);
    const char *const lists[][3] = {
        {"dtype: 7 string_val: 'first'", "string_val: 'a\\n'", "string_val: 'a\\n'"},
        {"dtype: 7 string_val: 'first'", long_item, long_item},
        {"dtype: 21 variant_val { type_name: 'a' }", "variant_val { type_name: 'b' }",
         "variant_val {}"}};
    for (size_t i = 0; i < COUNT_OF(lists) * COUNT_OF(queries); i++) {
        const char *const *list = lists[i % COUNT_OF(lists)];
        span head = repeated(list[0], list[1], 1, " tensor_shape { dim { size: 40 } } ");
        span whole = repeat_between(head, span_of(list[2]), 38, span_of(""));
        phrase query = {{0}};
        phrase_add(&query, "storage=fields&%s", queries[i / COUNT_OF(lists)]);
        outcome expected = run_query(query.text, whole);
        assert_int_equal(expected.code, TENCONV_OK);
        for (size_t p = 0; p < COUNT_OF(pieces); p++) {
            outcome result = run_job(new_exact_job(NULL), query.text, head, pieces[p]);
            assert_true(span_equal(answer_of(&result), answer_of(&expected)));
            outcome_free(&result);
        }
        outcome_free(&expected);
        free((void *)whole.data);
        free((void *)head.data);
    }
    free(long_item);
    free((void *)long_string.data);
}

static span function_of_constants(size_t name_bytes) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fprintf(stream, "library { function { signature { name: '%0*d' }", (int)name_bytes, 0);
    for (int i = 0; i < 4000; i++) {
        fprintf(stream, "node_def{name:'%d' op:'Const' attr{key:'value' value{tensor{dtype:1}}}}",
                i);
    }
    fputs("} }", stream);
    fclose(stream);
    return (span){size, (uint8_t *)text};
}

static void a_function_name_does_not_multiply(void **state) {
    (void)state;
    expect("to=json", function_of_constants(50000), TENCONV_TOO_LARGE, 16 * MIB);
    expect("to=json", function_of_constants(500), TENCONV_OK, 16 * MIB);
}

static void a_long_shape_is_refused_early(void **state) {
    (void)state;
    enum { DIMS = 300000 };
    const span inputs[] = {
        as_field(span_of("\x08\x01"), 0x12, repeated("", "hex 1200", DIMS, "")),
        repeated("hex 0801", "hex 1202 1200", DIMS, ""),
        repeated("dtype: 1 tensor_shape {", "dim {}", DIMS, "}"),
        repeated("dtype: 1 tensor_shape { dim: [", "{},", DIMS, "{}] }"),
        repeated("{\"dtype\": 1, \"tensorShape\": {\"dim\": [", "{},", DIMS, "{}]}}"),
        repeated("{\"dtype\": 1, \"tensorShape\": [", "1,", DIMS, "1]}"),
        repeated("{\"values\": 1, \"shape\": [", "1,", DIMS, "1]}"),
        repeated(
            "{\"inputs\": [{\"name\": \"x\", \"datatype\": \"FP32\", \"data\": [1], \"shape\": [",
            "1,", DIMS, "1]}]}"),
        repeated("node { op: 'Const' attr { key: 'value' value { tensor { dtype: 1 tensor_shape {",
                 "dim {}", DIMS, "}}}}}")};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        expect("to=json", inputs[i], TENCONV_INVALID_SHAPE, 512 * KIB);
    }
    expect("from=onnx", repeated("hex 1001", "hex 0801", DIMS, ""), TENCONV_INVALID_SHAPE,
           24 * DIMS);
    expect("to=pbtxt&check=false", repeated("dtype: 1 tensor_shape {", "dim {}", 300, "}"),
           TENCONV_OK, 512 * KIB);
}

static void tiny_messages_count(void **state) {
    (void)state;
    enum { COUNT = 50000 };
    const span inputs[] = {
        as_field(span_of("\x08\x15"), 0x7a, repeated("", "hex 1a00", COUNT, "")),
        repeated("dtype: 21 variant_val { tensors: [", "{},", COUNT, "{}] }"),
        repeated("{\"dtype\": 21, \"variantVal\": [{\"tensors\": [", "{},", COUNT, "{}]}]}"),
        repeated("{\"dtype\": \"variant\", \"values\": [{\"tensors\": [", "{},", COUNT, "{}]}]}"),
        as_field(span_of("\x08\x15\x12\x06\x12\x04\x08\xd0\x86\x03"), 0x22,
                 repeated("", "hex 00", COUNT, ""))};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        assert_int_equal(cost_of("to=pb", inputs[i]).code, TENCONV_OK);
        expect("to=pb&max_tensor=4194304", inputs[i], TENCONV_TOO_LARGE, 7 * MIB);
    }
}

static span set_of_lists(size_t count) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    span values = repeated("[", "1,", 20000, "2]");
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "%s{\"name\": \"t%zu\", \"dtype\": \"float64\", \"values\": %.*s}",
                i ? "," : "{\"tensors\": [", i, (int)values.size, values.data);
    }
    fputs("]}", stream);
    fclose(stream);
    free((void *)values.data);
    return (span){size, (uint8_t *)text};
}

/* Each tensor takes 160 kB. */
static void inspect_holds_one_tensor(void **state) {
    (void)state;
    expect("op=inspect&max_tensor=200000", set_of_lists(40), TENCONV_OK, 512 * KIB);
    expect("op=inspect&max_tensor=100000", set_of_lists(40), TENCONV_TOO_LARGE, 512 * KIB);
    expect("to=json&max_tensor=200000", set_of_lists(40), TENCONV_TOO_LARGE, 512 * KIB);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(indentation_counts),
                                       cmocka_unit_test(indentation_of_messages_counts),
                                       cmocka_unit_test(short_lists_stream),
                                       cmocka_unit_test(short_lists_equal_whole_ones),
                                       cmocka_unit_test(a_function_name_does_not_multiply),
                                       cmocka_unit_test(a_long_shape_is_refused_early),
                                       cmocka_unit_test(tiny_messages_count),
                                       cmocka_unit_test(inspect_holds_one_tensor)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
