/* Many strings, to JSON and to and from binary, against plain writers of the test's own. */
#include "base/utf8.h"
#include "number/base64.h"
#include "number/varints.h"
#include "twins.h"

static draft message, wanted, string;

static void add_varint(draft *out, uint64_t value) {
    uint8_t bytes[VARINT_MAX_BYTES];
    add_span(out, span_between(bytes, varint_put(bytes, value)));
}

static span draw_string(uint64_t *seed, uint64_t odd_one_in) {
    static const char *const odd[] = {"\"", "\\", "\n", "\x1f", "\x7f", "é", "😀", "\xff", "\xc3"};
    static const size_t longest[] = {20, 20, 20, 20, 20, 40, 300, 3000};
    bool is_odd = random_below(seed, odd_one_in) == 0;
    string.size = 0;
    for (size_t left = random_below(seed, is_odd ? ONE_OF(seed, longest) : 20); left--;) {
        char letter[] = {(char)('a' + random_below(seed, 26)), 0};
        bool is_letter = !is_odd || random_below(seed, 12);
        add_text(&string, is_letter ? letter : odd[random_below(seed, left < 9 ? 9 : 7)]);
    }
    return draft_span(&string);
}

static void add_json(draft *out, span bytes) {
    if (!utf8_is_valid(bytes)) {
        add_text(out, "{\"b64\":\"");
        out->size =
            (size_t)(base64_encode(cpu_detect(), bytes, out->bytes + out->size) - out->bytes);
        add_text(out, "\"}");
        return;
    }
    add_text(out, "\"");
    for (size_t i = 0; i < bytes.size; i++) {
        char byte = (char)bytes.data[i];
        add_text(out, byte == '"' || byte == '\\' ? "\\" : "");
        add_text(out, byte == '\n' ? "\\n" : byte == 0x1f ? "\\u001f" : (char[]){byte, 0});
    }
    add_text(out, "\"");
}

/* A matrix whose last `missing` strings repeat the one before. */
static void draw_tensor(uint64_t *seed, size_t rows, size_t columns, size_t missing, uint64_t odd) {
    char head[96];
    snprintf(head, sizeof head, "{\"dtype\":\"string\",\"shape\":[%zu,%zu],\"values\":[[", rows,
             columns);
    message.size = wanted.size = 0;
    add_text(&wanted, head);
    add_text(&message, "\x08\x07\x12");
    add_varint(&message, 6 + varint_size(rows) + varint_size(columns));
    for (int i = 0; i < 2; i++) {
        add_text(&message, "\x12");
        add_varint(&message, 1 + varint_size(i ? columns : rows));
        add_text(&message, "\x08");
        add_varint(&message, i ? columns : rows);
    }
    span bytes = span_of("");
    for (size_t i = 0; i < rows * columns; i++) {
        if (i + missing < rows * columns) {
            bytes = draw_string(seed, odd);
            add_text(&message, "\x42");
            add_varint(&message, bytes.size);
            add_span(&message, bytes);
        }
        add_text(&wanted, i == 0 ? "" : i % columns ? "," : "],[");
        add_json(&wanted, bytes);
    }
    add_text(&wanted, "]]}");
}

static void assert_gives(test_executor *threads, const char *query, span input, size_t piece,
                         span answer) {
    span told = tell_all(new_lent_job(threads, NULL), query, input, piece, true);
    assert_true(told.data[0] == '0' && told.size > answer.size);
    assert_int_equal(span_end(told)[-1 - (ptrdiff_t)answer.size], '\n');
    assert_memory_equal(span_end(told) - answer.size, answer.data, answer.size);
    free((void *)told.data);
}

static void strings_keep_their_bytes(void **state) {
    (void)state;
    static const size_t dims[] = {1, 2, 3, 40}, pieces[] = {7, 1100, 1500, 65536};
    uint64_t seed = 1;
    for (int turn = 0; turn < 400; turn++) {
        size_t rows = ONE_OF(&seed, dims);
        size_t columns = ONE_OF(&seed, dims);
        size_t missing = turn % 4 ? 0 : random_below(&seed, rows * columns + 1);
        size_t piece = ONE_OF(&seed, pieces);
        draw_tensor(&seed, rows, columns, missing, turn % 3 ? 30 : 1);
        test_executor none = {0};
        assert_gives(&none, "from=pb&to=json", draft_span(&message), piece, draft_span(&wanted));
        if (missing == 0) {
            assert_gives(&none, "to=pb", draft_span(&wanted), piece, draft_span(&message));
        }
    }
}

static void threads_write_the_same(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int turn = 0; turn < 2; turn++) {
        draw_tensor(&seed, turn ? 2 : 500, turn ? 70000 : 280, 0, turn ? UINT32_MAX : 100);
        test_executor threads = {.threads = 2, .seed = seed};
        assert_gives(&threads, "to=json", draft_span(&message), 65536, draft_span(&wanted));
        assert_gives(&threads, "to=pb", draft_span(&wanted), 65536, draft_span(&message));
        assert_true(threads.offers > 0);
    }
}

/* The error names the byte at which the broken field starts. */
static void a_cut_is_found_in_its_field(void **state) {
    (void)state;
    for (size_t size = 1; size < 400; size++) {
        span whole = repeat_between((span){0}, span_of("\x42\x03xyz"), 80, (span){0});
        outcome result = run_query("from=pb&to=pb&check=false", (span){size, whole.data});
        assert_int_equal(result.code, size % 5 ? TENCONV_MALFORMED : TENCONV_OK);
        assert_int_equal(size % 5 ? (size_t)tenconv_error(result.job)->offset : result.size,
                         size - size % 5);
        outcome_free(&result);
        free((void *)whole.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_keep_their_bytes),
        cmocka_unit_test(threads_write_the_same),
        cmocka_unit_test(a_cut_is_found_in_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
