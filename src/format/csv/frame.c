#include "format/csv/frame.h"

#include "format/csv/separator.h"

/* `below` is just after the row. Columns with no cell filled do not count, so its first cell is
 * empty only if another row starts further left. */
static bool looks_like_header(const csv_row *row, csv_cursor below) {
    if (!(row->kinds & (CELL_NUMBER | CELL_BOOL | CELL_GROUPED))) {
        return row->filled > 0;
    }
    for (csv_row other; row->first && csv_read_row(&below, &other);) {
        if (other.first < row->first) {
            return true;
        }
    }
    return false;
}

/* A spreadsheet pads a title with empty cells, so those at its end do not count. */
static bool may_be_title(const csv_row *row, const csv_row *last) {
    return !(row->kinds & (CELL_NUMBER | CELL_GROUPED)) &&
           (row->extent < last->extent || row->count < last->count);
}

/* Moves the frame's top down to a header, if only titles stand above one. */
static void pass_titles(csv_frame *frame, header_style header) {
    csv_cursor c = frame->body;
    csv_row row = frame->top;
    size_t widest = 0;
    if (c.separator == ' ' && !(frame->last.kinds & CELL_NUMBER)) {
        return; /* more likely one column of text than a table with a title */
    }
    while (may_be_title(&row, &frame->last)) {
        widest = (size_t)greatest(widest, row.extent);
        if (!csv_read_row(&c, &row)) {
            return;
        }
    }
    if (widest && widest < row.extent && row.at < frame->last.at &&
        (header == HEADER_TRUE || looks_like_header(&row, c))) {
        frame->title = frame->top.at;
        frame->top = row;
        frame->body = c;
    }
}

bool csv_find_frame(context *cx, span text, separator_style separator, header_style header,
                    csv_frame *frame) {
    const uint8_t *last = NULL;
    *frame = (csv_frame){.body = csv_start(cx, text, separator, &last)};
    csv_cursor c = csv_cursor_at(frame, last);
    /* A fault in the last row is reported in its turn, after those above it. */
    bool has_last = csv_read_row(&c, &frame->last);
    if (!forgive(cx)) {
        return false;
    }
    frame->body.keeps_empty_quotes = frame->last.count == 1;
    if (has_last && frame->last.at == frame->body.at) {
        frame->top = frame->last; /* one row, which may be long */
        frame->body.at = c.at;
    } else if (!csv_read_row(&frame->body, &frame->top)) {
        return !failed(cx);
    }
    if (header != HEADER_FALSE) {
        pass_titles(frame, header);
        frame->has_header =
            frame->title || header == HEADER_TRUE || looks_like_header(&frame->top, frame->body);
    }
    frame->body.at = frame->has_header ? frame->body.at : frame->top.at;
    return !failed(cx);
}
