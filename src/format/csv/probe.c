/* Almost any text is a table of some sort, so detection asks for numbers. */
#include "format/csv/probe.h"

#include "base/ascii.h"
#include "format/csv/pick.h"
#include "format/csv/prints.h"
#include "format/csv/separator.h"
#include "text/characters.h"

/* Past so many bytes of numbers it is a table, and the reader's error names the cell at fault. */
enum { SAMPLE = 64 * 1024 };

static bool has_only_numbers(const csv_row *row) {
    return !(row->kinds & (CELL_BOOL | CELL_PADDED)) &&
           (!(row->kinds & CELL_TEXT) || row->kinds & CELL_GROUPED);
}

/* The last line of wrapped hex or base64 may be all digits, and the one above it is no name. */
static bool starts_encoded(const csv_frame *frame) {
    enum { SHORTEST_BASE64_LINE = 60 };
    csv_cursor c = csv_cursor_at(frame, frame->top.at);
    csv_cell cell;
    if (!csv_next_cell(&c, &cell)) {
        return false;
    }
    bool is_hex = cell.text.size && cell.text.size % 2 == 0 && is_digit(cell.text.data[0]);
    bool is_base64 = cell.text.size >= SHORTEST_BASE64_LINE;
    for (size_t i = 0; i < cell.text.size; i++) {
        uint8_t byte = cell.text.data[i];
        is_hex &= hex_value(byte) < 16;
        is_base64 &= is_letter(byte) || is_digit(byte) || byte == '+' || byte == '/';
    }
    return is_hex || is_base64;
}

/* Whether the last row lacks a value where one of the first rows has a number. */
static bool ends_in_missing_number(const csv_frame *frame) {
    const csv_row *last = &frame->last;
    csv_cursor c = csv_cursor_at(frame, last->at);
    csv_cell cell;
    bool *is_hole = last->filled < last->count || last->kinds & CELL_HOLE
                        ? allocate_zeroed(c.cx, last->count, 1)
                        : NULL;
    for (size_t i = 0; is_hole && i < last->count; i++) {
        is_hole[i] = csv_next_kind(&c, &cell) & CELL_HOLE;
    }
    for (c = frame->body; is_hole && c.at - frame->body.at < SAMPLE && csv_next_row(&c);) {
        unsigned kind = 0;
        for (size_t i = 0; (kind = csv_next_kind(&c, &cell)); i++) {
            if (i < last->count && is_hole[i] && kind & (CELL_NUMBER | CELL_LIST)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_table(const csv_frame *frame) {
    const csv_row *last = &frame->last;
    bool is_one_row = frame->top.at >= last->at;
    if (!(last->kinds & (CELL_NUMBER | CELL_GROUPED)) && !ends_in_missing_number(frame)) {
        return false;
    }
    if (is_one_row && (last->filled < 2 || last->kinds & (CELL_HOLE | CELL_LIST))) {
        return false;
    }
    bool is_one_column =
        last->filled == 1 && frame->top.filled == 1 && frame->top.first == last->first;
    if (frame->body.separator != ' ' && !is_one_row && !is_one_column) {
        return true;
    }
    bool is_numbers = has_only_numbers(last) && !(frame->has_header && starts_encoded(frame));
    csv_cursor c = frame->body;
    for (csv_row row;
         is_numbers && !is_one_row && c.at - frame->body.at < SAMPLE && csv_read_row(&c, &row);) {
        is_numbers = has_only_numbers(&row);
    }
    return is_numbers;
}

static claim claim_first_rows(context *cx, span text, uint64_t rows) {
    csv_frame frame;
    if (!csv_find_first_frame(cx, text, (csv_choices){0}, rows, &frame)) {
        /* The reader then names the limit on columns. */
        bool is_wide = cx->job->error.code == TENCONV_TOO_LARGE && frame.body.separator != ' ';
        return is_wide ? CLAIM_WEAK : CLAIM_NONE;
    }
    return sure_if(frame.top.count && frame.last.count && is_table(&frame) &&
                   !csv_cuts_print(&frame) && !csv_find_scale(&frame) &&
                   !text_looks_binary(span_between(frame.last.at, frame.end)));
}

claim csv_probe(const format *self, evidence *seen) {
    (void)self;
    span text = seen->text->bytes;
    if (!seen->looks_like_text || seen->first == '[' || seen->first == '{') {
        return CLAIM_NONE;
    }
    if (csv_declared_separator(text).size) {
        return CLAIM_SURE;
    }
    /* What follows the rows that are wanted need not be read, nor be sound. */
    if (seen->records && claim_first_rows(seen->cx, text, seen->records) == CLAIM_SURE) {
        return CLAIM_SURE;
    }
    return forgive(seen->cx) ? claim_first_rows(seen->cx, text, UINT64_MAX) : CLAIM_NONE;
}
