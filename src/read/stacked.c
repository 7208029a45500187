#include "read/stacked.h"

#include "base/remedy.h"
#include "read/load.h"
#include "read/rename.h"
#include "read/stack_checks.h"
#include "tensor/deferred.h"

/* So many rows are filled from all columns before the next, while they are in the cache. */
enum { ROWS_AT_ONCE = 256 };

static inline void spread(uint8_t *out, size_t stride, const uint8_t *values, size_t size,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        memcpy(out + i * stride, values + i * size, size);
    }
}

static void interleave(context *cx, uint8_t *out, const tensor *columns, size_t count) {
    size_t size = tensor_element_size(columns->dtype);
    size_t stride = size * count;
    for (size_t row = 0; row < columns->count && may_go_on(cx); row += ROWS_AT_ONCE) {
        size_t rows = (size_t)least(columns->count - row, ROWS_AT_ONCE);
        for (size_t i = 0; i < count; i++) {
            uint8_t *to = out + row * stride + i * size;
            const uint8_t *from = (const uint8_t *)columns[i].data + row * size;
            if (size == 4) { /* a size that the compiler knows needs no call */
                spread(to, stride, from, 4, rows);
            } else if (size == 8) {
                spread(to, stride, from, 8, rows);
            } else {
                spread(to, stride, from, size, rows);
            }
        }
    }
}

static bool take_values(context *cx, tensor *t, tensor *columns, size_t count) {
    size_t size = tensor_element_size(t->dtype);
    uint8_t *out =
        has_tensor_room(cx, saturating_mul(t->count, size)) ? allocate(cx, t->count, size) : NULL;
    for (size_t i = 0; i < count && !failed(cx); i++) {
        tensor *column = &columns[i];
        bool is_whole = tensor_hold(cx, column) && column->stored == column->count;
        void *room = is_whole ? NULL : allocate(cx, column->count, size);
        column->data = room ? tensor_copy_values(column, room) : column->data;
    }
    if (failed(cx)) {
        return false;
    }
    interleave(cx, out, columns, count);
    t->data = out;
    t->stored = t->count;
    return !failed(cx);
}

bool stack_loaded(const opened *o, tensor *columns, load_extent wanted, tensor *t) {
    context *cx = o->cx;
    size_t count = document_count(&o->doc);
    if (!check_stackable(o, columns)) {
        return false;
    }
    t->dtype = columns->dtype;
    t->lacks_values = wanted == LOAD_SHAPE;
    for (size_t i = 0; i < count; i++) {
        t->lacks_values &= dtype_size(t->dtype) || columns[i].lacks_values;
    }
    return tensor_set_dims(cx, t, (int64_t[]){(int64_t)columns->count, (int64_t)count}, 2, NULL) &&
           (t->lacks_values || take_values(cx, t, columns, count));
}

static bool load_stack(context *cx, tensor *t, const tensor_hints *hints) {
    opened o = opened_in(t->reader_data, cx);
    size_t count = document_count(&o.doc);
    purpose aim = {.wanted = hints->wanted,
                   .decimals = hints->wants_float64 ? DTYPE_FLOAT64 : hints->decimals};
    uint64_t charged = cx->job->tensor_bytes;
    tensor *columns = allocate(cx, count, sizeof *columns);
    for (size_t i = 0; i < count && !failed(cx); i++) {
        columns[i] = *document_tensor(&o.doc, i);
        opened_load(&o, i, aim, &columns[i]);
    }
    cx->job->tensor_bytes = charged; /* the values count only as the stack */
    return !failed(cx) && stack_loaded(&o, columns, hints->wanted, t);
}

/* Those that come before `stack`, and so are the columns' own. */
static bool is_for_columns(option_id id) {
    const tenconv_option_info *option = tenconv_option_at(id);
    return option->repeats && option_group_of(option) == FOR_READING && id != OPTION_RENAME;
}

static bool share_options(opened *stack, opened *columns) {
    context *cx = stack->cx;
    options *halves = allocate_zeroed(cx, 2, sizeof *halves);
    for (size_t i = 0; halves && i < options_count(stack->options); i++) {
        const option_value *value = options_at(stack->options, i);
        if (value->id != OPTION_FINITE && value->id != OPTION_NAME) {
            options_add(cx, &halves[0], value);
        }
        if (!is_for_columns(value->id)) {
            options_add(cx, &halves[1], value);
        }
    }
    columns->options = halves;
    stack->options = halves ? halves + 1 : stack->options;
    return !failed(cx);
}

bool opened_stack(opened *o) {
    context *cx = o->cx;
    const option_value *name = o->options->plain[OPTION_STACK];
    if (!name) {
        return true;
    }
    if (document_count(&o->doc) == 0) {
        report(cx, TENCONV_NO_SUCH_TENSOR, NULL, "there is no tensor to stack");
        remedy_remove(cx, name->given);
        return false;
    }
    opened *columns = allocate(cx, 1, sizeof *columns);
    chosen_tensor *chosen = allocate_zeroed(cx, 1, sizeof *chosen);
    if (!columns || !chosen) {
        return false;
    }
    *columns = *o;
    o->columns = columns;
    o->reading.doc = &columns->doc; /* where a reader looks for the tensors that are wanted */
    o->chosen = chosen;
    o->of_kinds = NULL;
    o->doc.tensors = (vector){0};
    o->doc.is_set = false;
    SOURCE_SCOPE(cx, o->reading.source);
    return share_options(o, columns) &&
           document_add(cx, &o->doc,
                        &(tensor){name->text, true, .load = load_stack, .reader_data = columns});
}

bool opened_stack_and_rename(opened *o) {
    bool *fits =
        opened_stack(o) ? allocate_zeroed(o->cx, options_count(o->options), sizeof *fits) : NULL;
    bool going = fits && opened_rename(o, fits);
    for (size_t i = 0; going && i < options_count(o->options); i++) {
        const option_value *value = options_at(o->options, i);
        going = value->id != OPTION_RENAME || fits[i] || refuse_rename(o, value);
    }
    return going;
}
