#include "operation/inspect_summary.h"

#include "tensor/window.h"
#include "values/list.h"

/* Up to so many rows or columns are shown whole; of more, so many at each end. */
enum { MOST_ROWS = 20, END_ROWS = 5, MOST_COLUMNS = 10, END_COLUMNS = 3 };

tenconv_summary summary_start(const tensor *t) {
    return (tenconv_summary){.name = t->is_named ? (const char *)t->name.data : NULL,
                             .name_size = t->is_named ? t->name.size : 0,
                             .dtype = t->dtype ? t->dtype->name : "",
                             .dims = t->shape.dims,
                             .rank = t->shape.rank,
                             .count = t->count,
                             .min = "null",
                             .max = "null",
                             .encoding = t->encoding ? t->encoding->name : NULL};
}

static void print_extreme(const tensor *t, const uint64_t *value, bool in_quotes, char text[32]) {
    phrase shown = {{0}};
    const char *mark =
        in_quotes && t->dtype->bits == 64 && t->dtype->kind != KIND_FLOAT ? "\"" : "";
    phrase_add(&shown, "%s%s%s", mark, number_phrase(t->dtype->number, value).text, mark);
    memcpy(text, shown.text, 32);
}

static const uint64_t *keep_places(context *cx, const uint64_t *places, uint64_t found) {
    size_t count = (size_t)least(found, TENCONV_PLACES);
    uint64_t *kept = count ? allocate(cx, count, sizeof *kept) : NULL;
    return kept ? memcpy(kept, places, count * sizeof *kept) : NULL;
}

void summary_add_statistics(context *cx, const tensor *t, const statistics *stats, bool in_quotes,
                            tenconv_summary *summary) {
    if (stats->finite) {
        print_extreme(t, &stats->min, in_quotes, summary->min);
        print_extreme(t, &stats->max, in_quotes, summary->max);
    }
    summary->finite = stats->finite;
    summary->mean = stats->mean;
    summary->std = stats->std;
    summary->nan = stats->nan;
    summary->inf = stats->inf;
    summary->zeros = stats->zeros;
    memcpy(summary->histogram, stats->histogram, sizeof summary->histogram);
    summary->min_at = stats->min_at;
    summary->max_at = stats->max_at;
    summary->nan_at = keep_places(cx, stats->nan_at, stats->nan);
    summary->inf_at = keep_places(cx, stats->inf_at, stats->inf);
    summary->has_stats = !failed(cx);
}

static phrase value_phrase(context *cx, const tensor *t, uint64_t index) {
    size_t size = dtype_size(t->dtype);
    if (size == 0) {
        return t->dtype->kind == KIND_STRING ? quote(tensor_string(t, index)) : (phrase){"{...}"};
    }
    static const uint8_t zero[16];
    element_room room;
    tensor one = tensor_element(cx, t, index, &room);
    const uint8_t *value = one.stored ? one.data : zero;
    phrase words = number_phrase(t->dtype->number, value);
    if (t->dtype->kind == KIND_COMPLEX) {
        phrase imaginary = number_phrase(t->dtype->number, value + size / 2);
        phrase_add(&words, "%s%sj", *imaginary.text == '-' ? "" : "+", imaginary.text);
    }
    return words;
}

/* Which of `total` rows or columns is the one at `index` among those `shown`. */
static uint64_t spread(size_t index, size_t shown, uint64_t total) {
    return index < shown / 2 ? index : total - (shown - index);
}

void summary_add_corners(context *cx, const tensor *part, uint64_t first,
                         tenconv_summary *summary) {
    if (part->count == 0) {
        return;
    }
    uint64_t width = summary->rank ? (uint64_t)summary->dims[summary->rank - 1] : 1;
    uint64_t height = summary->count / width;
    size_t rows = height <= MOST_ROWS ? (size_t)height : (size_t)2 * END_ROWS;
    size_t columns = width <= MOST_COLUMNS ? (size_t)width : (size_t)2 * END_COLUMNS;
    tenconv_cell *cells = summary->corners ? (tenconv_cell *)summary->corners
                                           : allocate(cx, rows * columns, sizeof *cells);
    for (size_t i = 0; cells && i < rows * columns; i++) {
        uint64_t at =
            spread(i / columns, rows, height) * width + spread(i % columns, columns, width);
        if (at >= first && at - first < part->count) {
            span text = text_copy(cx, span_of(value_phrase(cx, part, at - first).text));
            cells[i] = (tenconv_cell){at, (const char *)text.data};
        }
    }
    summary->corners = cells;
    summary->corner_rows = rows;
    summary->corner_columns = columns;
}
