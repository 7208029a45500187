/* safetensors: the length of a JSON header, that header, then the data. */
#include "base/sort.h"
#include "format/dtypes.h"
#include "format/e8m0.h"
#include "format/evidence.h"
#include "format/metadata.h"
#include "format/packed.h"
#include "format/safetensors/entry.h"

#define METADATA_KEY "__metadata__"

enum { LENGTH_BYTES = 8 };
extern const format format_safetensors;

// clang-format off
static const dtype_labels labels = {"safetensors", {
    [DTYPE_FLOAT32] = {"F32", 0}, [DTYPE_FLOAT64] = {"F64", 0}, [DTYPE_INT32] = {"I32", 0},
    [DTYPE_UINT8] = {"U8", 0}, [DTYPE_INT16] = {"I16", 0}, [DTYPE_INT8] = {"I8", 0},
    [DTYPE_COMPLEX64] = {"C64", 0}, [DTYPE_INT64] = {"I64", 0}, [DTYPE_BOOL] = {"BOOL", 0},
    [DTYPE_BFLOAT16] = {"BF16", 0}, [DTYPE_UINT16] = {"U16", 0}, [DTYPE_FLOAT16] = {"F16", 0},
    [DTYPE_UINT32] = {"U32", 0}, [DTYPE_UINT64] = {"U64", 0}, [DTYPE_FLOAT8_E5M2] = {"F8_E5M2", 0},
    [DTYPE_FLOAT8_E4M3FN] = {"F8_E4M3", 0}, [DTYPE_FLOAT8_E4M3FNUZ] = {"F8_E4M3FNUZ", 0},
    [DTYPE_FLOAT8_E5M2FNUZ] = {"F8_E5M2FNUZ", 0}, [DTYPE_FLOAT4_E2M1FN] = {"F4", 0},
}};
// clang-format on

static claim probe(const format *self, evidence *seen) {
    (void)self;
    span bytes = seen->bytes;
    uint64_t size = bytes.size > LENGTH_BYTES ? load_uint(bytes.data, LENGTH_BYTES) : UINT64_MAX;
    if (saturating_add(size, LENGTH_BYTES) > bytes.size) {
        return CLAIM_NONE;
    }
    size_t at = LENGTH_BYTES;
    while (at + 1 < LENGTH_BYTES + size && is_space(bytes.data[at])) {
        at++;
    }
    return sure_if(bytes.data[at] == '{');
}

/* The header's JSON may end after these bytes. */
static bool may_start(span head) {
    span text = trim_spaces(span_after(head, LENGTH_BYTES));
    return text.size == 0 || text.data[0] == '{';
}

static bool check_whole_bytes(context *cx, const tensor *t, const uint8_t *at) {
    return !dtype_is_sub_byte(t->dtype) || t->count % 2 == 0 ||
           reject(cx, TENCONV_UNREPRESENTABLE, at,
                  "safetensors packs two values of %s in a byte, so it cannot hold the odd count "
                  "of the shape %s",
                  t->dtype->name, shape_phrase(t->shape).text);
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const safetensors_entry *e = t->reader_data;
    bool is_scale = span_is(e->dtype, "F8_E8M0");
    t->dtype = format_dtype_named(&format_safetensors, e->dtype);
    if (is_scale) {
        tensor_set_encoding(t, &encoding_e8m0);
    } else if (!t->dtype) {
        return reject(cx, TENCONV_UNREPRESENTABLE, e->at,
                      "the safetensors type %s has no TensorFlow dtype: take another tensor "
                      "with " MENTIONED("tensor=NAME"),
                      quote(e->dtype).text);
    }
    span data = {(size_t)(e->end - e->begin), e->data};
    t->lacks_values = hints->wanted == LOAD_SHAPE;
    return tensor_set_shape(cx, t, e->shape, e->at) && check_whole_bytes(cx, t, e->at) &&
           (t->lacks_values ||
            (is_scale ? tensor_take_encoded : packed_take)(cx, t, data, "its data"));
}

static bool read_header(const reading *r, span header, vector *entries) {
    json j = json_start(r->cx, header);
    json_level level;
    json_token key;
    bool going =
        json_peek(&j) == '{' ? json_open(&j, &level) : json_unexpected(&j, "the { of the header");
    while (going && may_go_on(r->cx) && json_next_key(&j, &level, &key)) {
        safetensors_entry e = {.name = key.text, .at = key.at};
        going = span_is(key.text, METADATA_KEY)
                    ? metadata_read_object(r, &j)
                    : safetensors_read_entry(&j, &e) && vector_add(r->cx, entries, &e, sizeof e);
        if (!going) {
            fault_in_key(r->cx, key.text);
        }
    }
    return !failed(r->cx) && json_finish(&j);
}

