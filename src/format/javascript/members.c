#include "format/javascript/members.h"

#include "base/remedy.h"
#include "format/packed.h"
#include "text/characters.h"
#include "values/list.h"
#include "json/bytes.h"
#include "json/value.h"

static json reader_at(const js_tensor *own, size_t member) {
    return json_at(&own->reader, own->members[member].extent.at);
}

static bool read_header(const js_tensor *own, tensor *t) {
    context *cx = own->reader.cx;
    json type = reader_at(own, JS_TYPE);
    json dims = reader_at(own, JS_DIMS);
    json size = reader_at(own, JS_SIZE);
    const uint8_t *size_at = size.at;
    shape form;
    uint64_t said = 0;
    if (!list_read_dtype(&type, t) || !js_check_shown(&dims, &own->members[JS_DIMS]) ||
        !list_read_shape(&dims, &form) ||
        !tensor_set_shape(cx, t, form, own->members[JS_DIMS].extent.at)) {
        return false;
    }
    return !size_at ||
           (json_read_number(&size, (number_target){NUMBER_UINT64, "a size"}, &said) &&
            (said == t->count || reject(cx, TENCONV_COUNT_MISMATCH, size_at,
                                        "the size is %" PRIu64 ", but the dims %s hold %" PRIu64
                                        ": correct one of them",
                                        said, shape_phrase(form).text, t->count)));
}

/* The dtype of a typed array's class, or 0. */
static int32_t dtype_of_class(span name) {
    static const char *const classes[DTYPE_END] = {
        [DTYPE_INT8] = "Int8Array",       [DTYPE_UINT8] = "Uint8Array",
        [DTYPE_INT16] = "Int16Array",     [DTYPE_UINT16] = "Uint16Array",
        [DTYPE_INT32] = "Int32Array",     [DTYPE_UINT32] = "Uint32Array",
        [DTYPE_INT64] = "BigInt64Array",  [DTYPE_UINT64] = "BigUint64Array",
        [DTYPE_FLOAT16] = "Float16Array", [DTYPE_FLOAT32] = "Float32Array",
        [DTYPE_FLOAT64] = "Float64Array"};
    for (int32_t value = 0; value < DTYPE_END; value++) {
        if (classes[value] && span_is(name, classes[value])) {
            return value;
        }
    }
    return span_is(name, "Uint8ClampedArray") ? DTYPE_UINT8 : 0;
}

/* What the numbers on show are: the values, the bits of float16, or bytes that hold two values. */
static const dtype *dtype_on_show(context *cx, const js_value *data, const tensor *t) {
    const dtype *shown = dtype_of(dtype_of_class(data->shown.name));
    const dtype *type = t->dtype;
    bool is_half = type->value == DTYPE_FLOAT16;
    if (is_half && !shown && !data->extent.has_reals && t->count) {
        report(cx, TENCONV_INVALID_VALUE, data->extent.at,
               "these float16 are all integers, so they may be the values, or their bits, as "
               "JavaScript keeps them where it has no Float16Array. Write Float16Array before "
               "their bracket if they are values, and Uint16Array if they are bits");
        return NULL;
    }
    const dtype *usual = dtype_is_sub_byte(type) ? dtype_of(DTYPE_UINT8) : type;
    if (!shown || shown == usual || (type->kind == KIND_BOOL && shown->value == DTYPE_UINT8)) {
        return usual;
    }
    if (is_half && shown->value == DTYPE_UINT16) {
        return shown;
    }
    report(cx, TENCONV_INVALID_DTYPE, data->shown.name.data,
           "the type is %s, but the data is a %s: correct one of them", type->name,
           printable(data->shown.name).text);
    return NULL;
}

/* Whether the list ends in "... 100 more items". `places` gets the items before that. */
static bool find_cut(json *j, vector *places) {
    json_level level;
    json_extent item;
    bool going = json_peek(j) == '[' && json_open(j, &level);
    while (going && json_next(j, &level)) {
        if (json_peek(j) != JSON_END && text_at_ellipsis(j->at, j->end)) {
            return level.count > 1;
        }
        going = json_skim(j, &item) && vector_add(j->cx, places, &item.at, sizeof item.at);
    }
    return false;
}

