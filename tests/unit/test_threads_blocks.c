/* Text that is read in blocks gives what one thread gives, whatever stands where the blocks meet.
 * It always ends at a page that faults. */
#include "executors.h"
#include "number_support.h"

#include "api/job.h"
#include "number/gaps.h"
#include "text/long_rows.h"
#include "json/long_scan.h"

enum { BLOCKS = 4, MOST_NUMBERS = 400000, REACH = 12 };

typedef struct gap_row {
    number_type type;
    const char *between, *row_end, *block_end;
    uint64_t length, block_rows;
} gap_row;

typedef struct rows_read {
    size_t count;
    span rest;
    number_rows rows;
    bool lost;
    uint8_t *values;
} rows_read;

static number_rows rows_of(const gap_row *row) {
    return (number_rows){span_of(row->between), span_of(row->row_end), row->length,
                         .block_end = span_of(row->block_end), .block_rows = row->block_rows};
}

/* Fills the memory, and returns where the first block starts. */
static uint8_t *fill_with_rows(fenced memory, const gap_row *row, uint64_t *seed) {
    number_rows rows = rows_of(row);
    row_counter counter = counter_of(&rows);
    uint8_t *blocks = memory.start;
    uint8_t *at = memory.start;
    for (size_t i = 0; at < memory.end; i++) {
        blocks = i == LONG_ROWS_FIRST ? at : blocks;
        unsigned drawn = draw(seed) % 1000000;
        span gap = gap_of(&rows, pass_number(&rows, &counter));
        char text[64];
        int size = row->type == NUMBER_BOOL    ? sprintf(text, drawn % 2 ? "true" : "false")
                   : row->type == NUMBER_UINT8 ? sprintf(text, "%u", drawn % 256)
                                               : sprintf(text, "%.7g", drawn / 7e3 - 70);
        size += sprintf(text + size, "%s", (const char *)gap.data);
        at = put_span(at, (span){least(size, memory.end - at), (uint8_t *)text});
    }
    return blocks;
}

static rows_read read_with(test_executor *threads, const gap_row *row, span text, size_t limit) {
    tenconv_job *job = new_lent_job(threads, NULL);
    size_t width = model_size(row->type);
    rows_read read = {.rest = text, .rows = rows_of(row), .values = malloc(limit * width)};
    for (size_t count = 1; count; read.count += count) {
        count = long_rows_read(&job->work.cx, row->type, &read.rest, &read.rows, limit - read.count,
                               read.values + read.count * width, &read.lost);
    }
    tenconv_job_free(job);
    return read;
}

static size_t assert_reads_alike(const gap_row *row, span text, size_t limit, uint64_t *seed) {
    test_executor threads = draw_executor(seed);
    rows_read alone = read_with(&(test_executor){0}, row, text, limit);
    rows_read shared = read_with(&threads, row, text, limit);
    assert_true(threads.offers > 0);
    assert_int_equal(shared.count, alone.count);
    assert_ptr_equal(shared.rest.data, alone.rest.data);
    assert_int_equal(shared.rows.column, alone.rows.column);
    assert_int_equal(shared.rows.row, alone.rows.row);
    assert_int_equal(shared.lost, alone.lost);
    assert_true(memcmp(shared.values, alone.values, alone.count * model_size(row->type)) == 0);
    free(alone.values);
    free(shared.values);
    return alone.count;
}

