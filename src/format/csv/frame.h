/* Where a table starts and ends: its titles, its first row, which may be a header, and its last. */
#ifndef FORMAT_CSV_FRAME_H
#define FORMAT_CSV_FRAME_H

#include "format/csv/kinds.h"
#include "option/options.h"

typedef struct csv_frame {
    const uint8_t *title; /* the first line of the titles, or NULL */
    csv_row top;          /* the first row below them; its `count` is 0 if there is none */
    csv_row last;
    bool has_header;
    csv_cursor body; /* before the first row of values */
} csv_frame;

/* Gives no warnings. */
bool csv_find_frame(context *cx, span text, separator_style separator, header_style header,
                    csv_frame *frame);

/* A cursor in the row that starts at `at`, or at a cell that does. */
static inline csv_cursor csv_cursor_at(const csv_frame *frame, const uint8_t *at) {
    csv_cursor c = frame->body;
    c.at = at;
    c.in_row = true;
    return c;
}

#endif
