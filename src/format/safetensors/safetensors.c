/* safetensors: the length of a JSON header, that header, then the data. */
#include "base/sort.h"
#include "format/dtypes.h"
#include "format/json_parts.h"

#define METADATA_KEY "__metadata__"

enum { LENGTH_BYTES = 8 };
enum { DTYPE, SHAPE, OFFSETS, KEYS };

static const char *const keys[KEYS] = {"dtype", "shape", "data_offsets"};

typedef struct entry {
    span name;
    const uint8_t *at;
    span dtype;
    shape shape;
    uint64_t begin, end;
    const uint8_t *data;
} entry;

bool is_safetensors(span bytes) {
    return bytes.size > LENGTH_BYTES &&
           load_uint(bytes.data, LENGTH_BYTES) <= bytes.size - LENGTH_BYTES &&
           bytes.data[LENGTH_BYTES] == '{';
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    (void)hints;
    const entry *e = t->source;
    t->dtype = dtype_in_format(IN_SAFETENSORS, e->dtype);
    if (!t->dtype) {
        return reject(
            cx, TENCONV_UNREPRESENTABLE, e->at,
            "the safetensors type %s has no TensorFlow dtype: take another tensor with tensor=NAME",
            quote(e->dtype).text);
    }
    return tensor_set_shape(cx, t, e->shape, e->at) &&
           tensor_take_bytes(cx, t, (span){(size_t)(e->end - e->begin), e->data}, "its data");
}

static bool read_entry(json *j, entry *e) {
    json_extent members[KEYS];
    if (!json_read_members(j, keys, KEYS, members)) {
        return false;
    }
    json values[KEYS];
    for (size_t i = 0; i < KEYS; i++) {
        values[i] = json_at(j, members[i].at);
        if (!json_given(&members[i])) {
            return reject(j->cx, TENCONV_MALFORMED, e->at, "the header's entry lacks \"%s\"",
                          keys[i]);
        }
    }
    shape offsets = {0};
    if (!json_read_string(&values[DTYPE], &e->dtype) ||
        !list_read_shape(&values[SHAPE], &e->shape)) {
        return false;
    }
    if (!list_read_shape(&values[OFFSETS], &offsets) || offsets.rank != 2 || offsets.dims[0] < 0 ||
        offsets.dims[1] < offsets.dims[0]) {
        return forgive(j->cx) && reject(j->cx, TENCONV_MALFORMED, members[OFFSETS].at,
                                        "data_offsets is [begin, end], with 0 <= begin <= end");
    }
    e->begin = (uint64_t)offsets.dims[0];
    e->end = (uint64_t)offsets.dims[1];
    return true;
}

static bool read_header(const reading *r, span header, vector *entries) {
    json j = json_start(r->cx, header);
    json_level level;
    json_token key;
    bool going =
        json_peek(&j) == '{' ? json_open(&j, &level) : json_unexpected(&j, "the { of the header");
    while (going && json_next_key(&j, &level, &key)) {
        entry e = {.name = key.text, .at = key.at};
        going = span_is(key.text, METADATA_KEY)
                    ? metadata_read_object(r, &j)
                    : read_entry(&j, &e) && vector_add(r->cx, entries, &e, sizeof e);
        if (!going) {
            fault_in_key(r->cx, key.text);
        }
    }
    return !failed(r->cx) && json_finish(&j);
}

static int compare_offsets(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    return a->begin != b->begin ? (a->begin > b->begin ? 1 : -1)
                                : (a->end > b->end) - (a->end < b->end);
}

