/* Values that are worked out as they are written: the same bytes as of values that are held, in
 * memory that does not grow with them. */
#include "cases.h"

#include "api/job.h"
#include "tensor/deferred.h"

enum { HEADER = 128 };

/* An npy of these dims, whose elements count up modulo a prime that every dtype here holds. */
static span make_npy(const char *dims, size_t count, bool is_fortran) {
    uint8_t *bytes = malloc(HEADER + count * sizeof(float));
    memset(bytes, ' ', HEADER);
    put_span(bytes, (span){10, (const uint8_t *)"\x93NUMPY\1\0\x76\0"});
    int size = sprintf((char *)bytes + 10, "{'descr': '<f4', 'fortran_order': %s, 'shape': (%s)}",
                       is_fortran ? "True" : "False", dims);
    bytes[10 + size] = ' ';
    bytes[HEADER - 1] = '\n';
    for (size_t i = 0; i < count; i++) {
        memcpy(bytes + HEADER + i * sizeof(float), &(float){(float)(i % 251)}, sizeof(float));
    }
    return (span){HEADER + count * sizeof(float), bytes};
}

/* pb holds its values, so the way through it is the reference. */
static void require_as_held(const char *transforms, const char *to, span input, size_t piece) {
    char query[256];
    snprintf(query, sizeof query, "%s&to=pb", transforms);
    outcome held = run_query(query, input);
    snprintf(query, sizeof query, "to=%s", to);
    outcome expected = run_query(query, answer_of(&held));
    snprintf(query, sizeof query, "%s&to=%s", transforms, to);
    outcome found = run_job(new_exact_job(NULL), query, input, piece);
    assert_int_equal(found.code, TENCONV_OK);
    assert_int_equal(expected.code, TENCONV_OK);
    if (!span_equal(answer_of(&found), answer_of(&expected))) {
        fail_msg("%s differs", query);
    }
    outcome_free(&found);
    outcome_free(&expected);
    outcome_free(&held);
}

static void windows_join_up(void **state) {
    (void)state;
    span input = make_npy("37, 1, 211, 301", (size_t)37 * 211 * 301, false);
    require_as_held("cast=bfloat16", "safetensors", input, 100000);
    require_as_held("cast=float64", "raw.base64", input, 4099);
    require_as_held("transpose=3,1,0,2", "npz", input, 1 << 20);
    require_as_held("slice=::-1,:,1:,::2&transpose=2,3,1,0&reshape=-1,37&cast=int64", "json", input,
                    65536);
    free((void *)input.data);
}

static void small_ones_do_too(void **state) {
    (void)state;
    static const char *const transforms[] = {
        "cast=uint8", "transpose=2,0,1", "slice=1:,::-2&cast=complex64",
        "slice=:,1",  "transpose=2,1,0", "cast=half&reshape=7,-1"};
    static const char *const formats[] = {"json", "npy", "npz", "raw", "safetensors"};
    for (size_t i = 0; i < 2 * COUNT_OF(transforms) * COUNT_OF(formats); i++) {
        span input = make_npy("5, 7, 23", (size_t)5 * 7 * 23, i % 2);
        require_as_held(transforms[i / 2 % COUNT_OF(transforms)],
                        formats[i / 2 / COUNT_OF(transforms)], input, 7 + i);
        free((void *)input.data);
    }
}

/* Makes the file of make_npy a big-endian one with the same values. */
static span turned_big_endian(span npy) {
    uint8_t *bytes = (uint8_t *)npy.data;
    *(uint8_t *)memchr(bytes, '<', npy.size) = '>';
    for (size_t at = HEADER; at < npy.size; at += sizeof(float)) {
        store_uint(bytes + at, sizeof(float),
                   __builtin_bswap32((uint32_t)load_uint(bytes + at, 4)));
    }
    return npy;
}

static void the_byte_order_changes_no_answer(void **state) {
    (void)state;
    static const char *const queries[] = {"to=npy",
                                          "to=pb",
                                          "to=npy&slice=2:4",
                                          "to=json&slice=1:,::-2&cast=int16",
                                          "to=npy&slice=1&transpose=1,0&multiply=3",
                                          "to=npy&cast=complex64&finite=true",
                                          "to=npy&cast=int8",
                                          "op=inspect&slice=3:"};
    for (size_t i = 0; i < 2 * COUNT_OF(queries); i++) {
        span input = make_npy("5, 7, 23", (size_t)5 * 7 * 23, i % 2);
        outcome little = run_query(queries[i / 2], input);
        outcome big = run_query(queries[i / 2], turned_big_endian(input));
        assert_int_equal(little.code == TENCONV_OK, !strstr(queries[i / 2], "int8"));
        assert_string_equal(tenconv_error(big.job)->detail, tenconv_error(little.job)->detail);
        assert_true(span_equal(answer_of(&big), answer_of(&little)));
        outcome_free(&big);
        outcome_free(&little);
        free((void *)input.data);
    }
}

