#include "format/numpy/npy_read.h"

#include "base/remedy.h"
#include "base/utf8.h"
#include "format/dtypes.h"
#include "format/numpy/npy_header.h"
#include "number/parse.h"
#include "tensor/deferred.h"

/* A descr taken apart. */
typedef struct item_type {
    uint8_t kind; /* 'f' */
    bool is_big_endian;
    uint64_t size; /* bytes of an item */
} item_type;

static const dtype *find_dtype(const format *kind, const item_type *item) {
    if (item->kind == 'U' || item->kind == 'S') {
        return dtype_of(DTYPE_STRING);
    }
    if (item->kind == 'f' && item->size == 1) { /* as ml_dtypes saves it */
        return dtype_of(DTYPE_FLOAT8_E5M2);
    }
    phrase descr = {{0}};
    phrase_add(&descr, "%c%c%" PRIu64, item->size == 1 ? '|' : '<', item->kind, item->size);
    return format_dtype_named(kind, span_of(descr.text));
}

/* ml_dtypes saves the other types that NumPy lacks as plain bytes, so only the option can name
 * them. Any other dtype would give their bits a new meaning. */
static bool may_be_opaque(const format *kind, const dtype *type, uint64_t size) {
    return size && dtype_size(type) == size && !format_label(kind, dtype_plain(type));
}

static phrase opaque_names(const format *kind, uint64_t size) {
    phrase names = {{0}};
    for (size_t i = 0; dtype_at(i); i++) {
        if (may_be_opaque(kind, dtype_at(i), size)) {
            phrase_list(&names, dtype_at(i)->name);
        }
    }
    return names;
}

/* A remedy for each dtype that the bytes may be. `cast` goes with it, unless it is NULL. */
static void offer_opaque(context *cx, const format *kind, uint64_t size, const dtype *cast) {
    for (size_t i = 0; dtype_at(i); i++) {
        if (!may_be_opaque(kind, dtype_at(i), size)) {
            continue;
        }
        remedy_set_own(cx, "dtype", dtype_at(i)->name);
        if (cast) {
            remedy_also(cx);
            remedy_set_own(cx, "cast", cast->name);
        }
    }
}

static bool check_opaque(context *cx, const format *kind, span descr, uint64_t size,
                         const dtype *named) {
    if (may_be_opaque(kind, named, size)) {
        return true;
    }
    phrase possible = opaque_names(kind, size);
    if (!possible.text[0]) {
        return reject(cx, TENCONV_INVALID_DTYPE, descr.data,
                      "NumPy's type %s is plain bytes, not %s: if they are that, use view() "
                      "before saving",
                      quote(descr).text, named->name);
    }
    report(cx, TENCONV_INVALID_DTYPE, descr.data,
           "the option dtype says %s, but NumPy's type %s stands only for %s: give the "
           "array's own dtype, and to convert the values, use " ADVISED_OWN("cast=%s"),
           named->name, quote(descr).text, possible.text, named->name);
    offer_opaque(cx, kind, size, named);
    return false;
}

static bool refuse_descr(context *cx, const format *kind, span descr, bool is_object,
                         uint64_t opaque_size) {
    phrase possible = opaque_names(kind, opaque_size);
    report(cx, TENCONV_UNREPRESENTABLE, descr.data,
           "NumPy's type %s has no TensorFlow dtype: ", quote(descr).text);
    if (possible.text[0]) {
        fault_add(
            cx,
            "if ml_dtypes saved it, name its type with " MENTIONED("dtype=DTYPE") ". It may be %s",
            possible.text);
        offer_opaque(cx, kind, opaque_size, NULL);
    } else {
        fault_add(cx, "%s",
                  is_object ? "it holds pickled objects, which are never loaded; save an array of "
                              "numbers or of str"
                            : "convert it with astype() before saving");
    }
    return false;
}

static bool read_descr(context *cx, const format *kind, tensor *t, span descr,
                       const tensor_hints *hints, item_type *item) {
    span rest = descr;
    if (rest.size && strchr("<>|=", rest.data[0])) {
        item->is_big_endian = rest.data[0] == '>';
        rest = (span){rest.size - 1, rest.data + 1};
    }
    uint32_t length = 0;
    if (rest.size > 1 &&
        number_parse(NUMBER_UINT32, (span){rest.size - 1, rest.data + 1}, &length) == NUMBER_OK) {
        item->kind = rest.data[0];
        item->size = (uint64_t)length * (item->kind == 'U' ? 4 : 1);
        t->dtype = find_dtype(kind, item);
    }
    if (item->kind == 'V' && hinted_dtype(hints)) {
        t->dtype = dtype_of(hinted_dtype(hints));
        if (!check_opaque(cx, kind, descr, item->size, t->dtype)) {
            return false;
        }
    }
    if (!t->dtype) {
        return refuse_descr(cx, kind, descr, span_starts(rest, "O"),
                            item->kind == 'V' ? item->size : 0);
    }
    return true;
}

/* The first axis moves fastest. */
static view fortran_order(shape form) {
    view all = {0};
    for (int64_t stride = 1; all.rank < form.rank; stride *= all.dims[all.rank - 1]) {
        view_add_axis(&all, form.dims[all.rank], stride);
    }
    return all;
}

