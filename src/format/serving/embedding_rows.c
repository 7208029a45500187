#include "format/serving/embedding_rows.h"

#include "base/blocks.h"
#include "format/serving/embedding_dtype.h"
#include "number/base64.h"
#include "number/rows.h"
#include "text/plain_number.h"
#include "json/bytes.h"
#include "json/run.h"

enum { BLOCK_VALUES = 16 * 1024, ROUND_BLOCKS = 256 };

static const uint8_t *past_spaces(const uint8_t *at, const uint8_t *end) {
    while (at < end && (*at == ' ' || *at == '\t' || is_line_end(*at))) {
        at++;
    }
    return at;
}

/* Its end; or NULL if the lexer would have anything to say about it. */
static const uint8_t *take_number(const uint8_t *at, const uint8_t *end, uint8_t *out) {
    decimal number;
    const uint8_t *after = at < end ? decimal_scan(at, end, &number) : NULL;
    return after && number.is_json && store_plain_number(NUMBER_FLOAT32, &number, false, out)
               ? after
               : NULL;
}

/* Whether it is a plain list of `size` numbers, with the same gap between all of them. */
static bool take_plain_row(cpu_level cpu, span text, size_t size, uint8_t *out) {
    const uint8_t *end = span_end(text);
    const uint8_t *at =
        *text.data == '[' ? take_number(past_spaces(text.data + 1, end), end, out) : NULL;
    if (at && size > 1) {
        if (at == end || *at != ',') {
            return false;
        }
        span rest = span_between(past_spaces(at + 1, end), end);
        number_rows rows = {.between = span_between(at, rest.data), .length = UINT64_MAX};
        bool lost = false;
        size_t count = number_read_rows(cpu, NUMBER_FLOAT32, &rest, &rows, size - 2,
                                        out + sizeof(float), &lost);
        at = count == size - 2 && !lost
                 ? take_number(rest.data, end, out + (size - 1) * sizeof(float))
                 : NULL;
    }
    at = at ? past_spaces(at, end) : end;
    return at < end && *at == ']';
}

typedef struct row_round {
    const embedding_rows *rows;
    const tensor_hints *hints;
    const dtype *type; /* the first row settles it */
    size_t size;       /* of each row, in values */
    size_t block_rows; /* that a thread takes at a time */
    size_t first, stop;
    uint8_t *values;            /* of all rows */
    bool has_room_for_all;      /* else a row is short, and will be refused */
    size_t taken[ROUND_BLOCKS]; /* of each block's rows */
} row_round;

static void take_block(void *data, size_t index) {
    row_round *round = data;
    const json *j = &round->rows->reader;
    size_t first = round->first + index * round->block_rows;
    size_t row = first;
    while (row < least(first + round->block_rows, round->stop) &&
           take_plain_row(j->cx->job->cpu, span_between(round->rows->places[row], j->end),
                          round->size, round->values + row * round->size * sizeof(float))) {
        row++;
    }
    round->taken[index] = row - first;
}

/* Reads on from the row `first`, on the job's threads, and returns the first that is not plain. A
 * round is at most four times all before it, which bounds the work that is lost. */
static size_t take_plain_rows(context *cx, row_round *round, size_t first) {
    size_t row = first;
    for (bool is_whole = true; is_whole && row < round->rows->count;) {
        size_t blocks = (size_t)least(1 + 4 * (row - first) / round->block_rows, ROUND_BLOCKS);
        round->first = row;
        round->stop = (size_t)least(row + blocks * round->block_rows, round->rows->count);
        blocks = (round->stop - row - 1) / round->block_rows + 1;
        is_whole = blocks_run(cx, take_block, round, blocks);
        for (size_t i = 0; is_whole && i < blocks; i++) {
            row += round->taken[i];
            is_whole = round->taken[i] == round->block_rows;
        }
        progress_note(cx, row, round->rows->count);
    }
    return row;
}

