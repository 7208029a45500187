/* The fast paths for JSON's strings and rows, for Examples and for csv's columns, each against its
 * careful twin. */
#include "twins.h"
#include "values/plain_leaves.h"
#include "json/plain_scan.h"

static draft fast, careful;

static void add_each(const char *first, const char *second) {
    add_text(&fast, first);
    add_text(&careful, second);
}

static void add_both(const char *text) {
    add_each(text, text);
}

static const char *const odd_values[] = {
    "1.0",
    "1e2",
    "-0",
    "007",
    "+1",
    "5.",
    "-",
    "7n",
    "1.5.2",
    "16777217",
    "1e-60",
    "1e60",
    "3000000000",
    "0.123456789123",
    "true",
    "null",
    "NaN",
    "\"NaN\"",
    "\"12\"",
    "\"\"",
    "\"a\\n\"",
    "\"é\"",
    "\"\xff\"",
    "\"a\x01\"",
    "'a'",

    "\"]},[{\"",
    "[]",
    "[1]",
    "(1,2)",
    "/*,*/1",
    "{}",
    "{\"b64\":\"/w==\"}",
    "1234567890123456789012345678901234",
    "\"a string that is too long for the inline scan, which looks at four chunks\""};

static const char *draw_value(uint64_t *seed, uint64_t kind, uint64_t odd_one_in) {
    static const char *const plain[][3] = {
        {"0", "-12", "100"},
        {"0.5", "-12.25", "3"},
        {"\"a\"", "\"it's (/)\"", "\"more than sixteen bytes\""}};
    return random_below(seed, odd_one_in) ? ONE_OF(seed, plain[kind]) : ONE_OF(seed, odd_values);
}

/* A tab is a space to the lexer alone. */
static void add_list(uint64_t *seed, uint64_t kind, size_t count, uint64_t odd) {
    add_both("[");
    for (size_t i = 0; i < count; i++) {
        add_both(i ? "," : "");
        add_each(i && kind == 2 ? " " : "", i && kind == 2 ? "\t" : "");
        add_both(draw_value(seed, kind, odd));
    }
    add_each(" ]", "\t]");
}

static const char *draw_query(uint64_t *seed, const char *from) {
    static const char *const options[] = {"",
                                          "",
                                          "",
                                          "",
                                          "&dtype=float32",
                                          "&dtype=int8",
                                          "&dtype=float64",
                                          "&dtype=string",
                                          "&max_tensor=100"};
    static char query[96];
    snprintf(query, sizeof query, "from=%s&to=json%s", from, ONE_OF(seed, options));
    return query;
}

static void lists_of_strings(void **state) {
    (void)state;
    uint64_t seed = 1;
    int accepted = 0;
    for (int turn = 0; turn < 1000; turn++) {
        fast.size = careful.size = 0;
        for (size_t i = 0, rows = 1 + random_below(&seed, 3); i < rows; i++) {
            add_both(i ? "," : "{\"values\":[");
            add_list(&seed, 2, 20 + (random_below(&seed, 20) == 0), 40);
        }
        add_both("]}");
        accepted +=
            assert_twins(draw_query(&seed, "json"), draft_span(&fast), draft_span(&careful));
    }
    assert_in_range(accepted, 100, 900);
}

/* In the twin, the bytes before each key differ from the row before, and a tab ends each value. */
static void add_row(uint64_t *seed, size_t row, const uint64_t *kinds, const size_t *lengths) {
    static const char *const keys[] = {"\"a\":", "\"second\": ", "\"b64\":", "\"other\":", "a:"};
    size_t first = random_below(seed, 10) ? 0 : random_below(seed, 3);
    add_both("{");
    for (size_t i = 0, count = random_below(seed, 100) ? 3 : random_below(seed, 5); i < count;
         i++) {
        size_t column = (first + i) % 3;
        add_both(i ? "," : "");
        add_each(" ", row % 2 ? " " : "\t");
        add_both(random_below(seed, 200) ? keys[column] : ONE_OF(seed, keys));
        if (lengths[column]) {
            add_list(seed, kinds[column], lengths[column] - (random_below(seed, 100) == 0), 60);
        } else {
            add_both(draw_value(seed, kinds[column], 40));
            add_each(" ", "\t");
        }
    }
    add_both("}");
}

static void rows_of_objects(void **state) {
    (void)state;
    uint64_t seed = 2;
    int accepted = 0;
    for (int turn = 0; turn < 4000; turn++) {
        uint64_t kinds[3];
        size_t lengths[3];
        for (size_t i = 0; i < 3; i++) {
            kinds[i] = random_below(&seed, 3);
            lengths[i] = random_below(&seed, 2) ? 0 : 2 + random_below(&seed, 2);
        }
        bool is_lines = turn % 2;
        fast.size = careful.size = 0;
        add_both(is_lines ? "" : "{\"instances\":[");
        for (size_t row = 0; row < 8; row++) {
            add_both(row == 0 ? "" : is_lines ? "\n" : ",");
            add_row(&seed, row, kinds, lengths);
        }
        add_both(is_lines ? "" : "]}");
        fast.size = careful.size = turn % 20 > 1 ? fast.size : random_below(&seed, fast.size);
        accepted += assert_twins(draw_query(&seed, is_lines ? "jsonl" : "serving-request"),
                                 draft_span(&fast), draft_span(&careful));
    }
    assert_in_range(accepted, 300, 3600);
}

