#include "format/csv/measure.h"

#include "format/csv/list_cell.h"
#include "number/keep.h"
#include "number/parse.h"

static void measure_number(csv_measures *found, span digits, bool may_be_integer) {
    enum { SURELY_KEPT = 7 }; /* so many characters are at most six digits beside a point */
    if (digits.size <= SURELY_KEPT && !memchr(digits.data, 'e', digits.size) &&
        !memchr(digits.data, 'E', digits.size)) {
        return;
    }
    uint64_t value = 0;
    if (may_be_integer && number_parse(NUMBER_INT32, digits, &value) != NUMBER_OK) {
        found->needs_int64 = true;
        found->needs_uint64 |= number_parse(NUMBER_INT64, digits, &value) != NUMBER_OK;
    }
    found->needs_float64 = found->needs_float64 ||
                           number_parse(NUMBER_FLOAT32, digits, &value) != NUMBER_OK ||
                           !number_is_kept(NUMBER_FLOAT32, digits, &value);
}

static void measure_cell(csv_measures *found, const csv_cursor *c, const csv_cell *cell,
                         unsigned kind, uint64_t row) {
    if (kind & CELL_HOLE) {
        holes_note(&found->missing, row, cell->at);
    }
    if (kind == CELL_EMPTY && cell->text.size == 0) {
        holes_note(&found->empties, row, cell->at);
    }
    if (kind & CELL_NUMBER) {
        uint8_t room[CSV_DIGITS_ROOM];
        measure_number(found, csv_digits(c, cell, room), kind & CELL_INTEGER);
    }
    for (span items = kind & CELL_LIST ? csv_list_items(cell->text) : (span){0}; items.size;) {
        span item = csv_list_next(&items);
        measure_number(found, item, true);
    }
}

/* `of_cells` has the measures for each of the file's own columns, or is NULL if all share `all`. */
static void measure_run(const csv_sheet *sheet, const csv_run *run, csv_measures *const *of_cells,
                        csv_measures *all) {
    csv_cursor c = csv_run_start(run);
    for (uint64_t row = sheet->rows_before + run->first_row; csv_next_row(&c); row++) {
        const uint8_t *start = c.at;
        csv_cell cell;
        unsigned kind = 0;
        for (size_t i = 0; (kind = csv_next_kind(&c, &cell)); i++) {
            if (csv_is_kept(run->table, i)) {
                measure_cell(of_cells ? of_cells[i] : all, &c, &cell, kind, row);
            }
        }
        input_passed(c.cx, (size_t)(c.at - start));
    }
}

static bool measure_sheet(csv_sheet *sheet, bool by_column) {
    context *cx = sheet->cx;
    const csv_table *first = csv_first_table(sheet);
    size_t widest = 0;
    for (size_t i = 0; i < sheet->files.count; i++) {
        widest = (size_t)greatest(widest, sheet->files.items[i].table->width);
    }
    csv_measures *all = allocate_zeroed(cx, by_column ? first->width : 1, sizeof *all);
    csv_measures **of_cells = by_column ? allocate(cx, widest, sizeof(csv_measures *)) : NULL;
    for (size_t i = 0; i < sheet->files.count && !failed(cx); i++) {
        const csv_run *file = &sheet->files.items[i];
        for (size_t column = 0; of_cells && column < first->width; column++) {
            if (csv_is_kept(first, column)) {
                of_cells[csv_column_in(file->table, column)] = &all[column];
            }
        }
        measure_run(sheet, file, of_cells, all);
    }
    sheet->measures = failed(cx) ? NULL : all;
    return sheet->measures != NULL;
}

/* A sheet's tensors are either all single columns, or one of all its columns. */
const csv_measures *csv_measure(csv_sheet *sheet, size_t column) {
    bool by_column = column != CSV_ALL_COLUMNS;
    if (!sheet->measures && !(csv_finish_surveys(sheet) && measure_sheet(sheet, by_column))) {
        return NULL;
    }
    return &sheet->measures[by_column ? column : 0];
}

const dtype *csv_measured_dtype(const csv_measures *found, const dtype *first,
                                const tensor_hints *hints) {
    if (first->value == DTYPE_INT32 && found->needs_int64) {
        return dtype_of(found->needs_uint64 ? DTYPE_UINT64 : DTYPE_INT64);
    }
    bool is_too_narrow = first->value == DTYPE_FLOAT32 && found->needs_float64 &&
                         infer_guess(first, hints).must_keep;
    return is_too_narrow ? dtype_of(DTYPE_FLOAT64) : first;
}
