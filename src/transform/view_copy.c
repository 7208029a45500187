/* Copies a view plane by plane. A plane is its last axis, along which the output is contiguous, and
 * the other axis along which the input is densest. Its tiles fit the cache on both sides. */
#include "transform/view.h"

#include <stdlib.h>

enum { TILE_SIDE = 32, LONGEST_LINE = 1 << 16, SHORTEST_LINE = 8 };

/* Its steps are in bytes. */
typedef struct axis {
    int64_t size, from_step, out_step;
} axis;

static inline __attribute__((always_inline)) void copy_each(axis line, const uint8_t *from,
                                                            size_t width, uint8_t *out) {
#pragma GCC unroll 4
    for (int64_t i = 0; i < line.size; i++) {
        memcpy(out + i * line.out_step, from + i * line.from_step, width);
    }
}

static void copy_line(axis line, const uint8_t *from, size_t width, uint8_t *out) {
    if (line.from_step == (int64_t)width && line.out_step == (int64_t)width) {
        memcpy(out, from, (size_t)line.size * width);
    } else if (width == 1) {
        copy_each(line, from, 1, out);
    } else if (width == 2) {
        copy_each(line, from, 2, out);
    } else if (width == 4) {
        copy_each(line, from, 4, out);
    } else if (width == 8) {
        copy_each(line, from, 8, out);
    } else {
        copy_each(line, from, 16, out);
    }
}

static void copy_tile(axis rows, axis columns, const uint8_t *from, size_t width, uint8_t *out) {
    bool goes_down = columns.size < SHORTEST_LINE && rows.size > columns.size;
    axis lines = goes_down ? columns : rows;
    for (int64_t i = 0; i < lines.size; i++) {
        copy_line(goes_down ? rows : columns, from + i * lines.from_step, width,
                  out + i * lines.out_step);
    }
}

static axis part_of(axis whole, int64_t start, int64_t most) {
    whole.size = whole.size - start < most ? whole.size - start : most;
    return whole;
}

static void copy_plane(context *cx, axis rows, axis columns, const uint8_t *from, size_t width,
                       uint8_t *out) {
    bool crosses = rows.size > 1 && llabs(rows.from_step) < llabs(columns.from_step);
    /* Where one side is short, the other makes up for it. */
    int64_t high = TILE_SIDE * (columns.size < TILE_SIDE ? TILE_SIDE / columns.size : 1);
    int64_t wide =
        crosses ? TILE_SIDE * (rows.size < TILE_SIDE ? TILE_SIDE / rows.size : 1) : LONGEST_LINE;
    for (int64_t row = 0; row < rows.size; row += high) {
        for (int64_t column = 0; column < columns.size; column += wide) {
            if (!may_go_on(cx)) {
                return;
            }
            copy_tile(part_of(rows, row, high), part_of(columns, column, wide),
                      from + row * rows.from_step + column * columns.from_step, width,
                      out + row * rows.out_step + column * columns.out_step);
        }
    }
}

void view_copy(context *cx, const view *v, const uint8_t *from, size_t width, uint8_t *out) {
    axis axes[MAX_RANK + 1] = {{0}};
    size_t last = v->rank - 1;
    size_t densest = v->rank; /* an axis of size 1, unless there is another */
    axes[densest].size = 1;
    int64_t out_step = (int64_t)width;
    for (size_t i = v->rank; i--; out_step *= v->dims[i]) {
        axes[i] = (axis){v->dims[i], v->strides[i] * (int64_t)width, out_step};
        if (i < last && (densest > last || llabs(v->strides[i]) < llabs(v->strides[densest]))) {
            densest = i;
        }
    }
    axis rows = axes[densest];
    axes[densest].size = 1;
    from += (size_t)v->first * width;
    int64_t index[MAX_RANK] = {0};
    for (bool has_more = true; has_more && may_go_on(cx);) {
        copy_plane(cx, rows, axes[last], from, width, out);
        has_more = false;
        for (size_t i = last; !has_more && i--;) {
            has_more = ++index[i] < axes[i].size;
            int64_t steps = has_more ? 1 : 1 - axes[i].size;
            index[i] = has_more ? index[i] : 0;
            from += steps * axes[i].from_step;
            out += steps * axes[i].out_step;
        }
    }
}
