/* Checkpoints that are built here, entry by entry and block by block. */
#include "cases.h"
#include "reseal.h"

/* Keys and values are as bytes_of takes them. With `data`, the value gains its place and checksum.
 */
typedef struct entry {
    const char *key, *value, *data;
} entry;

typedef struct row {
    const char *name;
    entry entries[5];
    const char *error; /* its code */
    const char *has;   /* in the answer, or in the error's detail */
    const char *query, *warning;
    const char *header; /* in place of one shard */
    const char *snappy; /* in place of the block */
    bool repeats_block;
} row;

#define INT8_1 "hex 0806 1204 12020801"
#define INT8_2 "hex 0806 1204 12020802"
#define INT8_3 "hex 0806 1204 12020803"
#define SLICE(start, length) " 3a06 0a04 08" start "10" length
#define SLICE_KEY(start, length) "hex 00 77 000101 01" start length

static const row rows[] = {
    {"values", {{"a", INT8_2, "hex 01ff"}}, .has = "[1,-1]"},
    {"an empty tensor needs no shard",
     {{"a", "hex 0806 1202 1200 1801", ""}},
     .header = "hex 0802",
     .has = "\"shape\":[0]"},
    {"a missing shard is named",
     {{"a", INT8_1 "1801", "x"}},
     .error = "missing_file",
     .has = "m.data-00001-of-00002",
     .header = "hex 0802"},
    {"a missing shard spares the others",
     {{"a", INT8_1 "1801", "x"}, {"b", "hex 0806 1202 1200", ""}},
     .query = "tensor=b",
     .header = "hex 0802",
     .has = "\"b\""},
    {"a shard past the last", {{"a", INT8_1 "1801", "x"}}, .error = "malformed", .has = "shard 1"},
    {"shards past counting",
     {{0}},
     .error = "malformed",
     .has = "shards",
     .header = "hex 08ffffffff07"},
    {"big-endian",
     {{0}},
     .error = "unrepresentable",
     .has = "big-endian",
     .header = "hex 0801 1001"},
    {"the older layout", {{0}}, .error = "unsupported_format", .has = "0.12", .header = "hex 0a00"},
    {"a wrong checksum",
     {{"a", INT8_1 "2801 3500000000", NULL}, {"b", INT8_1, "x"}},
     .error = "malformed",
     .has = "checksum"},
    {"a size that is not the shape's",
     {{"a", INT8_2, "x"}},
     .error = "malformed",
     .has = "1 bytes"},
    {"an offset that wraps",
     {{"a", INT8_1 "20ffffffffffffffffff01 2801", NULL}},
     .error = "malformed",
     .has = "cut short"},
    {"more strings than bytes",
     {{"a", "hex 0807 1208 1206088080808010", "abcdefgh"}},
     .error = "malformed",
     .has = "8 bytes"},
    {"variants",
     {{"a", "hex 0815", NULL}, {"b", INT8_1, "x"}},
     .has = "[120]",
     .warning = "dropped_details"},
    {"an unknown dtype", {{"a", "hex 0863", NULL}}, .error = "unrepresentable", .has = "99"},
    {"a name that is no text", {{"hex ff", INT8_1, "x"}}, .error = "malformed", .has = "UTF-8"},
    {"keys out of order",
     {{"b", INT8_1, "x"}, {"a", INT8_1, "y"}},
     .error = "malformed",
     .has = "order"},
    {"a block twice",
     {{"a", INT8_1, "x"}},
     .error = "malformed",
     .has = "blocks repeat",
     .repeats_block = true},

    {"slices in any order",
     {{SLICE_KEY("80", "81"), INT8_1, "hex 01"},
      {SLICE_KEY("81", "82"), INT8_2, "hex 0203"},
      {"w", INT8_3 SLICE("01", "02") SLICE("00", "01"), NULL}},
     .has = "[1,2,3]"},
    {"slices with a hole",
     {{SLICE_KEY("80", "81"), INT8_1, "x"}, {"w", INT8_3 SLICE("00", "01"), NULL}},
     .error = "malformed",
     .has = "holes"},
    {"slices whose overlap hides a hole",
     {{SLICE_KEY("80", "81"), INT8_1, "x"},
      {SLICE_KEY("80", "82"), INT8_2, "yz"},
      {"w", INT8_3 SLICE("00", "01") SLICE("00", "02"), NULL}},
     .error = "malformed",
     .has = "overlap"},
    {"a slice twice",
     {{SLICE_KEY("80", "81"), INT8_1, "x"},
      {"w", INT8_2 SLICE("00", "01") SLICE("00", "01"), NULL}},
     .error = "malformed",
     .has = "overlap"},
    {"a slice outside",
     {{"w", INT8_2 SLICE("01", "02"), NULL}},
     .error = "malformed",
     .has = "inside"},
    {"a slice that is not there",
     {{"w", INT8_2 SLICE("00", "02"), NULL}},
     .error = "malformed",
     .has = "in the index"},
    {"a slice of another shape",
     {{SLICE_KEY("80", "82"), INT8_1, "x"}, {"w", INT8_2 SLICE("00", "02"), NULL}},
     .error = "malformed",
     .has = "another"},

    {"Snappy's copy of its own output",
     {{0}},
     .has = "\"aaaaaa\"",
     .snappy =
         "hex 1d f008 0000020801 00060b 61 1301000000 28 0806 1202 1200 35d8ea82a2 0c00000000"},
    {"Snappy that claims gigabytes",
     {{0}},
     .error = "malformed",
     .has = "claims more",
     .snappy = "hex ffffffff0f 0000"},
    {"Snappy that copies from before its start",
     {{0}},
     .error = "malformed",
     .has = "does not give",
     .snappy = "hex 05 0000 0102"},
    {"Snappy that ends early",
     {{0}},
     .error = "malformed",
     .has = "does not give",
     .snappy = "hex 05 0000"},
};

