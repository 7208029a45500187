/* The fast path through lists of numbers. The lexer reads the first few numbers and so checks the
 * gaps between them, whatever their spacing; from there the number layer takes every number that is
 * followed by the very same bytes. What it stops at, the lexer reads again. */
#ifndef JSON_RUN_H
#define JSON_RUN_H

#include "number/rows.h"
#include "json/value.h"

enum { JSON_RUN_GAPS = 3 }; /* between numbers, rows, and blocks of rows */

/* Start with {0}. */
typedef struct json_run {
    span gaps[JSON_RUN_GAPS]; /* each is empty until it is learned */
    bool in_quotes;           /* of the gaps that were learned */
    const uint8_t *last_end;  /* of the number before, if the lexer read it; else NULL */
    bool last_in_quotes;
} json_run;

/* Call when the lexer has read a value. */
void json_run_passed(json_run *run, const json *j, const json_token *token);

/* Call at the next value, to learn the gap before it as run->gaps[index]. */
void json_run_learn(json_run *run, const json *j, size_t index);

/* Reads up to `limit` numbers from the place that `rows` gives, whose gaps are taken from `run`. If
 * it read any, `j` is after a gap. */
size_t json_run_read(json_run *run, json *j, number_rows *rows, number_target target,
                     uint64_t limit, uint8_t *out);

/* Reads a flat array of numbers into memory of its own. */
uint8_t *json_read_numbers(json *j, number_target target, size_t *count);

#endif
