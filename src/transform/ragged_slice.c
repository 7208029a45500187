#include "transform/ragged_slice.h"

#include "base/remedy.h"
#include "tensor/ragged.h"
#include "transform/slice.h"
#include "transform/take.h"

static bool takes_rows(const slicing *cut) {
    return cut->count == 0 || (cut->count == 1 && cut->ellipsis == 1 && cut->items[0].is_range);
}

bool ragged_check_transform(context *cx, const option_value *value) {
    bool is_slice = value->id == OPTION_SLICE;
    if (is_slice ? takes_rows(value->slicing)
                 : value->id != OPTION_TRANSPOSE && value->id != OPTION_RESHAPE) {
        return true;
    }
    report(
        cx, TENCONV_INVALID_SHAPE, NULL,
        "this is a ragged column, whose rows differ in length, so %s: make it a matrix "
        "with " MENTIONED(
            "pad=NAME:VALUE") ", take its bare values "
                              "with " MENTIONED("tensor=NAME") ", or leave it out with " MENTIONED(
                                  "exclude=NAME"),
        is_slice ? "a slice can only be a range of them, such as 0:10" : "it has no other shape");
    span column = *cx->job->focus.subject;
    name_is_of_lengths(column, &column);
    remedy_set_for(cx, "exclude", column, "");
    remedy_set_for(cx, "tensor", *cx->job->focus.subject, "");
    return false;
}

/* So many entries of the first axis, from `start`. */
static bool take_range(context *cx, uint64_t start, uint64_t count, tensor *t) {
    view part = view_of(t);
    part.first += count ? (int64_t)start * part.strides[0] : 0;
    part.dims[0] = (int64_t)count;
    return view_take(cx, &part, t);
}

static bool copy_rows(context *cx, axis_range rows, const tensor *lengths, const tensor *whole,
                      uint8_t *out) {
    uint64_t width = whole->count / (uint64_t)whole->shape.dims[0];
    uint64_t row = 0;
    uint64_t start = 0; /* of that row's values */
    for (int64_t i = 0; i < rows.count && may_go_on_at(cx, (uint64_t)i); i++) {
        uint64_t next = (uint64_t)(rows.start + i * rows.step);
        start = next >= row ? start + values_in_rows(lengths, row, next)
                            : start - values_in_rows(lengths, next, row);
        row = next;
        out = view_copy_run(cx, whole, start * width, row_length_at(lengths, row) * width, out);
    }
    return !failed(cx);
}

/* Rows that are no neighbours. */
static bool gather(context *cx, axis_range rows, const tensor *lengths, tensor *t) {
    if (!has_tensor_room(cx, saturating_mul((uint64_t)rows.count, sizeof(int64_t))) ||
        !tensor_hold(cx, t)) {
        return false;
    }
    uint64_t count = 0;
    for (int64_t i = 0; i < rows.count && may_go_on_at(cx, (uint64_t)i); i++) {
        count += row_length_at(lengths, (uint64_t)(rows.start + i * rows.step));
    }
    const tensor whole = *t;
    if (!take_range(cx, 0, count, t) || t->stored == 0) {
        return !failed(cx);
    }
    size_t size = tensor_element_size(t->dtype);
    uint8_t *out =
        has_tensor_room(cx, saturating_mul(t->count, size)) ? allocate(cx, t->count, size) : NULL;
    t->data = out;
    t->is_borrowed = false;
    t->stored = t->count;
    return out && copy_rows(cx, rows, lengths, &whole, out);
}

bool ragged_slice(context *cx, const option_value *slice, const tensor *lengths, tensor *t) {
    const slicing *cut = slice->slicing;
    axis_range rows = cut->count ? range_within(cut->items, (int64_t)lengths->count)
                                 : (axis_range){0, (int64_t)lengths->count, 1};
    uint64_t first = rows.count ? (uint64_t)rows.start : 0;
    bool is_taken =
        rows.count > 1 && rows.step != 1
            ? gather(cx, rows, lengths, t)
            : take_range(cx, values_in_rows(lengths, 0, first),
                         values_in_rows(lengths, first, first + (uint64_t)rows.count), t);
    return is_taken && tensor_finish(cx, t);
}
