#include "format/csv/batches.h"

#include "base/scope.h"
#include "format/csv/load.h"
#include "format/csv/measure.h"

static bool settle(context *cx, row_batches *self, batch_limit limit, const tensor *tensors,
                   const tensor_hints *hints, size_t count) {
    (void)limit;
    const csv_part *first = tensors->reader_data;
    tensor_hints *kept = allocate(cx, count, sizeof *kept);
    if (!kept || !csv_measure((csv_sheet *)self, first->column)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        kept[i] = hints[i];
        ((csv_part *)tensors[i].reader_data)->hints = &kept[i];
    }
    return true;
}

static const csv_run *file_of_row(const csv_runs *files, uint64_t row) {
    size_t low = 0;
    for (size_t high = files->count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(files->items[middle].first_row <= row ? &low : &high) = middle;
    }
    return &files->items[low];
}

/* The rows of one file from the cursor on, as far as `left` allows. Moves both on. */
static csv_run take_run(context *cx, const csv_run *file, batch_limit *left, batch_cursor *at) {
    csv_cursor c = csv_run_start(file);
    const uint8_t *start = c.at += at->offset;
    uint64_t remaining = file->first_row + file->rows - at->row;
    uint64_t rows = 0;
    vector places = {0};
    while (rows < least(remaining, left->rows) && (uint64_t)(c.at - start) < left->bytes &&
           csv_next_row(&c) && vector_add(cx, &places, &c.at, sizeof c.at) && csv_pass_row(&c)) {
        rows++;
    }
    csv_run run = {file->table,
                   span_between(start, c.at),
                   at->row,
                   rows,
                   .places = VECTOR_ITEMS(places, const uint8_t *),
                   .cx = cx};
    left->rows = rows ? left->rows - rows : 0;
    left->bytes -= least(left->bytes, run.text.size);
    at->row += rows;
    at->offset = rows < remaining ? at->offset + run.text.size : 0;
    input_passed(cx, run.text.size);
    return run;
}

static bool take(context *cx, row_batches *self, batch_limit limit, batch_cursor *at,
                 tensor *tensors, size_t count) {
    const csv_sheet *sheet = (csv_sheet *)self;
    uint64_t first_row = at->row;
    vector runs = {0};
    while (limit.rows && limit.bytes && at->row < self->rows && !failed(cx)) {
        csv_run run = take_run(cx, file_of_row(&sheet->files, at->row), &limit, at);
        vector_add(cx, &runs, &run, sizeof run);
    }
    if (at->row == first_row) {
        return !failed(cx) &&
               reject(cx, TENCONV_MALFORMED, NULL, "the table changed while it was read");
    }
    csv_runs batch = {VECTOR_ITEMS(runs, csv_run), VECTOR_COUNT(runs, csv_run),
                      at->row - first_row};
    for (size_t i = 0; i < count && !failed(cx); i++) {
        TENSOR_SCOPE(cx, sheet->doc, &tensors[i]);
        csv_load_batch(cx, &tensors[i], &batch);
    }
    return !failed(cx);
}

/* What a tensor takes at most, if it is read whole. */
static uint64_t weight_of(const csv_part *part, uint64_t rows) {
    uint64_t count =
        part->lists && !part->is_lengths ? part->lists->count : rows * csv_part_width(part);
    bool is_text = csv_column_kinds(part->sheet, part->column) & CELL_STRING;
    return count * (is_text ? sizeof(span) : sizeof(double));
}

void csv_offer_batches(csv_sheet *sheet, document *doc) {
    uint64_t rows = sheet->files.rows;
    uint64_t bytes = 0;
    for (size_t i = 0; i < sheet->files.count; i++) {
        bytes += sheet->files.items[i].text.size;
    }
    uint64_t weight = csv_column_kinds(sheet, CSV_ALL_COLUMNS) & CELL_STRING ? bytes : 0;
    weight += doc->is_set ? rows * sizeof(uint8_t *) : 0; /* the places of the rows */
    for (size_t i = 0; i < document_count(doc); i++) {
        weight += weight_of(document_tensor(doc, i)->reader_data, rows);
    }
    sheet->doc = doc;
    sheet->batches = (row_batches){rows, bytes, take, settle,
                                   .prefers_whole = weight <= sheet->cx->job->max_tensor};
    doc->batches = &sheet->batches;
}
