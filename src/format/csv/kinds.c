#include "format/csv/kinds.h"

#include "base/ascii.h"
#include "base/utf8.h"
#include "format/csv/list_cell.h"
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

static unsigned kind_of_word(span text) {
    if (text.size - 2 > 2 || (to_lower(text.data[0]) != 'n' && text.data[0] != '#')) {
        return 0;
    }
    bool is_null = same_in_any_case(text, "NA") || same_in_any_case(text, "N/A") ||
                   same_in_any_case(text, "#N/A") || same_in_any_case(text, "null");
    return is_null ? CELL_NULL : same_in_any_case(text, "None") ? CELL_NONE : 0;
}

unsigned csv_hole_kind(const csv_cell *cell) {
    return cell->is_quoted   ? (trim_spaces(cell->text).size ? 0 : CELL_EMPTY)
           : cell->text.size ? kind_of_word(cell->text)
                             : CELL_EMPTY;
}

/* Of a real number: whether it is only digits around an e. */
static bool is_code(span number) {
    size_t others = 0;
    for (size_t i = 0; i < number.size; i++) {
        others += is_digit(number.data[i]) ? 0 : to_lower(number.data[i]) == 'e' ? 1 : 2;
    }
    return others == 1;
}

static unsigned kind_as_version(span number) {
    const uint8_t *point = memchr(number.data, '.', number.size);
    size_t places = point ? (size_t)(span_end(number) - point) - 1 : 0;
    if (places == 0 || places > 2 || !is_digit(number.data[0]) || !is_digit(point[1])) {
        return 0;
    }
    return places == 1 ? CELL_ONE_PLACE : point[1] != '0' && point[2] == '0' ? CELL_SPARE_ZERO : 0;
}

/* Of an integer. With its country's code, a telephone number has 8 to 15 digits. */
static bool is_telephone(span number) {
    return number.data[0] == '+' && number.size > 8 && number.size <= 16;
}

unsigned csv_kind_of(const csv_cursor *c, const csv_cell *cell) {
    span text = cell->is_quoted ? trim_spaces(cell->text) : cell->text;
    bool is_json = false;
    numeral_kind form = number_classify(text, &is_json);
    if (form == NUMERAL_INTEGER) {
        return !is_json && text.data[0] == '0'         ? CELL_PADDED
               : cell->is_quoted && is_telephone(text) ? CELL_INTEGER | CELL_CODE
                                                       : CELL_INTEGER;
    }
    if (form != NUMERAL_NONE) {
        bool has_point = c->has_decimal_comma && memchr(text.data, '.', text.size);
        return CELL_REAL | (has_point ? CELL_POINT : 0) |
               (!cell->is_quoted ? 0
                : is_code(text)  ? CELL_CODE
                                 : kind_as_version(text));
    }
    unsigned hole = csv_hole_kind(cell);
    if (hole) {
        return hole;
    }
    if (text.data[0] == '[' && csv_scan_list(text, &(csv_list){0})) {
        return CELL_LIST;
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

bool csv_is_missing_word(span text) {
    return kind_of_word(text) != 0;
}

/* Unicode has its spaces, dashes, minus and currency signs in these two ranges, and no letters. */
static bool is_foreign_sign(uint32_t code) {
    return (code >= 0xa0 && code <= 0xa9) || (code >= 0x2000 && code <= 0x2212);
}

static bool is_formatted_digits(span text) {
    bool has_digit = false;
    for (size_t i = 0, size = 1; i < text.size; i += size) {
        uint32_t code = 0;
        size = utf8_decode(text.data + i, span_end(text), &code);
        const char *signs = has_digit ? " ',._" : " '$+-";
        has_digit |= is_digit((int)code);
        if (!size || !(is_digit((int)code) || is_foreign_sign(code) ||
                       (code && code < 0x80 && strchr(signs, (int)code)))) {
            return false;
        }
    }
    return has_digit;
}

bool csv_may_be_value(span text) {
    csv_cursor plain = {0};
    text = trim_spaces(text);
    return csv_kind_of(&plain, &(csv_cell){.text = text}) & CELL_VALUE ||
           csv_is_missing_word(text) || is_formatted_digits(text);
}

bool csv_is_number(span text, uint64_t number) {
    for (size_t i = text.size; i--; number /= 10) {
        if (text.data[i] != '0' + number % 10) {
            return false;
        }
    }
    return text.size && number == 0;
}
