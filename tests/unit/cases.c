#include "cases.h"

#include "base/phrase.h"

span bytes_of(const char *text) {
    uint8_t *bytes = (uint8_t *)strdup(text);
    if (strncmp(text, "hex ", 4) != 0) {
        return (span){strlen(text), bytes};
    }
    size_t size = 0;
    for (text += 4; *text; text += *text == ' ' ? 1 : 2) {
        if (*text != ' ') {
            bytes[size++] = hex_value(text[0]) << 4 | hex_value(text[1]);
        }
    }
    return (span){size, bytes};
}

static void check_error(const test_case *row, const tenconv_problem *problem) {
    if (row->has && !strstr(problem->detail, row->has)) {
        fail_msg("no %s in: %s", row->has, problem->detail);
    }
    if (row->path) {
        assert_string_equal(problem->path, row->path);
    }
    phrase place = {{0}};
    phrase_add(&place, "%" PRId64, problem->offset);
    if (problem->line) {
        phrase_add(&place, " %" PRId64 ":%" PRId64, problem->line, problem->column);
    }
    if (row->place) {
        assert_string_equal(place.text, row->place);
    }
}

static void check_answer(const test_case *row, const outcome *result) {
    assert_true(row->output || row->has);
    assert_string_equal(result->warnings, row->warnings ? row->warnings : "");
    if (row->has && !memmem(result->bytes, result->size, row->has, strlen(row->has))) {
        fail_msg("no %s in: %s", row->has, result->bytes);
    }
    if (row->output && strncmp(row->output, "hex ", 4) != 0) {
        assert_string_equal(result->bytes, row->output);
    }
    if (row->output) {
        span expected = bytes_of(row->output);
        assert_int_equal(result->size, expected.size);
        assert_memory_equal(result->bytes, expected.data, expected.size);
        free((void *)expected.data);
    }
}

static void run_case(void **state) {
    const test_case *row = *state;
    span input = bytes_of(row->input);
    outcome result = run_query(row->query, input);
    const tenconv_problem *problem = tenconv_error(result.job);
    if (strcmp(tenconv_code_at(result.code)->name, row->error ? row->error : "ok") != 0) {
        fail_msg("%s: %s%s", tenconv_code_at(result.code)->name, problem->detail, result.bytes);
    }
    if (row->error) {
        check_error(row, problem);
    } else {
        check_answer(row, &result);
    }
    outcome_free(&result);
    free((void *)input.data);
}

int run_cases(const char *group, const test_case *cases, size_t count) {
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    for (size_t i = 0; i < count; i++) {
        tests[i] = (struct CMUnitTest){cases[i].name, run_case, .initial_state = (void *)&cases[i]};
    }
    int failures = _cmocka_run_group_tests(group, tests, count, NULL, NULL);
    free(tests);
    return failures != 0;
}
