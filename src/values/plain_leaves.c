#include "values/plain_leaves.h"

#include "base/blocks.h"
#include "text/chunks.h"
#include "text/plain_number.h"
#include "json/plain_scan.h"

enum { PER_CALL = 1 << 14 }; /* strings, between two looks for a cancel */
enum { MOST_BLOCKS = 64 };
enum { LONGEST_ROW = 16 }; /* of numbers: a longer one is a run */

/* Until a guess has seen a word, each string may be a "NaN" among numbers. */
static bool takes_strings(const leaf_reader *leaves) {
    return leaves->type->kind == KIND_STRING && !leaves->strings_are_base64 &&
           (!leaves->is_inferred || leaves->has_words);
}

static inline const uint8_t *past_blanks(const uint8_t *at, const uint8_t *end) {
    while (at < end && (*at == ' ' || *at == '\n')) {
        at++;
    }
    return at;
}

/* The place of the string after the comma at `at`, or NULL. */
static inline const uint8_t *next_string(const uint8_t *at, const uint8_t *end) {
    if (!at || at == end || *at != ',') {
        return NULL;
    }
    at = past_blanks(at + 1, end);
    return at < end && *at == '"' ? at : NULL;
}

/* take_plain_string for any length. */
static const uint8_t *take_long_string(const json *j, const uint8_t *at, span *text) {
    if (at == j->end || *at != '"') {
        return NULL;
    }
    const uint8_t *stop = scan_plain_text(j->cx->job->cpu, at + 1, j->end, '"');
    *text = span_between(at + 1, stop);
    return stop < j->end && *stop == '"' && may_go_on(j->cx) ? stop + 1 : NULL;
}

void plain_strings_read(nesting *n) {
    if (!takes_strings(&n->leaves) || !n->has_rank || n->depth != n->rank || n->depth == 0 ||
        n->levels[n->depth - 1].closer != ']') {
        return;
    }
    span *out = (span *)(void *)n->data + n->count;
    const uint8_t *at = n->j.at;
    const uint8_t *end = n->j.end;
    size_t count = 0;
    for (uint64_t most = least(n->capacity - n->count, PER_CALL); count < most; count++) {
        const uint8_t *after = take_plain_string(at, end, &out[count]);
        const uint8_t *next =
            next_string(after ? after : take_long_string(&n->j, at, &out[count]), end);
        if (!next) {
            break;
        }
        at = next;
    }
    n->j.at = at;
    n->count += count;
    n->levels[n->depth - 1].count += count;
}

typedef struct row_pattern {
    const uint8_t *end;
    uint64_t length;
    size_t leaf_bytes;
    span gap;            /* between numbers */
    const uint8_t *fill; /* for a row with no value, once that is known; else NULL */
    number_type type;
    bool is_list, has_strings;
    bool refuses_reals, must_keep;
} row_pattern;

static inline const uint8_t *take_plain_number(const row_pattern *row, const uint8_t *at,
                                               uint8_t *out) {
    if (at == row->end) {
        return NULL;
    }
    decimal number;
    at = decimal_scan(at, row->end, &number);
    if (!number.is_json || (number.is_real & row->refuses_reals)) {
        return NULL;
    }
    return store_plain_number(row->type, &number, row->must_keep, out) ? at : NULL;
}

static inline const uint8_t *pass_gap(const row_pattern *row, const uint8_t *at) {
    if (row->has_strings) {
        return next_string(at, row->end);
    }
    for (size_t i = 0; i < row->gap.size; i++) {
        if (at == row->end || *at++ != row->gap.data[i]) {
            return NULL;
        }
    }
    return at;
}

static inline bool ends_list(const uint8_t *at, const uint8_t *end) {
    at = past_blanks(at, end);
    return at < end && *at == ']';
}

static inline bool take_row(const row_pattern *row, const uint8_t *at, uint8_t *out) {
    if (!at) {
        return row->fill && memcpy(out, row->fill, row->leaf_bytes);
    }
    if (row->is_list) {
        at = *at == '[' ? past_blanks(at + 1, row->end) : NULL;
    }
    for (uint64_t left = row->length; at; at = pass_gap(row, at), out += row->leaf_bytes) {
        at = row->has_strings ? take_plain_string(at, row->end, (span *)(void *)out)
                              : take_plain_number(row, at, out);
        if (!at) {
            break;
        }
        if (--left == 0) {
            return row->is_list ? ends_list(at, row->end) : ends_plain_number(at, row->end);
        }
    }
    return false;
}

/* Its `length` is 0 if the rows are not of the plain kind. */
static row_pattern pattern_of(const nesting *n) {
    const dtype *type = n->leaves.type;
    row_pattern row = {.end = n->j.end,
                       .length = n->rank == 2 ? (uint64_t)n->dims[1] : n->rank == 1,
                       .leaf_bytes = leaf_size(type),
                       .gap = n->run.gaps[0],
                       .fill = n->leaves.has_fill && n->rank == 1 ? n->leaves.fill : NULL,
                       .type = type->number,
                       .is_list = n->rank == 2,
                       .has_strings = takes_strings(&n->leaves),
                       .refuses_reals = n->leaves.is_inferred && type->kind != KIND_FLOAT,
                       .must_keep = n->leaves.numbers.must_keep};
    bool has_numbers = dtype_size(type) && type->kind != KIND_BOOL &&
                       (row.length == 1 || (row.gap.size && !n->run.in_quotes));
    return row.length <= LONGEST_ROW && (has_numbers || row.has_strings) ? row : (row_pattern){0};
}

typedef struct row_round {
    row_pattern row;
    const uint8_t *const *rows;
    uint8_t *out;
    size_t count;
    size_t taken[MOST_BLOCKS]; /* of each block's rows */
} row_round;

static void take_block(void *data, size_t index) {
    enum { ROWS_AHEAD = 16 };
    row_round *round = data;
    const row_pattern row = round->row;
    const size_t row_bytes = (size_t)row.length * row.leaf_bytes;
    size_t first = index * PLAIN_ROWS_BLOCK;
    size_t stop = (size_t)least(first + PLAIN_ROWS_BLOCK, round->count);
    size_t i = first;
    for (; i < stop && take_row(&row, round->rows[i], round->out + i * row_bytes); i++) {
        __builtin_prefetch(round->rows[least(i + ROWS_AHEAD, stop - 1)]);
    }
    round->taken[index] = i - first;
}

size_t plain_rows_read(nesting *n, size_t first, size_t stop) {
    row_round round;
    round.row = pattern_of(n);
    uint64_t length = round.row.length;
    uint64_t most = length ? least(stop - first, (n->capacity - n->count) / length) : 0;
    size_t done = 0;
    for (bool is_whole = true; is_whole && done < most;) {
        /* A round is no longer than all before it, which bounds the work that is lost. */
        size_t blocks = (size_t)least(1 + done / PLAIN_ROWS_BLOCK, MOST_BLOCKS);
        round.count = (size_t)least(blocks * PLAIN_ROWS_BLOCK, most - done);
        round.rows = n->source->rows->cells + first + done;
        round.out = n->data + (n->count + done * length) * round.row.leaf_bytes;
        blocks = (round.count - 1) / PLAIN_ROWS_BLOCK + 1;
        is_whole = blocks_run(n->j.cx, take_block, &round, blocks);
        for (size_t i = 0; is_whole && i < blocks; i++) {
            done += round.taken[i];
            is_whole = round.taken[i] == PLAIN_ROWS_BLOCK;
        }
    }
    n->count += done * length;
    return done;
}