/* After the list was refused. It is read again, as far as it goes, if it was cut and may be. */
static bool read_cut_list(const js_tensor *own, list_source list, const tensor_hints *hints,
                          tensor *numbers) {
    context *cx = own->reader.cx;
    fault first = cx->job->error;
    json j = reader_at(own, JS_DATA);
    vector places = {0};
    if (first.code != TENCONV_MALFORMED || !forgive(cx) || !find_cut(&j, &places)) {
        cx->job->error = forgive(cx) ? first : cx->job->error;
        return false;
    }
    if (!own->allows_cut) {
        text_refuse_left_out(cx, j.at, NODE_PRINTS_ALL);
        fault_add(cx, ", or read those on show with " ADVISED("partial=true"));
        remedy_set(cx, "partial", "true");
        return false;
    }
    row_file file;
    list_rows rows = rows_in_text(span_between(list.values.at, j.end), &places, &file);
    list.rows = &rows;
    add_warning(cx, TENCONV_CUT_SHORT,
                "the print left values out, so those on show are read as a vector");
    return list_read(cx, &list, NULL, hints, numbers);
}

/* Node's Buffer is a Uint8Array that prints and stringifies in ways of its own. */
static bool read_buffer(json j, tensor *numbers) {
    span bytes;
    shape form = shape_of_vector();
    return json_read_bytes(&j, &bytes) && shape_resolve(j.cx, &form, NULL, bytes.size) &&
           tensor_set_shape(j.cx, numbers, form, NULL) &&
           tensor_take_bytes(j.cx, numbers, bytes, "the Buffer");
}

static bool read_numbers(const js_tensor *own, const tensor_hints *hints, tensor *numbers,
                         bool *is_cut) {
    json j = reader_at(own, JS_DATA);
    list_source list = {own->reader, own->members[JS_DATA].extent, .key = own->data_key};
    if (dtype_size(numbers->dtype) == 1 && (*j.at == '<' || *j.at == '{') &&
        !json_at_array(&j, true)) {
        return read_buffer(j, numbers);
    }
    const shape flat = shape_of_vector();
    *is_cut = !list_read(j.cx, &list, &flat, hints, numbers);
    return !*is_cut || read_cut_list(own, list, hints, numbers);
}

static bool load(context *cx, const js_tensor *own, const tensor_hints *hints, tensor *t) {
    const js_value *data = &own->members[JS_DATA];
    tensor numbers = {0};
    bool is_cut = false;
    if (!js_check_shown(&own->reader, data) || !read_header(own, t) ||
        !(numbers.dtype = dtype_on_show(cx, data, t)) ||
        !read_numbers(own, hints, &numbers, &is_cut)) {
        return false;
    }
    bool is_packed = dtype_is_sub_byte(t->dtype);
    shape form = shape_of_vector();
    uint64_t shown = numbers.count * (is_packed ? 8 / dtype_value_bits(t->dtype) : 1);
    if (is_cut && !(shape_resolve(cx, &form, NULL, shown) && tensor_set_shape(cx, t, form, NULL))) {
        return false;
    }
    uint64_t needed = is_packed ? packed_size(t) : t->count;
    if (numbers.count != needed) {
        return reject(cx, TENCONV_COUNT_MISMATCH, data->extent.at,
                      "%s has %" PRIu64 " element%s, but the dims %s of %s need %" PRIu64
                      ": give all of them, or correct the dims",
                      printable(own->data_key).text, numbers.count, plural(numbers.count),
                      shape_phrase(t->shape).text, t->dtype->name, needed);
    }
    t->data = numbers.data;
    t->stored = numbers.stored;
    return !is_packed || packed_take(cx, t, (span){(size_t)needed, numbers.data}, "the data");
}

bool js_load(context *cx, tensor *t, const tensor_hints *hints) {
    js_tensor own = *(const js_tensor *)t->reader_data;
    own.reader.cx = cx;
    if (!load(cx, &own, hints, t) && own.is_member) {
        fault_in_key(cx, t->name);
    }
    return !failed(cx);
}