static void statistics_are_those_of_held_values(void **state) {
    (void)state;
    static const char *const transforms[] = {"reshape=-1", "slice=:9,:9&cast=int64",
                                             "divide=7&cast=bfloat16"};
    span input = make_npy("1100, 1001", (size_t)1100 * 1001, true);
    for (size_t i = 0; i < COUNT_OF(transforms); i++) {
        char query[128];
        snprintf(query, sizeof query, "%s&to=safetensors&name=x", transforms[i]);
        outcome written = run_query(query, input);
        outcome expected = run_query("op=inspect", answer_of(&written));
        snprintf(query, sizeof query, "%s&op=inspect&max_tensor=100000", transforms[i]);
        outcome found = run_query(query, input);
        assert_int_equal(found.code, TENCONV_OK);
        assert_string_equal(strstr(found.bytes, "\"head\""), strstr(expected.bytes, "\"head\""));
        outcome_free(&found);
        outcome_free(&expected);
        outcome_free(&written);
    }
    free((void *)input.data);
}

static void a_late_error_is_known_before_the_first_byte(void **state) {
    (void)state;
    span input = make_npy("2000, 1500", (size_t)2000 * 1500, false);
    memcpy((uint8_t *)span_end(input) - 2 * sizeof(float), &(float){1e9F}, sizeof(float));
    outcome result = run_query("transpose=1,0&cast=half&to=npy", input);
    assert_int_equal(result.code, TENCONV_OUT_OF_RANGE);
    assert_string_equal(tenconv_error(result.job)->path, "values[1498][1999]");
    outcome_free(&result);
    free((void *)input.data);
}

static void the_first_error_is_that_of_the_transposed_order(void **state) {
    (void)state;
    span input = make_npy("20, 30", (size_t)20 * 30, false);
    uint8_t *last_row = (uint8_t *)span_end(input) - 30 * sizeof(float);
    memcpy(last_row - sizeof(float), &(float){1e9F}, sizeof(float));
    memcpy(last_row, &(float){1e9F}, sizeof(float));
    outcome result = run_query("transpose=1,0&cast=half&to=npy", input);
    assert_string_equal(tenconv_error(result.job)->path, "values[0][19]");
    outcome_free(&result);
    free((void *)input.data);
}

/* Their windows are sized by their rows. */
static void tall_and_thin_ones_join_up(void **state) {
    (void)state;
    static const char *const dims[] = {"20011, 101", "505000, 4", "3, 670001"};
    static const size_t counts[] = {(size_t)20011 * 101, (size_t)505000 * 4, (size_t)3 * 670001};
    for (size_t i = 0; i < COUNT_OF(dims); i++) {
        span input = make_npy(dims[i], counts[i], false);
        require_as_held("transpose=1,0&cast=bfloat16", "raw.base64", input, 100000);
        free((void *)input.data);
    }
}

static void the_output_is_never_held(void **state) {
    (void)state;
    static const char *const queries[] = {"cast=float64&to=safetensors", "cast=int64&to=json",
                                          "transpose=1,0&cast=float64&to=npz", "to=npy",
                                          "cast=float64&op=inspect"};
    span input = turned_big_endian(make_npy("2500, 2500", (size_t)2500 * 2500, false));
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        char query[128];
        snprintf(query, sizeof query, "max_tensor=100000&%s", queries[i]);
        cost spent = cost_of(query, input);
        assert_int_equal(spent.code, TENCONV_OK);
        assert_in_range(spent.peak, 1, 16 << 20);
    }
    assert_int_equal(cost_of("max_tensor=100000&cast=float64&to=pb", input).code,
                     TENCONV_TOO_LARGE);
    free((void *)input.data);
}

/* Two bytes that stand for three values: their sum, and each of them. */
static void decode_triples(const encoded_blocks *from, uint8_t *out) {
    const uint8_t *blocks = from->bytes;
    for (size_t i = 0; i < from->count; i++, blocks += 2) {
        float values[] = {(float)(blocks[0] + blocks[1]), blocks[0], blocks[1]};
        memcpy(out + i * sizeof values, values, sizeof values);
    }
}

static void blocks_are_decoded_from_any_place(void **state) {
    (void)state;
    static const encoding triples = {"triples", 3, 2, decode_triples};
    static const uint8_t bytes[] = {1, 2, 3, 4, 5, 6, 7, 8};
    static const double all[] = {3, 1, 2, 7, 3, 4, 11, 5, 6, 15, 7, 8};
    tenconv_job *job = new_exact_job(NULL);
    for (size_t first = 0; first < COUNT_OF(all); first++) {
        for (size_t count = 1; first + count <= COUNT_OF(all); count++) {
            deferred values = {bytes, &triples, (int64_t)first, .from = dtype_of(DTYPE_FLOAT32),
                               .to = dtype_of(DTYPE_FLOAT64)};
            double found[COUNT_OF(all)];
            assert_true(deferred_make_all(&job->work.cx, &values, count, (uint8_t *)found,
                                          &(cast_outcome){0}));
            assert_memory_equal(found, all + first, count * sizeof *all);
        }
    }
    tenconv_job_free(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(windows_join_up),
        cmocka_unit_test(small_ones_do_too),
        cmocka_unit_test(the_byte_order_changes_no_answer),
        cmocka_unit_test(statistics_are_those_of_held_values),
        cmocka_unit_test(a_late_error_is_known_before_the_first_byte),
        cmocka_unit_test(the_first_error_is_that_of_the_transposed_order),
        cmocka_unit_test(tall_and_thin_ones_join_up),
        cmocka_unit_test(the_output_is_never_held),
        cmocka_unit_test(blocks_are_decoded_from_any_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
