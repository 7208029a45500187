#include "format/csv/kinds.h"

#include "base/ascii.h"
#include "number/parse.h"
#include "text/chunks.h"

span csv_digits(const csv_cursor *c, const csv_cell *cell, uint8_t room[CSV_DIGITS_ROOM]) {
    span text = cell->is_quoted ? trim_spaces(cell->text) : cell->text;
    const uint8_t *comma = c->has_decimal_comma ? memchr(text.data, ',', text.size) : NULL;
    uint8_t *copy = !comma                         ? NULL
                    : text.size <= CSV_DIGITS_ROOM ? room
                                                   : allocate(c->cx, text.size, 1);
    if (!copy) {
        return text;
    }
    put_span(copy, text);
    copy[comma - text.data] = '.';
    return (span){text.size, copy};
}

/* Of a cell that is no number as it stands. */
static unsigned kind_with_commas(const csv_cursor *c, const csv_cell *cell, span text) {
    size_t commas = 0;
    size_t points = 0;
    size_t last_comma = 0;
    size_t sign = text.data[0] == '-' || text.data[0] == '+';
    bool has_exponent = false;
    for (size_t i = sign; i < text.size; i++) {
        uint8_t byte = text.data[i];
        has_exponent |= (byte | 0x20) == 'e';
        if (byte == ',') {
            commas++;
            last_comma = i;
        } else if (byte == '.') {
            points++;
        } else if (!is_digit(byte) && !has_exponent) {
            return CELL_TEXT;
        }
    }
    bool ends_in_three = !has_exponent && last_comma + 4 == text.size;
    if (commas != 1 || points) {
        bool is_grouped = commas && !has_exponent && is_digit(text.data[sign]) &&
                          (points ? commas == 1 || points == 1 : ends_in_three);
        return CELL_TEXT | (is_grouped ? CELL_GROUPED : 0);
    }
    uint8_t room[CSV_DIGITS_ROOM];
    bool is_json = false;
    if (number_classify(csv_digits(c, cell, room), &is_json) == NUMERAL_NONE) {
        return CELL_TEXT;
    }
    bool starts_as_group = last_comma > sign && last_comma <= sign + 3 && text.data[sign] != '0';
    return CELL_REAL | (starts_as_group && ends_in_three ? CELL_THOUSANDS : CELL_COMMA);
}

unsigned csv_kind_of(const csv_cursor *c, const csv_cell *cell) {
    span text = cell->is_quoted ? trim_spaces(cell->text) : cell->text;
    bool is_json = false;
    numeral_kind form = number_classify(text, &is_json);
    if (form == NUMERAL_INTEGER) {
        return !is_json && text.data[0] == '0' ? CELL_PADDED : CELL_INTEGER;
    }
    if (form != NUMERAL_NONE) {
        bool has_point = c->has_decimal_comma && memchr(text.data, '.', text.size);
        return CELL_REAL | (has_point ? CELL_POINT : 0);
    }
    if (text.size == 0) {
        return CELL_EMPTY;
    }
    if (same_in_any_case(text, "true") || same_in_any_case(text, "false")) {
        return CELL_BOOL;
    }
    return c->has_decimal_comma ? kind_with_commas(c, cell, text) : CELL_TEXT;
}

unsigned csv_next_kind(csv_cursor *c, csv_cell *cell) {
    bool has_point = false;
    const uint8_t *stop = c->in_row ? pass_plain_decimal(c->at, c->end, &has_point) : NULL;
    if (!stop || !csv_ends_plainly(c, stop)) {
        return csv_next_cell(c, cell) ? csv_kind_of(c, cell) : 0;
    }
    *cell = (csv_cell){c->at, span_between(c->at, stop), false};
    c->in_row = *stop != '\n';
    c->at = stop + 1;
    return has_point ? CELL_REAL | (c->has_decimal_comma ? CELL_POINT : 0) : CELL_INTEGER;
}

static bool is_index(span text, uint64_t index) {
    uint64_t value = 0;
    return number_parse(NUMBER_UINT64, text, &value) == NUMBER_OK && value == index;
}

bool csv_read_row(csv_cursor *c, csv_row *row) {
    if (!csv_next_row(c)) {
        return false;
    }
    *row = (csv_row){.at = c->at, .is_numbered = true};
    csv_cell cell;
    for (unsigned kind = 0; (kind = csv_next_kind(c, &cell)) && may_go_on(c->cx); row->count++) {
        if (kind != CELL_EMPTY) {
            row->is_numbered =
                row->is_numbered && kind == CELL_INTEGER && is_index(cell.text, row->filled);
            row->first = row->filled++ ? row->first : row->count;
            row->extent = row->count + 1;
            row->kinds |= kind;
        }
    }
    return !failed(c->cx);
}
