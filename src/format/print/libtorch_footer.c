#include "format/print/libtorch_footer.h"

#include "format/print/library.h"
#include "format/print/lines.h"

static span take_while(span *rest, bool (*fits)(int byte)) {
    span taken = {0, rest->data};
    while (taken.size < rest->size && fits(rest->data[taken.size])) {
        taken.size++;
    }
    *rest = span_after(*rest, taken.size);
    return taken;
}

static bool take(span *rest, const char *text) {
    bool is_there = span_starts(*rest, text);
    *rest = span_after(*rest, is_there ? strlen(text) : 0);
    return is_there;
}

static void take_blanks(span *rest) {
    *rest = span_between(log_past_blanks(rest->data, span_end(*rest)), span_end(*rest));
}

static bool is_in_sizes(int byte) {
    return is_digit(byte) || byte == ',';
}

bool libtorch_footer_at(span rest, libtorch_footer *footer) {
    footer->at = rest.data;
    take(&rest, "[");
    take_blanks(&rest);
    bool is_old = take(&rest, "Variable[");
    footer->type = take_while(&rest, log_is_word_byte);
    if (!log_ends_with(footer->type, "Type") || (is_old && !take(&rest, "]")) ||
        !take(&rest, "{")) {
        return false;
    }
    footer->type.size -= strlen("Type");
    footer->sizes = take_while(&rest, is_in_sizes);
    bool is_closed = take(&rest, "}");
    take_blanks(&rest);
    take(&rest, "]");
    footer->end = rest.data;
    return is_closed;
}

/* The type is a device's name, and then that of an element. */
static const dtype *dtype_of_type(span type) {
    static const char *const names[][2] = {{"BFloat16", "bfloat16"},
                                           {"Float", "float32"},
                                           {"Double", "float64"},
                                           {"Half", "float16"},
                                           {"Long", "int64"},
                                           {"Int", "int32"},
                                           {"Short", "int16"},
                                           {"Char", "int8"},
                                           {"Byte", "uint8"},
                                           {"Bool", "bool"},
                                           {"UInt16", "uint16"},
                                           {"UInt32", "uint32"},
                                           {"UInt64", "uint64"},
                                           {"Float8_e5m2", "float8_e5m2"},
                                           {"Float8_e4m3fn", "float8_e4m3fn"},
                                           {"Float8_e5m2fnuz", "float8_e5m2fnuz"},
                                           {"Float8_e4m3fnuz", "float8_e4m3fnuz"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (log_ends_with(type, names[i][0])) {
            return print_dtype(span_of(names[i][1]));
        }
    }
    return NULL;
}

static bool check_kind(context *cx, const libtorch_footer *footer) {
    span type = footer->type;
    const char *why =
        log_find(type, "Quantized") || log_find(type, "QInt") || log_find(type, "QUInt")
            ? "a quantized tensor, whose values are not its integers: print its int_repr() or its "
              "dequantize()"
        : log_find(type, "Sparse") ? "a sparse tensor: print its to_dense()"
        : log_find(type, "Complex")
            ? "a complex tensor, without the imaginary parts: print view_as_real() of it"
        : footer->end[-1] != ']'
            ? "a tensor with more in its footer than a shape: print its detach()"
            : NULL;
    return !why || reject(cx, TENCONV_MALFORMED, footer->at, "this is libtorch's print of %s", why);
}

static bool read_sizes(context *cx, const libtorch_footer *footer, tensor *t) {
    int64_t dims[MAX_RANK];
    size_t rank = 0;
    for (span rest = footer->sizes; rest.size; take(&rest, ",")) {
        span size = take_while(&rest, is_digit);
        if (rank == MAX_RANK) {
            return shape_too_deep(cx, size.data);
        }
        if (number_parse(NUMBER_INT64, size, &dims[rank++]) != NUMBER_OK) {
            return reject(cx, TENCONV_MALFORMED, size.data,
                          "%s is no size of a tensor: copy the footer again", quote(size).text);
        }
    }
    return tensor_set_dims(cx, t, dims, rank, footer->at);
}

bool libtorch_read_footer(context *cx, const libtorch_footer *footer, tensor *t) {
    if (!check_kind(cx, footer)) {
        return false;
    }
    t->dtype = dtype_of_type(footer->type);
    if (!t->dtype) {
        return reject(cx, TENCONV_INVALID_DTYPE, footer->type.data,
                      "libtorch's type %s is none of tenconv's dtypes: convert the tensor to one, "
                      "as with to(torch::kFloat), and print it again",
                      quote(footer->type).text);
    }
    return read_sizes(cx, footer, t);
}
