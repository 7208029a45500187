#include "format/csv/separator.h"

#include "base/ascii.h"
#include "format/csv/kinds.h"
#include "text/chunks.h"

/* By separator_style. */
static const uint8_t separators[] = {CSV_NO_SEPARATOR, '\t', ';', ',', ' ', CSV_NO_SEPARATOR};

/* A row as it looks while any of the separators may be the one. */
typedef struct sketch {
    const uint8_t *at, *next;
    bool is_filled;
    separator_style first; /* that it has outside quotes, in the order of the styles; or NONE */
} sketch;

static separator_style style_of(uint8_t byte) {
    return byte == '\t'  ? SEPARATOR_TAB
           : byte == ';' ? SEPARATOR_SEMICOLON
           : byte == ',' ? SEPARATOR_COMMA
                         : SEPARATOR_NONE;
}

/* A quote after a word and a space may be part of a cell's text, so it must close on its line. */
static const uint8_t *end_of_quoted(const uint8_t *at, const uint8_t *end, bool after_word) {
    const uint8_t *closing = csv_closing_quote(at, end);
    return closing && (!after_word || csv_past_line(at, closing + 1) > closing) ? closing : at;
}

/* Passes whole chunks with no separator but commas, and no quote, space or line end. */
static const uint8_t *past_plain_chunks(const uint8_t *at, const uint8_t *end) {
    while (end - at >= TEXT_CHUNK && !chunk_bits((chunk_at(at) < '+') | (chunk_at(at) == ';'))) {
        at += TEXT_CHUNK;
    }
    return at;
}

static sketch sketch_row(const uint8_t *at, const uint8_t *end) {
    sketch row = {at, .first = SEPARATOR_NONE};
    bool in_cell = false;
    bool after_space = false;
    bool is_comment = at < end && csv_at_comment(at, end);
    while (!is_comment && at < end && !is_line_end(*at)) {
        separator_style style = style_of(*at);
        size_t space = *at > ' ' && *at < 0x80 ? 0 : csv_inner_space(row.at, at, end);
        if (style != SEPARATOR_NONE) {
            in_cell = false;
        } else if (!space) {
            bool opens = *at == '"' && (!in_cell || after_space);
            const uint8_t *last = opens ? end_of_quoted(at, end, in_cell) : at;
            style = in_cell && after_space ? SEPARATOR_SPACE : style;
            row.is_filled |= last != at + 1;
            in_cell = true;
            at = last;
        }
        row.first = style < row.first ? style : row.first;
        after_space = space != 0;
        at += space ? space : 1;
        if (style == SEPARATOR_COMMA && row.is_filled) {
            at = past_plain_chunks(at, end);
            in_cell = at[-1] != ',';
        }
    }
    row.next = csv_past_line(at, end);
    return row;
}

/* A quoted cell may hold line ends, so only what follows the last quote is searched backwards. */
static sketch last_row(span text) {
    const uint8_t *at = text.data;
    const uint8_t *end = span_end(text);
    const uint8_t *last_quote = memrchr(at, '"', text.size);
    sketch last = {end, end, false, SEPARATOR_NONE};
    while (last_quote && at <= last_quote) {
        sketch row = sketch_row(at, end);
        last = row.is_filled ? row : last;
        at = row.next;
    }
    for (const uint8_t *line = end; line > at;) {
        for (line--; line - at >= TEXT_CHUNK && !chunk_bits(chunk_at(line - TEXT_CHUNK) <= '\r');) {
            line -= TEXT_CHUNK;
        }
        while (line > at && !is_line_end(line[-1])) {
            line--;
        }
        sketch row = sketch_row(line, end);
        if (row.is_filled) {
            return row;
        }
    }
    return last;
}

static void use(csv_cursor *c, separator_style style) {
    c->separator = separators[style];
    c->has_decimal_comma =
        style == SEPARATOR_TAB || style == SEPARATOR_SEMICOLON || style == SEPARATOR_NONE;
}

/* Where the last row has no separator, the first ones may still be rows of numbers, as in a file
 * that was cut short. They must not pass for a header or for text. */
static separator_style of_first_rows(csv_cursor c) {
    const uint8_t *at = c.at;
    for (int rows = 0; rows < 2 && at < c.end;) {
        sketch row = sketch_row(at, c.end);
        csv_row cells;
        at = row.next;
        rows += row.is_filled;
        c.at = row.at;
        use(&c, row.first);
        if (row.is_filled && row.first != SEPARATOR_NONE && csv_read_row(&c, &cells) &&
            cells.kinds & CELL_NUMBER &&
            (row.first != SEPARATOR_SPACE || !(cells.kinds & CELL_TEXT))) {
            return row.first;
        }
        forgive(c.cx);
    }
    return SEPARATOR_AUTO;
}

csv_cursor csv_start(context *cx, span text, separator_style style, const uint8_t **last) {
    csv_cursor c = {cx, text.data, span_end(text), .separator = CSV_NO_SEPARATOR};
    sketch row = last_row(text);
    *last = row.at;
    c.at = row.is_filled || style != SEPARATOR_AUTO ? c.at : c.end;
    use(&c, style != SEPARATOR_AUTO       ? style
            : row.first != SEPARATOR_NONE ? row.first
                                          : of_first_rows(c));
    return c;
}
