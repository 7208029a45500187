/* The typed interface of tenconv.h: tensors to and from the caller's memory. */
#include "cases.h"

#include <pthread.h>

#ifdef __SANITIZE_ADDRESS__
enum { STACK_FACTOR = 4 }; /* its frames have guards around each variable */
#else
enum { STACK_FACTOR = 1 };
#endif

static const char SET[] =
    "{\"tensors\": {\"ids\": {\"dtype\": \"int64\", \"values\": [[1, 9007199254740993]]},"
    "\"words\": {\"dtype\": \"string\", \"values\": [\"a\\u0000b\", \"\"]},"
    "\"broken\": {\"dtype\": \"int8\", \"values\": [300]}},"
    "\"metadata\": {\"model\": \"m\"}}";

static tenconv_job *open_with(const char *query, span input) {
    tenconv_job *job = new_exact_job(NULL);
    set_options(job, query);
    assert_int_equal(tenconv_open(job, input.data, input.size), TENCONV_OK);
    return job;
}

static void assert_fails(tenconv_job *job, tenconv_code code, const char *has) {
    assert_int_equal(tenconv_error(job)->code, code);
    assert_non_null(strstr(tenconv_error(job)->detail, has));
    tenconv_job_free(job);
}

static void assert_writes(tenconv_job *job, const char *expected) {
    char text[512] = "";
    assert_int_equal(tenconv_write(job), TENCONV_OK);
    tenconv_read(job, text, sizeof text - 1);
    assert_string_equal(text, expected);
    tenconv_job_free(job);
}

static void a_set_is_listed_and_read(void **state) {
    (void)state;
    tenconv_job *job = open_with("", span_of(SET));
    assert_int_equal(tenconv_tensor_count(job), 3);
    const tenconv_tensor *ids = tenconv_tensor_at(job, tenconv_tensor_index(job, "ids"));
    assert_string_equal(ids->name, "ids");
    assert_string_equal(ids->dtype, "int64");
    assert_int_equal(ids->count, 2);
    assert_int_equal(ids->rank, 2);
    assert_memory_equal(ids->dims, ((int64_t[]){1, 2}), 16);
    assert_null(tenconv_tensor_at(job, 3));

    const void *values = NULL;
    assert_int_equal(tenconv_borrow_values(job, 0, NULL, &values), TENCONV_OK);
    assert_memory_equal(values, ((int64_t[]){1, 9007199254740993}), 16);
    tenconv_string words[2];
    assert_int_equal(tenconv_copy_values(job, 1, NULL, words, sizeof words), TENCONV_OK);
    assert_int_equal(words[0].size, 3);
    assert_memory_equal(words[0].data, "a\0b", 3);
    assert_int_equal(words[1].size, 0);
    tenconv_metadatum entry;
    assert_true(tenconv_metadatum_at(job, 0, &entry));
    assert_memory_equal(entry.value, "m", entry.value_size);

    /* Only now is the broken one read. */
    assert_int_equal(tenconv_borrow_values(job, 2, NULL, &values), TENCONV_OUT_OF_RANGE);
    assert_null(values);
    assert_int_equal(tenconv_error(job)->column, strstr(SET, "300") - SET + 1);
    assert_fails(job, TENCONV_OUT_OF_RANGE, "\"broken\"");
}

static void a_cast_warns_and_leaves_the_tensor_alone(void **state) {
    (void)state;
    tenconv_job *job = open_with("tensor=ids", span_of(SET));
    double doubles[2];
    const void *values = NULL;
    assert_int_equal(tenconv_copy_values(job, 0, "double", doubles, sizeof doubles), TENCONV_OK);
    assert_true(doubles[0] == 1 && doubles[1] == 9007199254740992.0);
    assert_int_equal(tenconv_warning_at(job, 0)->code, TENCONV_LOST_PRECISION);
    assert_int_equal(tenconv_borrow_values(job, 0, "uint64", &values), TENCONV_OK);
    assert_int_equal(((const uint64_t *)values)[1], 9007199254740993);
    assert_string_equal(tenconv_tensor_at(job, 0)->dtype, "int64");
    tenconv_borrow_values(job, 0, "int32", &values);
    assert_fails(job, TENCONV_OUT_OF_RANGE, "element [0][1]");

    job = open_with("strict=true", span_of(SET));
    tenconv_copy_values(job, 0, "double", doubles, sizeof doubles);
    assert_fails(job, TENCONV_LOST_PRECISION, "strict");
}