static uint8_t *put_text(uint8_t *out, const char *text) {
    span bytes = bytes_of(text);
    out = put_span(out, bytes);
    free((void *)bytes.data);
    return out;
}

static uint8_t *put_entry(uint8_t *out, size_t shared, span key, span value) {
    out = varint_put(varint_put(varint_put(out, shared), key.size), value.size);
    return put_span(put_span(out, key), value);
}

static uint8_t *put_trailer(const uint8_t *start, uint8_t *end, uint8_t type) {
    *end++ = type;
    store_uint(end, 4, masked_crc(span_between(start, end)));
    return end + 4;
}

/* Makes a table of the block that `file` starts with. */
static span finish_table(uint8_t *file, uint8_t *end, uint8_t type, bool repeats_block) {
    uint8_t handle[20] = {0};
    span place = span_between(handle, varint_put(handle + 1, (uint64_t)(end - file)));
    uint8_t *index = put_trailer(file, end, type);
    end = put_entry(index, 0, span_of("y"), place);
    end = put_text(repeats_block ? put_entry(end, 0, span_of("z"), place) : end, "hex 00000000");
    uint8_t *footer = put_trailer(index, end, 0);
    memset(footer, 0, 40);
    varint_put(varint_put(footer + 2, (uint64_t)(index - file)), (uint64_t)(end - index));
    return span_between(file, put_span(footer + 40, span_of(TABLE_MAGIC)));
}

/* The shard is given under its name as the only one, and as the first of two. */
static tenconv_job *job_of(span index, span data) {
    tenconv_job *job = new_exact_job(NULL);
    const char *const names[] = {"m.index", "m.data-00000-of-00001", "m.data-00000-of-00002"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        span bytes = i ? data : index;
        tenconv_add_input(
            job, &(tenconv_input){.name = names[i], .data = bytes.data, .size = bytes.size});
    }
    return job;
}

static void run_row(void **state) {
    const row *test = *state;
    uint8_t file[1024];
    uint8_t data[64];
    uint8_t key[64];
    uint8_t value[64];
    uint8_t *data_end = data;
    span header = span_between(value, put_text(value, test->header ? test->header : "hex 0801"));
    uint8_t *end = put_entry(file, 0, span_of(""), header);
    for (const entry *next = test->entries; next->key; next++) {
        uint8_t *value_end = put_text(value, next->value);
        if (next->data) {
            span bytes = span_between(data_end, put_text(data_end, next->data));
            const uint8_t place[] = {0x20, (uint8_t)(data_end - data), 0x28, (uint8_t)bytes.size,
                                     0x35};
            value_end = put_span(value_end, (span){sizeof place, place});
            store_uint(value_end, 4, masked_crc(bytes));
            value_end += 4;
            data_end += bytes.size;
        }
        end = put_entry(end, 0, span_between(key, put_text(key, next->key)),
                        span_between(value, value_end));
    }
    end = test->snappy ? put_text(file, test->snappy) : put_text(end, "hex 00000000");
    span index = finish_table(file, end, test->snappy != NULL, test->repeats_block);
    tenconv_job *job = job_of(index, span_between(data, data_end));
    set_options(job, test->query ? test->query : "to=json");
    tenconv_code code = tenconv_run(job, "convert");
    char answer[512] = "";
    const char *text = tenconv_error(job)->detail;
    if (code == TENCONV_OK) {
        tenconv_read(job, answer, sizeof answer - 1);
        text = answer;
    }
    if (!strstr(text, test->has) || !code != !test->error) {
        fail_msg("%s", text);
    }
    const tenconv_problem *told = code ? tenconv_error(job) : tenconv_warning_at(job, 0);
    const char *expected = test->error ? test->error : test->warning;
    assert_string_equal(told ? tenconv_code_at(told->code)->name : "", expected ? expected : "");
    tenconv_job_free(job);
}

static void long_shared_keys_are_refused(void **state) {
    (void)state;
    enum { LONG_KEY = 1 << 16, KEYS = 1 << 12 };
    uint8_t *file = calloc(4, LONG_KEY);
    uint8_t *key = calloc(1, LONG_KEY);
    uint8_t *end = put_entry(file, 0, (span){LONG_KEY, key}, span_of(""));
    for (size_t i = 0; i < KEYS; i++) {
        end = put_entry(end, LONG_KEY + i, span_of("a"), span_of(""));
    }
    cost spent = cost_of("to=json", finish_table(file, put_text(end, "hex 00000000"), 0, false));
    assert_int_equal(spent.code, TENCONV_TOO_LARGE);
    assert_in_range(spent.peak, 0, 16 << 20);
    free(file);
    free(key);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(rows) + 1] = {cmocka_unit_test(long_shared_keys_are_refused)};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        tests[i + 1] =
            (struct CMUnitTest){rows[i].name, run_row, .initial_state = (void *)&rows[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
