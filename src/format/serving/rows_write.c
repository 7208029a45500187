#include "format/serving/rows_write.h"

#include "base/remedy.h"
#include "base/utf8.h"
#include "number/cast.h"
#include "output/pump.h"
#include "tensor/portions.h"
#include "tensor/ragged.h"
#include "tensor/statistics.h"
#include "values/list.h"

#include <math.h>

/* A row of fewer values is smaller as text than as a step of the plan. One of more than
 * LONGEST_REPEATED is streamed each time, since there can be few of them. */
enum { SHORTEST_STREAMED = 64, LONGEST_REPEATED = 1 << 16 };

static const list_style nested = {.shows_empty_rows = true, .non_finite = NON_FINITE_BARE};

typedef struct row_writer {
    const document *doc;
    row_style style;
    json_out *out;
    uint64_t charged; /* of the plan's bytes */
    uint64_t *starts; /* for each tensor, of the next row's values; NULL unless some are ragged */
    bool *has_nan;    /* for each tensor of a dataframe; else NULL */
    size_t column;    /* that is being written */
} row_writer;

static uint64_t bytes_held(const plan *out) {
    return out->literal.size + out->steps.size;
}

static row_writer start_writer(const document *doc, row_style style, json_out *out) {
    return (row_writer){doc, style, out, .charged = bytes_held(out->plan)};
}

static bool charge_text(context *cx, uint64_t bytes) {
    if (!failed(cx) && !charge_tensor(cx, bytes)) {
        fault_add(cx, ". The text of rows counts too; columns are streamed");
    }
    return !failed(cx);
}

static bool charge_growth(row_writer *rows) {
    uint64_t before = rows->charged;
    rows->charged = bytes_held(rows->out->plan);
    return charge_text(rows->out->plan->cx, rows->charged - before);
}

static bool is_marked(row_style style, const tensor *t) {
    span mark = span_of("_bytes");
    return style.marks_bytes && t->dtype->kind == KIND_STRING && t->name.size >= mark.size &&
           span_equal((span){mark.size, span_end(t->name) - mark.size}, mark);
}

static void put_element(const row_writer *rows, const tensor *t, uint64_t index) {
    static const uint64_t zero = 0;
    json_out *out = rows->out;
    if (t->dtype->kind != KIND_STRING) {
        const void *value = &zero;
        if (t->stored) {
            value = (const uint8_t *)t->data + least(index, t->stored - 1) * dtype_size(t->dtype);
        }
        if (rows->has_nan && rows->has_nan[rows->column] &&
            isnan(number_to_double(t->dtype->number, value))) {
            plan_text(out->plan, "null");
        } else {
            plan_number(out->plan, t->dtype->number, value, nested.non_finite);
        }
        return;
    }
    span bytes = tensor_string(t, index);
    if (!is_marked(rows->style, t) && utf8_is_valid(bytes)) {
        json_out_string(out, bytes);
        return;
    }
    number_run run = run_of_bytes(bytes);
    plan_text(out->plan, out->is_pretty ? "{\"b64\": " : "{\"b64\":");
    json_out_base64(out, &run);
    plan_text(out->plan, "}");
}

/* The elements from *next on, as text, nested by the dims from `level` on. None of those is 0. */
static bool put_nested(row_writer *rows, const tensor *t, size_t level, uint64_t *next) {
    json_out *out = rows->out;
    if (level == t->shape.rank) {
        put_element(rows, t, (*next)++);
        return *next % SHORTEST_STREAMED || charge_growth(rows);
    }
    bool is_innermost = level + 1 == t->shape.rank; /* it stays on one line */
    json_out_open(out, '[');
    for (int64_t i = 0; i < t->shape.dims[level] && !failed(out->plan->cx); i++) {
        if (!is_innermost) {
            json_out_item(out);
        } else if (i) {
            plan_bytes(out->plan, ", ", 1 + (size_t)out->is_pretty);
        }
        put_nested(rows, t, level + 1, next);
    }
    json_out_close(out, ']');
    return charge_growth(rows);
}