static void values_are_borrowed_only_where_they_are_aligned(void **state) {
    (void)state;
    static const float floats[] = {0.5F, -2};
    uint64_t room[3];
    for (size_t shift = 0; shift < 5; shift++) {
        uint8_t *input = memcpy((uint8_t *)room + shift, floats, sizeof floats);
        tenconv_job *job = open_with("from=raw&dtype=float32", (span){sizeof floats, input});
        const void *values = NULL;
        assert_int_equal(tenconv_borrow_values(job, 0, NULL, &values), TENCONV_OK);
        assert_int_equal((uintptr_t)values % sizeof(float), 0);
        assert_int_equal(values == input, shift % sizeof(float) == 0);
        assert_memory_equal(values, floats, sizeof floats);
        tenconv_job_free(job);
    }
}

static void a_short_list_is_expanded_within_max_tensor(void **state) {
    (void)state;
    span input = span_of("dtype: DT_INT32 tensor_shape { dim { size: 2000 } } int_val: [1, 7]");
    const void *values = NULL;
    tenconv_job *job = open_with("", input);
    assert_int_equal(tenconv_borrow_values(job, 0, "int16", &values), TENCONV_OK);
    for (size_t i = 0; i < 2000; i++) {
        assert_int_equal(((const int16_t *)values)[i], i ? 7 : 1);
    }
    tenconv_job_free(job);
    job = open_with("max_tensor=4000", input);
    tenconv_borrow_values(job, 0, NULL, &values);
    assert_fails(job, TENCONV_TOO_LARGE, "max_tensor");
}

static void wrong_requests_say_what_to_fix(void **state) {
    (void)state;
    int64_t one = 5;
    const void *values = NULL;
    tenconv_job *job = open_with("", span_of(SET));
    tenconv_copy_values(job, 0, NULL, &one, sizeof one);
    assert_int_equal(one, 5);
    assert_fails(job, TENCONV_TOO_LARGE, "room for 8 bytes");
    job = open_with("", span_of(SET));
    assert_true(tenconv_tensor_index(job, "idz") == SIZE_MAX);
    assert_fails(job, TENCONV_NO_SUCH_TENSOR, "did you mean \"ids\"");
    job = open_with("", span_of(SET));
    tenconv_borrow_values(job, 3, NULL, &values);
    assert_fails(job, TENCONV_NO_SUCH_TENSOR, "index 3");
    job = open_with("", span_of(SET));
    tenconv_borrow_values(job, 0, "flaot32", &values);
    assert_fails(job, TENCONV_INVALID_DTYPE, "float32");
    job = open_with("", span_of("dtype: DT_VARIANT variant_val {}"));
    tenconv_borrow_values(job, 0, NULL, &values);
    assert_fails(job, TENCONV_UNREPRESENTABLE, "no C type");
}

static void a_document_is_built_and_written(void **state) {
    (void)state;
    static const float floats[] = {0.5F, -2};
    static const tenconv_string word = {2, "hi"};
    tenconv_job *job = new_exact_job(NULL);
    tenconv_add_tensor(job, NULL, "float32", (int64_t[]){2, 1}, 2, floats, sizeof floats);
    assert_writes(job, "{\"dtype\":\"float32\",\"shape\":[2,1],\"values\":[[0.5],[-2.0]]}");

    job = new_exact_job(NULL);
    set_options(job, "to=predict-request.protojson&cast=x:half&storage=fields");
    tenconv_add_tensor(job, "x", "float32", NULL, 0, floats, sizeof *floats);
    tenconv_add_tensor(job, "w", "string", NULL, 0, &word, sizeof word);
    tenconv_add_metadatum(job, "model", "m");
    assert_writes(job,
                  "{\"modelSpec\":{\"name\":\"m\"},\"inputs\":{"
                  "\"x\":{\"dtype\":\"DT_HALF\",\"tensorShape\":{},\"halfVal\":[14336]},"
                  "\"w\":{\"dtype\":\"DT_STRING\",\"tensorShape\":{},\"stringVal\":[\"aGk=\"]}}}");
}

