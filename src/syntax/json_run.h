/* The fast path through lists of numbers. The lexer reads the first few numbers and so checks the
 * gaps between them, whatever their spacing; from there the number layer takes every number that is
 * followed by the very same bytes. What it stops at, the lexer reads again. */
#ifndef SYNTAX_JSON_RUN_H
#define SYNTAX_JSON_RUN_H

#include "number/rows.h"
#include "syntax/json_value.h"

/* Start with {0}. */
typedef struct json_run {
    number_rows rows;        /* a gap is empty until it is learned */
    bool in_quotes;          /* of the gaps that were learned */
    const uint8_t *last_end; /* of the number before, if the lexer read it; else NULL */
    bool last_in_quotes;
} json_run;

/* Call when the lexer has read a value. */
void json_run_passed(json_run *run, const json *j, const json_token *token);

/* Call at the next value, to learn the gap before it as *gap, which is one of run->rows. */
void json_run_learn(json_run *run, const json *j, span *gap);

/* Reads up to `limit` numbers from run->rows.column on. If it read any, `j` is after a gap. */
size_t json_run_read(json_run *run, json *j, number_target target, uint64_t limit, uint8_t *out);

/* Reads a flat array of numbers into memory of its own. */
uint8_t *json_read_numbers(json *j, number_target target, size_t *count);

#endif