/* The elements from `first` on, in the shape `form`. They may be implied like any short list's. */
static tensor part_of(const tensor *t, uint64_t first, shape form, uint64_t count) {
    tensor view = *t;
    view.shape = form;
    view.count = count;
    if (t->stored) {
        uint64_t present = least(first, t->stored - 1);
        size_t size = t->dtype->kind == KIND_STRING ? sizeof(span) : dtype_size(t->dtype);
        view.data = (const uint8_t *)t->data + present * size;
        view.stored = least(count, t->stored - present);
    }
    return view;
}

/* Rows come in order, so its start follows them along the first axis of a ragged column. */
static void put_cell(row_writer *rows, size_t index, uint64_t row) {
    const tensor *t = document_tensor(rows->doc, index);
    uint64_t width = t->count ? t->count / (uint64_t)t->shape.dims[0] : 0;
    tensor cell = part_of(t, row * width, (shape){t->shape.dims + 1, t->shape.rank - 1}, width);
    int64_t dims[MAX_RANK];
    if (t->row_lengths && rows->starts) {
        uint64_t *start = &rows->starts[index];
        uint64_t length = row_length_at(t->row_lengths, row);
        memcpy(dims, t->shape.dims, t->shape.rank * sizeof *dims);
        dims[0] = (int64_t)length;
        cell = part_of(t, *start * width, (shape){dims, t->shape.rank}, length * width);
        *start += length;
    }
    rows->column = index;
    bool is_spelled = is_marked(rows->style, t) || (rows->has_nan && rows->has_nan[index]);
    if (t->row_lengths && cell.count == 0) {
        plan_text(rows->out->plan, "[]");
    } else if (cell.count && (cell.count < SHORTEST_STREAMED || is_spelled)) {
        put_nested(rows, &cell, 0, &(uint64_t){0});
    } else {
        list_write(rows->out, &cell, nested);
    }
}

static void put_cells(row_writer *rows, uint64_t row, bool is_object, bool is_list) {
    for (size_t i = 0; i < document_count(rows->doc); i++) {
        const tensor *t = document_tensor(rows->doc, i);
        if (t->is_row_lengths) {
            continue;
        }
        if (is_object) {
            json_out_name(rows->out, t->name);
        } else if (is_list) {
            json_out_item(rows->out);
        }
        put_cell(rows, i, row);
    }
}

static void put_row(row_writer *rows, uint64_t row) {
    row_style style = rows->style;
    /* The rows of a matrix with no name are a dataframe's as they are. */
    bool is_list =
        style.is_dataframe && (style.has_names || document_tensor(rows->doc, 0)->shape.rank == 1);
    bool is_object = style.has_names && !is_list;
    if (is_list || is_object) {
        json_out_open(rows->out, is_list ? '[' : '{');
    }
    put_cells(rows, row, is_object, is_list);
    if (is_list || is_object) {
        json_out_close(rows->out, is_list ? ']' : '}');
    }
}

static void put_item(row_writer *rows, uint64_t row) {
    if (!rows->style.is_lines) {
        json_out_item(rows->out);
    }
    put_row(rows, row);
    plan_bytes(rows->out->plan, "\n", rows->style.is_lines);
}

/* The first row from which short lists make all rows the same; `count` if those are too long. */
static uint64_t first_repeated(const document *doc, uint64_t count) {
    uint64_t first = 1; /* the very first has no comma before it */
    uint64_t leaves = 0;
    for (size_t i = 0; i < document_count(doc); i++) {
        const tensor *t = document_tensor(doc, i);
        uint64_t length = 1;
        for (size_t d = 1; d < t->shape.rank && t->shape.dims[d]; d++) {
            length = saturating_mul(length, (uint64_t)t->shape.dims[d]);
        }
        leaves = saturating_add(leaves, length);
        first = greatest(first, t->stored ? (t->stored - 1) / length + 1 : 0);
    }
    return leaves > LONGEST_REPEATED ? count : least(first, count);
}

/* Makes the text of `row` once, for the pump to write `times` times. */
static bool repeat_item(const row_writer *rows, uint64_t row, uint64_t times) {
    context *cx = rows->out->plan->cx;
    plan once = {.cx = cx};
    json_out out = *rows->out;
    out.plan = &once;
    row_writer inner = start_writer(rows->doc, rows->style, &out);
    inner.has_nan = rows->has_nan;
    vector text = {0};
    put_item(&inner, row);
    if (!pump_all(&(pump){0}, &once, &text) || !charge_text(cx, saturating_mul(text.size, times))) {
        return false;
    }
    plan_repeat(rows->out->plan, vector_span(text), times);
    return !failed(cx);
}