static void wrong_tensors_are_refused(void **state) {
    (void)state;
    static const struct {
        const char *name, *dtype;
        int64_t dim;
        tenconv_code code;
        const char *has;
    } rows[] = {
        {"x", "int16", 2, TENCONV_COUNT_MISMATCH, "has 2 bytes"},
        {"x", "string", 1, TENCONV_COUNT_MISMATCH, "tenconv_string"},
        {"x", "uint8", -1, TENCONV_INVALID_SHAPE, "-1"},
        {"x", "bool", 2, TENCONV_OUT_OF_RANGE, "0 or 1"},
        {"x", "unit8", 2, TENCONV_INVALID_DTYPE, "uint8"},
        {"x", "variant", 2, TENCONV_INVALID_DTYPE, "no C type"},
        {"\xff", "uint8", 2, TENCONV_INVALID_VALUE, "UTF-8"},
        {"first", "uint8", 2, TENCONV_DUPLICATE_FIELD, "\"first\""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        tenconv_job *job = new_exact_job(NULL);
        tenconv_add_tensor(job, "first", "uint8", NULL, 0, "\1", 1);
        tenconv_add_tensor(job, rows[i].name, rows[i].dtype, &rows[i].dim, 1, "\1\2", 2);
        tenconv_write(job);
        assert_fails(job, rows[i].code, rows[i].has);
    }
}

typedef struct nested {
    const char *query, *start, *opening, *middle, *closing, *end;
    size_t depth;
    tenconv_code code;
} nested;

static void *run_nested(void *argument) {
    nested *row = argument;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputs(row->start, out);
    for (size_t i = 0; i <= 2 * row->depth; i++) {
        fputs(i < row->depth ? row->opening : i == row->depth ? row->middle : row->closing, out);
    }
    fputs(row->end, out);
    fclose(out);
    outcome result = run_query(row->query, span_of(text));
    row->code = result.code;
    outcome_free(&result);
    free(text);
    return NULL;
}

#define VARIANT_TEXT                                                                               \
    "dtype: DT_VARIANT ", "variant_val { tensors { ", "int_val: [1, 2, 3]", "}}", "", 50
#define VARIANT_JSON                                                                               \
    "{\"dtype\":21,", "\"variantVal\":[{\"tensors\":[{", "\"intVal\":[1,2,3]", "}]}]", "}", 50

static void the_deepest_inputs_fit_the_stated_stack(void **state) {
    (void)state;
    static const nested rows[] = {
        {"to=protojson", VARIANT_TEXT, TENCONV_OK},
        {"to=pb", VARIANT_JSON, TENCONV_OK},
        {"to=pbtxt", VARIANT_JSON, TENCONV_OK},
        {"op=tidy", "", "[", "1", "]", "", 512, TENCONV_OK},
        {"op=validate", "", "[", "x", "]", "", 512, TENCONV_MALFORMED},
        {"", "", "[", "1", "]", "", 254, TENCONV_OK},
        {"", "node ", "{ a ", ": 1", "}", "", 200, TENCONV_TOO_LARGE},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        nested row = rows[i];
        pthread_t thread;
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, STACK_FACTOR * TENCONV_STACK_BYTES);
        assert_int_equal(pthread_create(&thread, &attributes, run_nested, &row), 0);
        pthread_join(thread, NULL);
        assert_int_equal(row.code, rows[i].code);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_is_listed_and_read),
        cmocka_unit_test(a_cast_warns_and_leaves_the_tensor_alone),
        cmocka_unit_test(values_are_borrowed_only_where_they_are_aligned),
        cmocka_unit_test(a_short_list_is_expanded_within_max_tensor),
        cmocka_unit_test(wrong_requests_say_what_to_fix),
        cmocka_unit_test(a_document_is_built_and_written),
        cmocka_unit_test(wrong_tensors_are_refused),
        cmocka_unit_test(the_deepest_inputs_fit_the_stated_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