static void rows_are_read_alike(void **state) {
    (void)state;
    static const gap_row rows[] = {
        {NUMBER_FLOAT32, ",", ",", ",", UINT64_MAX, 0},
        {NUMBER_UINT8, ",", "],[", "]],[[", 3, 5},
        {NUMBER_FLOAT64, ", ", "],\n  [", "", 2, 0},
        {NUMBER_BOOL, "\",\"", "\"],[\"", "", 1000, 0},
        {NUMBER_FLOAT16, ";", "\r\n", "", 7, 0},
        {NUMBER_FLOAT32, "\n", "\n", "", 1, 0},
        {NUMBER_FLOAT32, "\nfloat_val: ", "\nfloat_val: ", "", UINT64_MAX, 0}};
    static const char *const faults[] = {",", "x", "\n", "]", "7", " ", ",,", "1e-99", "1e999"};
    uint64_t seed = 1;
    for (const gap_row *row = rows; row < rows + COUNT_OF(rows); row++) {
        fenced memory = fenced_new(LONG_ROWS_FIRST * 24 + (BLOCKS - 1) * LONG_ROWS_BLOCK);
        uint8_t *blocks = fill_with_rows(memory, row, &seed);
        span text = span_between(memory.start, memory.end);
        size_t all = assert_reads_alike(row, text, MOST_NUMBERS, &seed);
        assert_true(all > text.size / 24);
        assert_int_equal(assert_reads_alike(row, text, all - 9, &seed), all - 9);
        for (int offset = -REACH; offset <= REACH; offset++) {
            uint8_t *at = blocks + draw(&seed) % BLOCKS * LONG_ROWS_BLOCK + offset;
            at += at < blocks ? LONG_ROWS_BLOCK : 0;
            span wrong = span_of(faults[draw(&seed) % COUNT_OF(faults)]);
            uint8_t kept[8];
            memcpy(kept, at, sizeof kept);
            put_span(at, wrong);
            assert_reads_alike(row, text, MOST_NUMBERS, &seed);
            memcpy(at, kept, sizeof kept);
        }
        fenced_free(memory);
    }
}

/* Only one that is read counts, not one that a later block came to. */
static void a_loss_after_the_stop_is_none(void **state) {
    (void)state;
    static const gap_row row = {NUMBER_FLOAT32, ",", ",", ",", UINT64_MAX, 0};
    span text = repeat_between(span_of(""), span_of("1e-09,"), 100000, span_of(""));
    uint8_t *bytes = (uint8_t *)text.data;
    bytes[6 * 90000 + 3] = '9';
    for (size_t turn = 0; turn < 16; turn++) {
        bool stops = turn % 2;
        bytes[(size_t)6 * 20000] = stops ? 'x' : '1';
        rows_read read = read_with(&(test_executor){1, .seed = turn}, &row, text, MOST_NUMBERS);
        assert_int_equal(read.count, stops ? 20000 : 100000);
        assert_int_equal(read.lost, !stops);
        free(read.values);
    }
    free(bytes);
}

static void brackets_are_scanned_alike(void **state) {
    (void)state;
    static const char *const faults[] = {"]", "]]", "]]]", "]]][[[", "[[", "\"", "/", ".", ")"};
    static const char unit[] = "[12,3],[4,567],";
    fenced memory = fenced_new((size_t)6 * LONG_SCAN_BLOCK);
    for (uint8_t *at = memory.start; at < memory.end; at++) {
        *at = unit[(at - memory.start) % strlen(unit)];
    }
    uint64_t seed = 2;
    for (size_t turn = 0; turn < 8 * COUNT_OF(faults); turn++) {
        uint8_t *at = memory.start + (2 + draw(&seed) % 5) * LONG_SCAN_BLOCK + turn % 8 - 5;
        uint8_t kept[8];
        memcpy(kept, at, sizeof kept);
        put_span(at, span_of(faults[turn / 8]));
        test_executor threads = draw_executor(&seed);
        tenconv_job *job = new_lent_job(&threads, NULL);
        bracket_scan alone = {.depth = 1 + draw(&seed) % 3};
        bracket_scan shared = alone;
        assert_ptr_equal(long_scan_brackets(&job->work.cx, memory.start, memory.end, &shared),
                         scan_brackets(job->work.cx.job->cpu, memory.start, memory.end, &alone));
        assert_int_equal(threads.offers, 1);
        assert_int_equal(shared.depth, alone.depth);
        assert_int_equal(shared.commas, alone.commas);
        assert_int_equal(shared.has_reals, alone.has_reals);
        tenconv_job_free(job);
        memcpy(at, kept, sizeof kept);
    }
    fenced_free(memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_are_read_alike),
                                       cmocka_unit_test(a_loss_after_the_stop_is_none),
                                       cmocka_unit_test(brackets_are_scanned_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