static bool has_ragged(const document *doc) {
    bool has_some = false;
    for (size_t i = 0; i < document_count(doc); i++) {
        has_some |= document_tensor(doc, i)->row_lengths != NULL;
    }
    return has_some;
}

/* For each tensor, whether it has a NaN. JSON has no word for an infinity. */
static bool *find_nans(context *cx, const document *doc) {
    bool *has_nan = allocate(cx, document_count(doc), sizeof *has_nan);
    for (size_t i = 0; has_nan && i < document_count(doc); i++) {
        const tensor *t = document_tensor(doc, i);
        statistics_tally tally = {0};
        if (t->dtype->kind == KIND_FLOAT && t->count) {
            statistics_add_range(cx, &tally, t);
        }
        has_nan[i] = tally.found.nan != 0;
        if (tally.found.inf) {
            TENSOR_SCOPE(cx, doc, t);
            report(cx, TENCONV_UNREPRESENTABLE, NULL,
                   "element %s is an infinity, which a dataframe's JSON cannot hold: "
                   "pass " ADVISED("to=json"),
                   tensor_position(t, tally.found.inf_at[0]).text);
            remedy_set(cx, "to", "json");
            return NULL;
        }
    }
    return has_nan;
}

bool write_rows(json_out *out, const document *doc, row_style style) {
    row_writer rows = start_writer(doc, style, out);
    uint64_t count = tensor_row_count(document_tensor(doc, 0));
    if (has_ragged(doc) &&
        !(rows.starts = allocate_zeroed(out->plan->cx, document_count(doc), sizeof *rows.starts))) {
        return false;
    }
    if (style.is_dataframe && !(rows.has_nan = find_nans(out->plan->cx, doc))) {
        return false;
    }
    uint64_t distinct = rows.starts ? count : first_repeated(doc, count);
    if (!style.is_lines) {
        json_out_open(out, '[');
    }
    for (uint64_t row = 0; row < distinct; row++) {
        put_item(&rows, row);
        if (!charge_growth(&rows)) {
            return false;
        }
    }
    if (distinct < count && !repeat_item(&rows, distinct, count - distinct)) {
        return false;
    }
    if (!style.is_lines) {
        json_out_close(out, ']');
    }
    return true;
}

bool write_row_portion(json_out *out, const document *doc, row_style style, uint64_t row) {
    row_writer rows = start_writer(doc, style, out);
    rows.starts = allocate_zeroed(out->plan->cx, document_count(doc), sizeof *rows.starts);
    for (size_t i = 0; rows.starts && i < document_count(doc); i++) {
        const tensor *lengths = document_tensor(doc, i)->row_lengths;
        rows.starts[i] = lengths ? values_in_rows(lengths, 0, row) : 0;
    }
    if (!rows.starts) {
        return false;
    }
    if (document_tensors_before(doc) == 0) {
        json_out_open(out, '{');
    } else {
        json_out_resume(out, 1);
    }
    put_cells(&rows, row, true, false);
    if (document_ends_set(doc)) {
        json_out_close(out, '}');
        plan_text(out->plan, "\n");
    }
    return charge_growth(&rows);
}

bool charge_row_names(context *cx, const document *doc) {
    uint64_t each = 0;
    for (size_t i = 0; i < document_count(doc); i++) {
        const tensor *t = document_tensor(doc, i);
        each += t->is_row_lengths ? 0 : t->name.size;
    }
    uint64_t bytes = saturating_mul(each, tensor_row_count(document_tensor(doc, 0)));
    return charge_text(cx, bytes - least(bytes, linear_allowance(cx)));
}

bool write_column(json_out *out, const tensor *t, row_style style) {
    if (!is_marked(style, t) || t->count == 0) {
        return list_write(out, t, nested);
    }
    tensor only = *t;
    only.row_lengths = NULL;
    document doc = {.tensors = {.data = (uint8_t *)&only, .size = sizeof only}};
    style.has_names = false;
    if (t->shape.rank) {
        return write_rows(out, &doc, style);
    }
    put_element(&(row_writer){.style = style, .out = out}, t, 0);
    return true;
}
