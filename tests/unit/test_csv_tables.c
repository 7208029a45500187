/* Seeded tables that are long enough for the fast path, and wide enough for the marks. */
#include "cases.h"

enum { ROWS = 60 };

static const char *const separators[] = {",", ", ", " ", "\t", ";"};
static const char *const line_ends[] = {"\n", "\r\n", "\r", " \n"};
static const size_t widths[] = {1, 2, 7, 32, 100};

/* The table, in which cell `odd` is replaced, and the same values as JSON. */
typedef struct sample {
    char *csv, *json;
    size_t csv_size, json_size;
} sample;

static sample draw_table(uint64_t seed, size_t width, size_t odd, const char *cell) {
    sample made;
    FILE *csv = open_memstream(&made.csv, &made.csv_size);
    FILE *json = open_memstream(&made.json, &made.json_size);
    const char *separator = separators[draw(&seed) % COUNT_OF(separators)];
    const char *line_end = line_ends[draw(&seed) % COUNT_OF(line_ends)];
    const char *fraction = draw(&seed) % 2 ? ".25" : "";
    for (size_t i = 0; i < ROWS * width; i++) {
        int value = (int)(draw(&seed) % 20000) - 10000;
        const char *mark = draw(&seed) % 97 ? "" : "\"";
        fprintf(json, "%s%d%s", i ? "," : "[", value, fraction);
        if (i == odd) {
            fprintf(csv, cell, separator);
        } else {
            fprintf(csv, "%s%d%s%s", mark, value, fraction, mark);
        }
        fputs((i + 1) % width ? separator : line_end, csv);
    }
    fputs("]", json);
    fclose(csv);
    fclose(json);
    return made;
}

static void a_table_holds_what_its_json_holds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        sample made = draw_table(seed, widths[seed % COUNT_OF(widths)], SIZE_MAX, NULL);
        outcome table = run_query("to=npy&shape=-1", span_of(made.csv));
        outcome list = run_query("to=npy", span_of(made.json));
        assert_true(list.size && span_equal(answer_of(&table), answer_of(&list)));
        outcome_free(&table);
        outcome_free(&list);
        free(made.csv);
        free(made.json);
    }
}

static void a_fault_anywhere_has_its_line(void **state) {
    (void)state;
    static const struct {
        const char *cell;
        tenconv_code code;
    } faults[] = {{"1x", TENCONV_INVALID_VALUE},   {"007", TENCONV_INVALID_VALUE},
                  {"\"\"", TENCONV_INVALID_VALUE}, {"1%s2", TENCONV_RAGGED},
                  {"1\n2", TENCONV_RAGGED},        {"\"1\"2", TENCONV_MALFORMED}};
    for (uint64_t round = 0; round < 250; round++) {
        uint64_t seed = round;
        size_t width = widths[round % COUNT_OF(widths)];
        size_t which = round / COUNT_OF(widths) % COUNT_OF(faults);
        size_t odd = width + draw(&seed) % ((ROWS - 2) * width);
        sample made = draw_table(seed, width, odd, faults[which].cell);
        outcome whole = run_query("from=csv&to=json", span_of(made.csv));
        bool is_split = strchr(faults[which].cell, '\n') != NULL;
        /* A line end in a row's last cell leaves that row whole, and makes a short one below. */
        if (!is_split || width > 1) {
            assert_int_equal(tenconv_error(whole.job)->line,
                             odd / width + 1 + (is_split && (odd + 1) % width == 0));
        }
        assert_true(width == 1 || whole.code == faults[which].code);
        outcome_free(&whole);
        free(made.csv);
        free(made.json);
    }
}

/* Every third column is read twice, since its last value needs a wider dtype. */
static void wide_columns_come_back_whole_and_alone(void **state) {
    (void)state;
    enum { COLUMNS = 50 };
    char *text = NULL;
    size_t size = 0;
    FILE *csv = open_memstream(&text, &size);
    for (long row = -1; row < ROWS; row++) {
        for (long i = 0; i < COLUMNS; i++) {
            long wide = row == ROWS - 1 && i % 3 == 0 ? 5000000000 : 0;
            fprintf(csv, row < 0 ? "c%ld%c" : "%ld%c", row < 0 ? i : wide + row * 100 + i,
                    i + 1 < COLUMNS ? ',' : '\n');
        }
    }
    fclose(csv);
    outcome again = run_job(new_exact_job(NULL), "to=csv", span_of(text), 37);
    assert_true(span_equal(answer_of(&again), span_of(text)));
    outcome alone = run_query("to=csv&tensor=c33", span_of(text));
    assert_true(span_starts(answer_of(&alone), "33\n133\n233\n"));
    outcome_free(&again);
    outcome_free(&alone);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_table_holds_what_its_json_holds),
                                       cmocka_unit_test(a_fault_anywhere_has_its_line),
                                       cmocka_unit_test(wide_columns_come_back_whole_and_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
