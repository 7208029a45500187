#include "cli/corners.h"

#include "common/streams.h"
#include "common/terminal.h"

#include <inttypes.h>
#include <string.h>

/* For a row, the last axis is a colon, as `slice` takes it. */
static index_text format_index(const tenconv_summary *summary, uint64_t at, bool is_row) {
    index_text index = {"["};
    char *end = index.text + 1;
    uint64_t stride = summary->count;
    size_t i = 0;
    for (; i < summary->rank && end < index.text + 80; i++) {
        stride /= (uint64_t)summary->dims[i];
        end = stpcpy(end, i ? ", " : "");
        end += is_row && i + 1 == summary->rank ? snprintf(end, 32, ":")
                                                : snprintf(end, 32, "%" PRIu64, at / stride);
        at %= stride;
    }
    stpcpy(end, i < summary->rank ? ", ...]" : "]");
    return index;
}

index_text index_of_element(const tenconv_summary *summary, uint64_t at) {
    return format_index(summary, at, false);
}

static int width_of(const char *text) {
    return (int)print_safely(NULL, text, strlen(text));
}

static int column_width(const tenconv_summary *summary, size_t column) {
    int widest = 0;
    for (size_t row = 0; row < summary->corner_rows; row++) {
        int width = width_of(summary->corners[row * summary->corner_columns + column].text);
        widest = width > widest ? width : widest;
    }
    return widest;
}

static void print_row(FILE *out, const tenconv_summary *summary, const tenconv_cell *cells) {
    for (size_t i = 0; i < summary->corner_columns; i++) {
        bool follows_gap = i && cells[i].at != cells[i - 1].at + 1;
        fprintf(out, "%s  %*s", follows_gap ? "  ..." : "",
                column_width(summary, i) - width_of(cells[i].text), "");
        print_safely(out, cells[i].text, strlen(cells[i].text));
    }
    putc('\n', out);
}

void print_corners(const tenconv_summary *summary) {
    FILE *out = standard_output();
    size_t columns = summary->corner_columns;
    const tenconv_cell *end = summary->corners + summary->corner_rows * columns;
    int label_width = 0;
    for (const tenconv_cell *row = summary->corners; row < end; row += columns) {
        int width = width_of(format_index(summary, row->at, true).text);
        label_width = width > label_width ? width : label_width;
    }
    for (const tenconv_cell *row = summary->corners; row < end; row += columns) {
        if (row > summary->corners && row->at != row[-1].at + 1) {
            fputs("...\n", out);
        }
        fprintf(out, "%-*s", label_width, format_index(summary, row->at, true).text);
        print_row(out, summary, row);
    }
}