/* Where the element that the file has at `place` comes in row-major order. */
static uint64_t row_major_index(shape form, uint64_t place) {
    uint64_t index = 0;
    for (size_t i = 0; i < form.rank; place /= (uint64_t)form.dims[i++]) {
        index = index * (uint64_t)form.dims[i] + place % (uint64_t)form.dims[i];
    }
    return index;
}

/* NumPy takes any byte but 0 as true. */
static bool normalise_bools(context *cx, tensor *t) {
    span bytes = {(size_t)t->stored, t->data};
    if (!any_byte_has(bytes, 0xfe)) {
        return true;
    }
    uint8_t *copy = has_tensor_room(cx, bytes.size) ? allocate(cx, bytes.size, 1) : NULL;
    for (size_t i = 0; copy && i < bytes.size && may_go_on_at(cx, i); i++) {
        copy[i] = bytes.data[i] != 0;
    }
    t->data = copy;
    t->is_borrowed = false;
    return !failed(cx);
}

static bool read_strings(context *cx, tensor *t, const item_type *item, span data,
                         bool is_fortran) {
    t->stored = item->size ? t->count : 0;
    span *strings = allocate(cx, t->stored, sizeof *strings);
    uint8_t *out = allocate(cx, item->kind == 'U' ? data.size : 0, 1);
    size_t unit = item->kind == 'U' ? 4 : 1;
    for (size_t i = 0; strings && out && i < t->stored && may_go_on(cx); i++) {
        span padded = {(size_t)item->size, data.data + i * item->size};
        while (padded.size && load_uint(span_end(padded) - unit, unit) == 0) {
            padded.size -= unit;
        }
        const uint8_t *start = out;
        for (size_t at = 0; item->kind == 'U' && at < padded.size; at += 4) {
            uint32_t code = (uint32_t)load_uint(padded.data + at, 4);
            code = item->is_big_endian ? __builtin_bswap32(code) : code;
            if (!unicode_is_scalar(code)) {
                return reject(
                    cx, TENCONV_INVALID_VALUE, padded.data + at,
                    "element %s holds U+%04" PRIX32 ", which UTF-8 cannot: save it as bytes",
                    tensor_position(t, is_fortran ? row_major_index(t->shape, i) : i).text, code);
            }
            out = utf8_encode(code, out);
        }
        strings[i] = item->kind == 'U' ? span_between(start, out) : padded;
    }
    t->data = strings;
    return !failed(cx);
}

/* In the file's order. */
static bool take_values(context *cx, tensor *t, const item_type *item, npy_header *header) {
    if (t->dtype->kind == KIND_STRING) {
        return read_strings(cx, t, item, header->data, header->is_fortran);
    }
    if (t->dtype->kind == KIND_BOOL) {
        t->data = header->data.data;
        t->stored = t->count;
        t->is_borrowed = bytes_are_input(cx, header->data);
        t->finish = t->may_finish_later ? normalise_bools : NULL;
        return t->may_finish_later || normalise_bools(cx, t);
    }
    return tensor_take_bytes(cx, t, header->data, "the array") &&
           (!item->is_big_endian || tensor_from_big_endian(cx, t));
}

/* `unseen` more bytes follow those of `file`. */
static bool describe(context *cx, const format *kind, span file, uint64_t unseen,
                     const tensor_hints *hints, tensor *t, npy_header *header, item_type *item) {
    if (!npy_read_header(cx, file, header) ||
        !read_descr(cx, kind, t, header->descr, hints, item) ||
        !tensor_set_shape(cx, t, header->shape, NULL)) {
        return false;
    }
    uint64_t needed = saturating_mul(t->count, item->size);
    uint64_t present = header->data.size + unseen;
    bool is_cut = needed > present;
    return needed == present ||
           reject(cx, is_cut ? TENCONV_MALFORMED : TENCONV_COUNT_MISMATCH, header->data.data,
                  "the shape %s of %s needs %" PRIu64 " bytes, but %" PRIu64
                  " follow the header: %s",
                  shape_phrase(t->shape).text, printable(header->descr).text, needed, present,
                  is_cut ? "the file is cut short" : "send one array a file");
}

bool npy_load_head(context *cx, const format *kind, span head, uint64_t file_size,
                   const tensor_hints *hints, tensor *t) {
    t->lacks_values = true;
    return describe(cx, kind, head, file_size - head.size, hints, t, &(npy_header){0},
                    &(item_type){0});
}

bool npy_load(context *cx, const format *kind, span file, const tensor_hints *hints, tensor *t) {
    npy_header header = {0};
    item_type item = {0};
    if (!describe(cx, kind, file, 0, hints, t, &header, &item)) {
        return false;
    }
    t->lacks_values = hints->wanted == LOAD_SHAPE;
    if (t->lacks_values) {
        return true;
    }
    if (!take_values(cx, t, &item, &header)) {
        return false;
    }
    if (!header.is_fortran || t->stored == 0) {
        return true;
    }
    view order = fortran_order(t->shape);
    return tensor_take_view(cx, t, &order);
}