static void rows_on_threads(void **state) {
    (void)state;
    enum { ROWS = 9 * PLAIN_ROWS_BLOCK };
    uint64_t seed = 6;
    size_t offers = 0;
    for (int turn = 0; turn < 12; turn++) {
        fast.size = careful.size = 0;
        for (size_t row = 0; row < ROWS + (size_t)turn % 2; row++) {
            add_list(&seed, (uint64_t)turn % 3, 2, turn < 3 ? UINT32_MAX : ROWS);
            add_both("\n");
        }
        const char *query = "from=jsonl&to=json";
        test_executor threads = draw_executor(&seed);
        span shared = tell_all(new_lent_job(&threads, NULL), query, draft_span(&fast), 4096, true);
        span alone = tell_all(new_exact_job(NULL), query, draft_span(&careful), 4096, true);
        assert_true(span_equal(shared, alone));
        offers += threads.offers;
        free((void *)shared.data);
        free((void *)alone.data);
    }
    assert_true(offers > 0);
}

/* What a scan from `at` to `stop` must find, a byte at a time. */
static bracket_scan scan_slowly(const uint8_t *at, const uint8_t *stop, uint64_t depth) {
    bracket_scan scan = {depth, 0, false};
    bool is_inside = false;
    for (; at < stop; at++) {
        assert_true(scan.depth > 0);
        assert_false(is_inside ? *at < 0x20 || *at > 0x7f || *at == '\\' : !!strchr("'/()", *at));
        is_inside ^= *at == '"';
        if (!is_inside) {
            scan.depth += (uint64_t)(*at == '[' || *at == '{') - (*at == ']' || *at == '}');
            scan.commas += *at == ',';
            scan.has_reals |= *at == '.' || (uint8_t)((*at | 0x20) - 'a') < 26;
        }
    }
    assert_false(is_inside);
    return scan;
}

static void skimming_passes_only_plain_text(void **state) {
    (void)state;
    uint64_t seed = 3;
    fenced memory = fenced_new(400);
    size_t passed = 0;
    for (int turn = 0; turn < 20000; turn++) {
        uint8_t *start = memory.end - random_below(&seed, 400);
        for (uint8_t *at = start; at < memory.end; at++) {
            *at = random_below(&seed, 100) ? (uint8_t) "\"\",,[]{}01 :-"[random_below(&seed, 13)]
                                           : (uint8_t)(1 + random_below(&seed, 255));
        }
        uint64_t depth = 1 + random_below(&seed, 8);
        bracket_scan scan = {depth, 0, false};
        const uint8_t *stop = scan_plain_json(start, memory.end, &scan);
        bracket_scan slow = scan_slowly(start, stop, depth);
        assert_true(scan.depth == slow.depth && scan.commas == slow.commas &&
                    scan.has_reals == slow.has_reals);
        passed += (size_t)(stop - start);
    }
    assert_true(passed > 1000000);
    fenced_free(memory);
}

/* A space after a cell keeps it from the fast path. */
static void columns_of_csv(void **state) {
    (void)state;
    uint64_t seed = 4;
    int accepted = 0;
    for (int turn = 0; turn < 2000; turn++) {
        const char *separator = turn % 2 ? "," : ";";
        fast.size = careful.size = 0;
        add_both(turn % 2 ? "a,b,c\n" : "a;b;c\n");
        for (size_t i = 0; i < 45; i++) {
            const char *value = draw_value(&seed, i % 3 == 1, 30);
            add_both(strchr(value, '"') ? "1,5" : value);
            add_each("", " ");
            add_both(i % 3 == 2 ? "\n" : separator);
        }
        accepted += assert_twins(draw_query(&seed, "csv"), draft_span(&fast), draft_span(&careful));
    }
    assert_in_range(accepted, 200, 1800);
}

/* The twin has an empty name first, which the real one replaces. */
static void add_entry(uint64_t *seed, char name) {
    uint8_t size = (uint8_t)random_below(seed, 9);
    uint8_t entry[20] = {0x0a,
                         1,
                         (uint8_t)name,
                         0x12,
                         (uint8_t)(size + 4),
                         (uint8_t)(random_below(seed, 5) << 3 | 2),
                         (uint8_t)(size + 2),
                         0x0a,
                         size};
    for (size_t i = 0; i < size; i++) {
        entry[9 + i] = (uint8_t)random_below(seed, 140);
    }
    entry[3 + random_below(seed, 6)] ^= random_below(seed, 4) ? 0 : 1 << random_below(seed, 8);
    add_span(&fast, (span){4, (uint8_t[]){0x0a, (uint8_t)(size + 11), 0x0a, (uint8_t)(size + 9)}});
    add_span(&careful, (span){6, (uint8_t[]){0x0a, (uint8_t)(size + 13), 0x0a, (uint8_t)(size + 11),
                                             0x0a, 0}});
    add_span(&fast, (span){9U + size, entry});
    add_span(&careful, (span){9U + size, entry});
}

static void features_of_an_example(void **state) {
    (void)state;
    uint64_t seed = 5;
    int accepted = 0;
    for (int turn = 0; turn < 3000; turn++) {
        fast.size = careful.size = 0;
        add_entry(&seed, 'a');
        add_entry(&seed, turn % 4 ? 'b' : 'a');
        accepted +=
            assert_twins("from=example.pb&to=json", draft_span(&fast), draft_span(&careful));
    }
    assert_in_range(accepted, 300, 2700);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_of_strings), cmocka_unit_test(rows_of_objects),
        cmocka_unit_test(rows_on_threads),  cmocka_unit_test(skimming_passes_only_plain_text),
        cmocka_unit_test(columns_of_csv),   cmocka_unit_test(features_of_an_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
