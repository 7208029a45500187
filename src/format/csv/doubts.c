#include "format/csv/doubts.h"

#include "base/ascii.h"

/* The first value of one of these kinds, which the survey has seen, outside columns of strings. */
static csv_cell first_of(const csv_table *table, const bool *is_string, unsigned kinds) {
    csv_cursor c = table->frame.body;
    csv_cell cell = {0};
    while (csv_next_row(&c)) {
        for (size_t i = 0; csv_next_cell(&c, &cell); i++) {
            if (i < table->width && !is_string[i] && csv_kind_of(&c, &cell) & kinds) {
                return cell;
            }
        }
    }
    return cell;
}

#define ONE_MARK                                                                                   \
    ": write every number with one decimal mark and none for thousands, or give a column of text " \
    "the dtype string"

bool csv_check_marks(const csv_table *table, const bool *is_string) {
    context *cx = table->frame.body.cx;
    unsigned kinds = 0;
    for (size_t i = 0; i < table->width; i++) {
        kinds |= is_string[i] ? 0 : table->kinds[i];
    }
    if (kinds & CELL_GROUPED) {
        csv_cell cell = first_of(table, is_string, CELL_GROUPED);
        return reject(cx, TENCONV_INVALID_VALUE, cell.at,
                      "%s has several marks, and either a comma or a point may be the decimal "
                      "mark or mark thousands" ONE_MARK,
                      quote(cell.text).text);
    }
    if (kinds & CELL_POINT && kinds & (CELL_COMMA | CELL_THOUSANDS)) {
        csv_cell point = first_of(table, is_string, CELL_POINT);
        csv_cell comma = first_of(table, is_string, CELL_COMMA | CELL_THOUSANDS);
        return reject(cx, TENCONV_INVALID_VALUE, point.at > comma.at ? point.at : comma.at,
                      "the table has both %s and %s, so either the point is the decimal mark and "
                      "the comma marks thousands, or the other way round" ONE_MARK,
                      quote(point.text).text, quote(comma.text).text);
    }
    if (table->frame.body.separator == '\t' && kinds & CELL_THOUSANDS && !(kinds & CELL_COMMA)) {
        csv_cell cell = first_of(table, is_string, CELL_THOUSANDS);
        return reject(cx, TENCONV_INVALID_VALUE, cell.at,
                      "the comma of %s may be a decimal mark or mark thousands, and no other cell "
                      "tells which: write a point for the one, or leave the other out",
                      quote(cell.text).text);
    }
    return true;
}

/* Whether every name is digits, perhaps in groups, as 007 and 1 234 are. */
static bool has_no_letters(const csv_frame *frame) {
    csv_cursor c = csv_cursor_at(frame, frame->top.at);
    for (csv_cell cell; csv_next_cell(&c, &cell);) {
        for (size_t i = 0; i < cell.text.size; i++) {
            if (is_letter(cell.text.data[i]) || !is_digit(span_end(cell.text)[-1])) {
                return false;
            }
        }
    }
    return true;
}

/* For a first row that is taken as a header. */
static bool check_names(const csv_table *table) {
    const csv_frame *frame = &table->frame;
    context *cx = frame->body.cx;
    if (frame->top.extent < table->width) {
        return reject(
            cx, TENCONV_RAGGED, frame->top.at,
            "this row names %zu of the %zu columns. If it is a title, remove it, or start "
            "it with \"# \"; if it is the header, name them all, or pass header=true",
            frame->top.filled, table->kept);
    }
    if (frame->top.kinds & (CELL_NUMBER | CELL_BOOL)) {
        if (!frame->top.is_numbered) {
            add_warning(cx, TENCONV_GUESSED_LAYOUT,
                        "the first row is read as a header, since its first cell is empty; if it "
                        "holds values, fill that cell in and pass header=false");
        }
    } else if (has_no_letters(frame)) {
        add_warning(cx, TENCONV_GUESSED_LAYOUT,
                    "the first row is read as a header, since its digits are text and not "
                    "numbers; if it holds values, pass header=false");
    }
    return true;
}

bool csv_check_header(const csv_table *table) {
    const csv_frame *frame = &table->frame;
    context *cx = frame->body.cx;
    if (frame->has_header) {
        return check_names(table);
    }
    if (!frame->top.is_numbered || frame->top.at >= frame->last.at) {
        return true;
    }
    /* A lone 0 starts too many columns of values to be refused. */
    if (table->all != CELL_INTEGER && table->kept > 1) {
        return reject(cx, TENCONV_INVALID_VALUE, frame->top.at,
                      "the first row counts from 0, so it may be how pandas numbers its columns, "
                      "or values: pass header=true for the one, or header=false for the other");
    }
    add_warning(cx, TENCONV_GUESSED_LAYOUT,
                "the first row counts from 0 and is read as values; if it is how pandas numbers "
                "its columns, pass header=true");
    return true;
}

static const uint8_t *past_digits(const uint8_t *at, const uint8_t *end) {
    while (at < end && is_digit(*at)) {
        at++;
    }
    return at;
}

/* Whether each row is digits, a comma and digits, as one number may be. */
static bool are_all_pairs(csv_cursor c) {
    while (csv_next_row(&c)) {
        const uint8_t *start = c.at + (*c.at == '-');
        const uint8_t *comma = past_digits(start, c.end);
        if (comma == start || c.end - comma < 2 || *comma != ',' || !is_digit(comma[1])) {
            return false;
        }
        c.at = past_digits(comma + 1, c.end);
        if (c.at < c.end && !is_space(*c.at)) {
            return false;
        }
        c.at = csv_past_line(c.at, c.end);
    }
    return true;
}

void csv_check_separator(const csv_table *table) {
    csv_cursor c = table->frame.body;
    if (c.separator == ',' && table->kept == 2 && !table->frame.has_header && are_all_pairs(c)) {
        add_warning(c.cx, TENCONV_GUESSED_LAYOUT,
                    "each row is read as two integers. If it is one number with a decimal comma, "
                    "pass separator=none; if the comma marks thousands, remove it");
    } else if (table->kept == 1 && table->all & (CELL_COMMA | CELL_THOUSANDS)) {
        add_warning(c.cx, TENCONV_GUESSED_LAYOUT,
                    "a %s stands beside the only column, so its commas are read as decimal marks; "
                    "if they separate cells, pass separator=comma",
                    c.separator == '\t' ? "tab" : "semicolon");
    }
}
