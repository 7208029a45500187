#include "base/utf8.h"
#include "output/pump.h"
#include "protobuf/syntaxes.h"
#include "values/list.h"
#include "values/proto.h"

static void write_string(json_out *out, span bytes) {
    if (utf8_is_valid(bytes)) {
        json_out_string(out, bytes);
        return;
    }
    number_run run = run_of_bytes(bytes);
    plan_text(out->plan, out->is_pretty ? "{\"b64\": " : "{\"b64\":");
    json_out_base64(out, &run);
    plan_text(out->plan, "}");
}

/* Writes the text of each element that is present, and of the one that stands for the rest. */
static bool render_elements(const json_out *outer, const tensor *t, list_layout *layout,
                            number_run *run) {
    context *cx = outer->plan->cx;
    bool is_string = t->dtype->kind == KIND_STRING;
    size_t count = (size_t)t->stored + (t->stored < t->count && (!is_string || t->stored == 0));
    size_t *ends = allocate(cx, count, sizeof *ends);
    const message *empty = is_string ? NULL : message_new(cx, element_schema(t->dtype));
    plan element = {.cx = cx};
    pump flow = {0};
    vector texts = {0};
    for (size_t i = 0; i < count && !failed(cx); i++) {
        json_out out = {.plan = &element, .is_pretty = is_string && outer->is_pretty};
        plan_clear(&element);
        if (is_string) {
            write_string(&out, tensor_string(t, i));
        } else {
            message_write_json(&out, &tensor_dialect,
                               i < t->stored ? ((message *const *)t->data)[i] : empty);
        }
        pump_all(&flow, &element, &texts);
        ends[i] = texts.size;
    }
    arena_release(&cx->memory, element.literal.data, element.literal.capacity);
    layout->ends = ends;
    layout->text_count = count;
    *run = run_of_bytes(vector_span(texts));
    return !failed(cx);
}

/* The lists that `nesting` makes, and the bytes that start their lines if they are pretty. */
static uint64_t count_lists(shape nesting, size_t indent, uint64_t *line_bytes) {
    uint64_t lists = 0;
    uint64_t at_level = 1;
    *line_bytes = 0;
    for (size_t i = 0; i < nesting.rank; i++) {
        /* The outermost opens on a line that is there, and the innermost close on their own. */
        size_t lines = (size_t)(i > 0) + (i + 1 < nesting.rank);
        *line_bytes =
            saturating_add(*line_bytes, saturating_mul(at_level, lines * (1 + 2 * (indent + i))));
        lists = saturating_add(lists, at_level);
        at_level = saturating_mul(at_level, (uint64_t)nesting.dims[i]);
    }
    return lists;
}

/* `shown` is `nesting`, with the pairs of complex values as one more dim. */
static bool charge_lists(const json_out *out, shape nesting, shape shown) {
    context *cx = out->plan->cx;
    uint64_t line_bytes = 0;
    if (!charge_tensor(cx, saturating_mul(count_lists(nesting, 0, &line_bytes), 2))) {
        fault_add(cx, ". The brackets of nested lists count too; layout=flat has none");
        return false;
    }
    if (out->is_pretty && count_lists(shown, out->depth, &line_bytes) &&
        !charge_tensor(cx, line_bytes)) {
        fault_add(
            cx,
            ". The indentation of nested lists counts too; leave pretty out, or use layout=flat");
        return false;
    }
    return true;
}

/* An empty list in place of each row of the first dim that is 0. */
static bool write_empty(json_out *out, const tensor *t, list_style style) {
    static const size_t end = 2;
    list_layout layout = {
        {t->shape.dims, 0}, out->is_pretty, out->depth, .ends = &end, .text_count = 1};
    while (style.shows_empty_rows && t->shape.dims[layout.nesting.rank]) {
        layout.nesting.rank++;
    }
    if (layout.nesting.rank == 0) {
        plan_text(out->plan, "[]");
        return true;
    }
    number_run text = run_of_bytes(span_of("[]"));
    plan_list(out->plan, &layout, &text);
    shape nesting = {t->shape.dims, layout.nesting.rank + 1};
    return charge_lists(out, nesting, nesting);
}

bool list_write(json_out *out, const tensor *t, list_style style) {
    context *cx = out->plan->cx;
    if (t->count == 0) {
        return write_empty(out, t, style);
    }
    int64_t dims[MAX_RANK + 1] = {(int64_t)t->count};
    size_t rank = style.is_flat ? 1 : t->shape.rank;
    if (!style.is_flat) {
        put_span((uint8_t *)dims, (span){rank * sizeof *dims, (const uint8_t *)t->shape.dims});
    }
    if (t->dtype->kind == KIND_COMPLEX) {
        dims[rank++] = 2;
    }
    if (!style.is_flat && !charge_lists(out, t->shape, (shape){dims, rank})) {
        return false;
    }
    bool is_64_bits = t->dtype->number == NUMBER_INT64 || t->dtype->number == NUMBER_UINT64;
    list_layout layout = {.is_pretty = out->is_pretty,
                          .indent = out->depth,
                          .in_quotes = style.quotes_64_bits && is_64_bits,
                          .style = style.non_finite};
    number_run run = tensor_numbers(t);
    if (!shape_copy(cx, &layout.nesting, dims, rank) ||
        (dtype_size(t->dtype) == 0 && !render_elements(out, t, &layout, &run))) {
        return false;
    }
    plan_list(out->plan, &layout, &run);
    return !failed(cx);
}
