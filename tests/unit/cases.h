/* Tests as rows: options, an input, and what must come of them. Each row is one cmocka test. */
#ifndef TESTS_CASES_H
#define TESTS_CASES_H

#include "support.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* An input or an output that starts with "hex " is bytes; spaces in it are skipped. */
typedef struct test_case {
    const char *name;
    const char *query;
    const char *input;
    const char *output;   /* the whole answer */
    const char *has;      /* a part of the answer, or of the error's detail */
    const char *error;    /* its code */
    const char *warnings; /* their codes in order; none unless there is an error */
    const char *path;
    const char *place; /* "offset", or "offset line:column" */
} test_case;

/* The caller frees the bytes. */
span bytes_of(const char *text);

int run_cases(const char *group, const test_case *cases, size_t count);

#define CASES_MAIN(cases)                                                                          \
    int main(void) {                                                                               \
        return run_cases(__FILE__, cases, COUNT_OF(cases));                                        \
    }

#endif