/* `room` is used again for each row. */
static bool read_base64(json *j, vector *room, span *bytes) {
    json_token token;
    uint8_t *out = json_read_token(j, &token)
                       ? vector_room(j->cx, room, base64_bytes_room(token.text.size))
                       : NULL;
    if (!out) {
        return false;
    }
    bytes->data = out;
    return !base64_decode(j->cx->job->cpu, token.text, false, out, &bytes->size) ||
           json_decode_base64(j, &token, bytes); /* for its error */
}

/* By the lexer, which gives the errors. */
static bool read_row(context *cx, row_round *round, size_t row, vector *room, span *bytes) {
    const uint8_t *at = round->rows->places[row];
    json j = json_in(cx, &round->rows->reader, at);
    if (!is_quote(json_peek(&j))) {
        number_target target = {round->type->number, round->type->name};
        bytes->data = json_read_numbers(&j, target, &bytes->size);
        bytes->size *= dtype_size(round->type);
        return bytes->data != NULL;
    }
    if (!read_base64(&j, room, bytes) ||
        (row == 0 && !(round->type = embedding_dtype(cx, *bytes, at, round->hints)))) {
        return false;
    }
    return bytes->size % dtype_size(round->type) == 0 ||
           reject(cx, TENCONV_COUNT_MISMATCH, at,
                  "this base64 has %zu bytes, but each %s takes %zu: give the option dtype what "
                  "the request asked for, or ask the server for lists of numbers",
                  bytes->size, round->type->name, dtype_size(round->type));
}

/* Makes room for all rows, at the size of the first. No value takes less than half its own size
 * in the text, so one long row cannot ask for more than twice the text's size. */
static bool start_rows(context *cx, row_round *round, size_t size) {
    const json *j = &round->rows->reader;
    size_t each = dtype_size(round->type);
    uint64_t count =
        least(saturating_mul(size, round->rows->count), (uint64_t)(j->end - j->at) * 2 / each);
    round->has_room_for_all = count == saturating_mul(size, round->rows->count);
    round->size = size;
    round->block_rows = BLOCK_VALUES / (size + 1) + 1;
    round->values = has_tensor_room(cx, count * each) ? allocate(cx, count, each) : NULL;
    return round->values != NULL;
}

static bool load_rows(context *cx, row_round *round, size_t *row) {
    const embedding_rows *rows = round->rows;
    vector room = {0};
    for (span bytes = {0}; *row < rows->count && may_go_on(cx);) {
        if (!read_row(cx, round, *row, &room, &bytes) ||
            (*row == 0 && !start_rows(cx, round, bytes.size / dtype_size(round->type)))) {
            return false;
        }
        size_t size = bytes.size / dtype_size(round->type);
        if (size != round->size) {
            return reject(cx, TENCONV_RAGGED, rows->places[*row],
                          "this embedding has %zu value%s, but the first has %zu: ask for one "
                          "size in all",
                          size, plural(size), round->size);
        }
        put_span(round->values + *row * bytes.size, bytes);
        bool is_plain = *rows->places[(*row)++] == '[' && round->type->value == DTYPE_FLOAT32;
        *row =
            is_plain && size && round->has_room_for_all ? take_plain_rows(cx, round, *row) : *row;
    }
    return !failed(cx);
}

bool embedding_rows_load(context *cx, tensor *t, const tensor_hints *hints) {
    row_round round = {t->reader_data, hints, .type = dtype_of(DTYPE_FLOAT32)};
    size_t row = 0;
    if (!load_rows(cx, &round, &row)) {
        fault_in_key(cx, span_of("embedding"));
        fault_in_index(cx, row);
        fault_in_key(cx, span_of("data"));
        return false;
    }
    const int64_t dims[] = {(int64_t)row, (int64_t)round.size};
    span bytes = {row * round.size * dtype_size(round.type), round.values};
    t->dtype = round.type;
    return tensor_set_dims(cx, t, dims, COUNT_OF(dims), t->at) &&
           tensor_take_bytes(cx, t, bytes, "the base64");
}