static bool add_in_order(const reading *r, entry *entries, size_t count, span data) {
    const size_t *order = sort_indices(r->cx, entries, count, sizeof *entries, compare_offsets);
    uint64_t reached = 0;
    for (size_t i = 0; !failed(r->cx) && i < count; i++) {
        entry *e = &entries[order[i]];
        if (e->end > data.size) {
            return reject(r->cx, TENCONV_MALFORMED, e->at,
                          "the file is cut short: %s ends at byte %" PRIu64
                          " of the data, but there are %zu",
                          quote(e->name).text, e->end, data.size);
        }
        if (e->begin != reached) {
            return reject(r->cx, TENCONV_MALFORMED, e->at,
                          "%s begins at byte %" PRIu64
                          " of the data, but what is before it ends at %" PRIu64
                          ": tensors may neither overlap nor leave holes",
                          quote(e->name).text, e->begin, reached);
        }
        reached = e->end;
        e->data = data.data + e->begin;
        document_add(
            r->cx, r->doc,
            &(tensor){.name = e->name, .is_named = true, .at = e->at, .load = load, .source = e});
    }
    if (reached != data.size) {
        return reject(r->cx, TENCONV_MALFORMED, data.data + reached,
                      "the last %" PRIu64 " bytes of the file belong to no tensor",
                      data.size - reached);
    }
    return !failed(r->cx);
}

bool read_safetensors(const reading *r) {
    span file = r->input;
    uint64_t size = file.size < LENGTH_BYTES ? UINT64_MAX : load_uint(file.data, LENGTH_BYTES);
    if (saturating_add(size, LENGTH_BYTES) > file.size) {
        return reject(
            r->cx, TENCONV_MALFORMED, file.data,
            "the first 8 bytes give a header longer than the %zu bytes of the file: it is cut "
            "short, or not safetensors",
            file.size);
    }
    span header = {(size_t)size, file.data + LENGTH_BYTES};
    vector entries = {0};
    r->doc->is_set = true;
    return read_header(r, header, &entries) &&
           add_in_order(r, VECTOR_ITEMS(entries, entry), VECTOR_COUNT(entries, entry),
                        span_between(span_end(header), span_end(file)));
}

static bool write_entry(const writing *w, json_out *out, const tensor *t, int64_t offsets[2]) {
    document_focus(w->cx, w->doc, t);
    const dtype *type = fit_dtype(w, t, IN_SAFETENSORS);
    if (!type) {
        return false;
    }
    if (span_is(tensor_name(t), METADATA_KEY)) {
        return reject(w->cx, TENCONV_UNREPRESENTABLE, NULL,
                      "safetensors keeps the name " METADATA_KEY " for itself: rename the tensor");
    }
    offsets[0] = offsets[1];
    offsets[1] += (int64_t)(t->count * dtype_size(type));
    json_out_name(out, tensor_name(t));
    json_out_open(out, '{');
    json_put_text(out, keys[DTYPE], type->in_format[IN_SAFETENSORS]);
    json_put_shape(out, keys[SHAPE], t->shape);
    json_put_shape(out, keys[OFFSETS], (shape){offsets, 2});
    json_out_close(out, '}');
    return true;
}

bool write_safetensors(writing *w) {
    json_out out = {.plan = w->out};
    int64_t offsets[2] = {0};
    size_t count = document_count(w->doc);
    plan_little_endian(w->out, 0, LENGTH_BYTES);
    json_out_open(&out, '{');
    if (metadata_count(w->doc)) {
        json_out_key(&out, METADATA_KEY);
        metadata_write_object(&out, w->doc);
    }
    for (size_t i = 0; i < count && write_entry(w, &out, document_tensor(w->doc, i), offsets);
         i++) {
    }
    json_out_close(&out, '}');
    plan_fill(w->out, ' ', (8 - w->out->literal.size % 8) % 8);
    if (failed(w->cx)) {
        return false;
    }
    store_uint(w->out->literal.data, LENGTH_BYTES, w->out->literal.size - LENGTH_BYTES);
    for (size_t i = 0; i < count; i++) {
        number_run numbers = tensor_numbers(document_tensor(w->doc, i));
        plan_run(w->out, STEP_RAW, &numbers);
    }
    return true;
}
