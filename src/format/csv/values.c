#include "format/csv/values.h"

#include "base/ascii.h"
#include "format/csv/list_cell.h"
#include "number/rows.h"
#include "text/characters.h"
#include "text/literal.h"

static bool is_hole(const csv_values *v, const csv_cell *cell) {
    return v->is_text ? cell->text.size == 0 : csv_hole_kind(cell) != 0;
}

static void store_hole(csv_values *v, const csv_cell *cell, void *out) {
    if (v->found.count++ == 0) {
        v->found.first_at = cell->at;
        v->found.first_row = v->part->sheet->rows_before + (v->count - 1) / csv_part_width(v->part);
    }
    memcpy(out, &v->filler, csv_value_size(v));
}

/* Takes the numbers that are followed by the same gap. */
static void store_alike(csv_values *v, context *cx, span gap, span *items) {
    number_rows rows = {gap, gap, UINT64_MAX, .must_keep = v->numbers.must_keep};
    bool lost = false;
    v->count += number_read_rows(cx->job->cpu, v->type->number, items, &rows,
                                 (size_t)(v->capacity - v->count),
                                 v->data + v->count * dtype_size(v->type), &lost);
    *items = trim_spaces(*items);
    if (lost) {
        literal_warn_lost_in_run(cx, (number_target){v->type->number, v->type->name});
    }
}

/* Appends the cell's numbers, or for the lengths, how many it has. */
static bool store_list(csv_values *v, context *cx, const csv_cell *cell) {
    if (v->part->is_lengths) {
        csv_list one;
        csv_scan_list(cell->text, &one);
        store_uint(v->data + v->count++ * sizeof(int64_t), sizeof(int64_t), one.count);
        return true;
    }
    for (span items = csv_hole_kind(cell) ? (span){0} : csv_list_items(cell->text); items.size;) {
        span item = csv_list_next(&items);
        if (item.size == 0 || text_at_ellipsis(item.data, span_end(item))) {
            continue;
        }
        if (!infer_store(cx, v->numbers, item, item.data,
                         v->data + v->count++ * dtype_size(v->type))) {
            return false;
        }
        if (items.size && v->type->kind != KIND_BOOL) {
            store_alike(v, cx, span_between(span_end(item), items.data), &items);
        }
    }
    return true;
}

bool csv_store(csv_values *v, const csv_cursor *c, const csv_cell *cell) {
    if (v->part->lists && v->type->kind != KIND_STRING) {
        return store_list(v, c->cx, cell);
    }
    void *out = v->data + v->count++ * csv_value_size(v);
    if (v->fills && is_hole(v, cell)) {
        store_hole(v, cell, out);
        return true;
    }
    if (v->type->kind == KIND_STRING) {
        return csv_cell_string(v->cx, cell, out);
    }
    uint8_t room[CSV_DIGITS_ROOM];
    span digits = csv_digits(c, cell, room);
    if (v->type->kind == KIND_BOOL && csv_kind_of(c, cell) == CELL_BOOL) {
        *(uint8_t *)out = to_lower(digits.data[0]) == 't';
        return true;
    }
    return infer_store(c->cx, v->numbers, digits, cell->at, out);
}