static int compare_offsets(const void *left, const void *right) {
    const safetensors_entry *a = left;
    const safetensors_entry *b = right;
    return a->begin != b->begin ? (a->begin > b->begin ? 1 : -1)
                                : (a->end > b->end) - (a->end < b->end);
}

static bool add_in_order(const reading *r, safetensors_entry *entries, size_t count, span data) {
    const size_t *order = sort_indices(r->cx, entries, count, sizeof *entries, compare_offsets);
    uint64_t reached = 0;
    for (size_t i = 0; !failed(r->cx) && i < count; i++) {
        safetensors_entry *e = &entries[order[i]];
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
            &(tensor){
                .name = e->name, .is_named = true, .at = e->at, .load = load, .reader_data = e});
    }
    if (reached != data.size) {
        return reject(r->cx, TENCONV_MALFORMED, data.data + reached,
                      "the last %" PRIu64 " bytes of the file belong to no tensor",
                      data.size - reached);
    }
    return !failed(r->cx);
}

static bool read_safetensors(const reading *r) {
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
           add_in_order(r, VECTOR_ITEMS(entries, safetensors_entry),
                        VECTOR_COUNT(entries, safetensors_entry),
                        span_between(span_end(header), span_end(file)));
}

static bool write_entry(const writing *w, json_out *out, const tensor *t, int64_t offsets[2]) {
    TENSOR_SCOPE(w->cx, w->doc, t);
    const dtype *type = writing_dtype(w, t);
    if (!type) {
        return false;
    }
    if (!check_whole_bytes(w->cx, t, NULL)) {
        fault_add(w->cx, ": ");
        writing_advise_cast(w, "float8_e4m3fn");
        fault_add(w->cx, " keeps every value");
        return false;
    }
    if (span_is(tensor_name(t), METADATA_KEY)) {
        return reject(w->cx, TENCONV_UNREPRESENTABLE, NULL,
                      "safetensors keeps the name " METADATA_KEY " for itself: rename the tensor");
    }
    offsets[0] = offsets[1];
    offsets[1] += (int64_t)packed_size(t);
    json_out_name(out, tensor_name(t));
    safetensors_write_entry(out, format_label(w->format, type), t->shape, offsets);
    return true;
}

/* Readers that map the file need each tensor to start at a multiple of its element's size. The
 * data as a whole starts at a multiple of 8. */
static bool is_aligned(const document *doc) {
    uint64_t offset = 0;
    for (size_t i = 0; i < document_count(doc); i++) {
        const tensor *t = document_tensor(doc, i);
        if (offset % greatest(dtype_size(t->dtype), 1) != 0) {
            return false;
        }
        offset += packed_size(t);
    }
    return true;
}

static int largest_element_first(const void *left, const void *right) {
    size_t a = dtype_size(((const tensor *)left)->dtype);
    size_t b = dtype_size(((const tensor *)right)->dtype);
    return (a < b) - (a > b);
}

static const tensor *tensor_in_turn(const document *doc, const size_t *order, size_t turn) {
    return document_tensor(doc, order ? order[turn] : turn);
}

static bool write_safetensors(writing *w) {
    json_out out = {.plan = w->out};
    int64_t offsets[2] = {0};
    size_t count = document_count(w->doc);
    const size_t *order = is_aligned(w->doc) ? NULL
                                             : sort_indices(w->cx, w->doc->tensors.data, count,
                                                            sizeof(tensor), largest_element_first);
    plan_little_endian(w->out, 0, LENGTH_BYTES);
    json_out_open(&out, '{');
    if (metadata_count(w->doc)) {
        json_out_key(&out, METADATA_KEY);
        metadata_take_object(w, &out);
    }
    for (size_t i = 0; i < count && write_entry(w, &out, tensor_in_turn(w->doc, order, i), offsets);
         i++) {
    }
    json_out_close(&out, '}');
    plan_fill(w->out, ' ', (8 - w->out->literal.size % 8) % 8);
    if (failed(w->cx)) {
        return false;
    }
    store_uint(w->out->literal.data, LENGTH_BYTES, w->out->literal.size - LENGTH_BYTES);
    for (size_t i = 0; i < count && !failed(w->cx); i++) {
        packed_plan(w->out, tensor_in_turn(w->doc, order, i));
    }
    return !failed(w->cx);
}

const format format_safetensors = {
    .info = {.name = "safetensors",
             .media_type = MEDIA_BYTES,
             .extensions = {".safetensors"},
             .summary = "A safetensors file",
             .many = true,
             .binary = true,
             READ_AND_WRITTEN},
    .probe = probe,
    .may_start = may_start,
    .list = read_safetensors,
    .write = write_safetensors,
    KNOWN_FILES({"*.safetensors", FILE_WEIGHTS, "safetensors files, and no index of them"}),
    .streams = true,
    .dtypes = &labels,
};
