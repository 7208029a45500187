#include "tensor/padding.h"

#include "base/ascii.h"
#include "base/remedy.h"
#include "number/parse.h"
#include "tensor/ragged.h"

typedef union element {
    span text;
    uint8_t bytes[16]; /* a complex number's imaginary part stays 0 */
} element;

static bool parse_element(context *cx, const dtype *type, span value, element *out) {
    memset(out, 0, sizeof *out);
    if (type->kind == KIND_STRING) {
        out->text = value;
        return true;
    }
    if (dtype_holds_messages(type)) {
        return reject(cx, TENCONV_INVALID_DTYPE, NULL, "rows of %s cannot be padded", type->name);
    }
    span digits = trim_spaces(value);
    if (type->kind == KIND_BOOL) {
        digits = same_in_any_case(digits, "true")    ? span_of("1")
                 : same_in_any_case(digits, "false") ? span_of("0")
                                                     : digits;
    }
    if (number_parse(type->number, digits, out->bytes) == NUMBER_OK) {
        return true;
    }
    report(cx, TENCONV_OUT_OF_RANGE, NULL,
           "the rows are %s, which cannot hold %s: pad them with a value that it holds, such "
           "as " ADVISED_OWN("pad=0"),
           type->name, quote(value).text);
    remedy_set_own(cx, "pad", "0");
    return false;
}

static uint64_t longest_row(const tensor *lengths) {
    uint64_t longest = 0;
    for (uint64_t row = 0; row < lengths->stored; row++) {
        longest = greatest(longest, row_length_at(lengths, row));
    }
    return longest;
}

/* Each copy doubles what is filled. */
static void fill(uint8_t *out, size_t bytes, const void *value, size_t size) {
    if (bytes) {
        memcpy(out, value, size);
    }
    for (size_t done = size; done < bytes; done *= 2) {
        memcpy(out + done, out, (size_t)least(done, bytes - done));
    }
}

/* The values from `start` on, of which a short list implies some. */
static void copy_row(const tensor *t, uint64_t start, uint64_t length, uint8_t *out) {
    tensor row = *t;
    row.count = length;
    if (t->stored) {
        uint64_t first = least(start, t->stored - 1);
        row.data = (const uint8_t *)t->data + (size_t)first * tensor_element_size(t->dtype);
        row.stored = least(length, t->stored - first);
    }
    tensor_copy_values(&row, out);
}

static bool check_room(context *cx, uint64_t rows, uint64_t longest, uint64_t size) {
    if (has_tensor_room(cx, saturating_mul(saturating_mul(rows, longest), size))) {
        return true;
    }
    fault_add(cx,
              ". Padding would give each of %" PRIu64 " rows the longest one's %" PRIu64
              " values: pad fewer rows at a time",
              rows, longest);
    return false;
}

static bool set_padded_shape(context *cx, tensor *t, uint64_t rows, uint64_t longest) {
    int64_t dims[MAX_RANK + 1] = {(int64_t)rows};
    memcpy(dims + 1, t->shape.dims, t->shape.rank * sizeof *dims);
    dims[1] = (int64_t)longest;
    return tensor_set_dims(cx, t, dims, t->shape.rank + 1, NULL);
}

bool tensor_pad(context *cx, tensor *t, const tensor *lengths, span value) {
    element filler;
    uint64_t rows = lengths->count;
    uint64_t longest = longest_row(lengths);
    size_t size = tensor_element_size(t->dtype);
    const tensor flat = *t;
    if (!parse_element(cx, t->dtype, value, &filler) || !set_padded_shape(cx, t, rows, longest)) {
        return false;
    }
    if (t->lacks_values || t->count == flat.count || rows * longest == 0) {
        return true;
    }
    size_t width = (size_t)(t->count / (rows * longest)); /* of one value */
    uint8_t *out = check_room(cx, rows, longest, saturating_mul(width, size))
                       ? allocate(cx, t->count, size)
                       : NULL;
    t->data = out;
    t->stored = t->count;
    t->is_borrowed = false;
    for (uint64_t row = 0, start = 0; out && row < rows && may_go_on(cx); row++) {
        size_t length = (size_t)row_length_at(lengths, row) * width;
        if (length) {
            copy_row(&flat, start, length, out);
        }
        fill(out + length * size, ((size_t)longest * width - length) * size, &filler, size);
        start += length;
        out += (size_t)longest * width * size;
    }
    return !failed(cx);
}
