#include "format/serving/grpc_read.h"

#include "format/dtypes.h"
#include "format/root.h"
#include "format/serving/grpc_message.h"
#include "format/serving/oip_raw.h"
#include "inference.pb-c.h"
#include "tensor/dtype_names.h"
#include "values/fields.h"

typedef Inference__InferTensor infer_tensor;

typedef struct entry {
    const format *format;
    const message *root;
    const infer_tensor *proto;
    size_t index;
} entry;

static bool load_dtype(context *cx, tensor *t, const entry *e, const tensor_hints *hints) {
    const uint8_t *at = *field_place(&e->proto->base, field_named(&e->proto->base, "datatype"));
    span name = string_view(e->proto->datatype);
    t->dtype = dtype_of(name.size      ? dtype_find(name, LANGUAGE_ANY)
                        : hints->dtype ? hints->dtype
                                       : hints->fallback);
    const char *label = t->dtype ? format_label(e->format, t->dtype) : NULL;
    if (!label) {
        report(cx, TENCONV_INVALID_DTYPE, at ? at : t->at,
               "the datatype is %s: give BOOL, INT8 to INT64, UINT8 to UINT64, FP16, BF16, FP32, "
               "FP64 or BYTES",
               name.size ? quote(name).text : "not set");
        fault_in_key(cx, span_of("datatype"));
        return false;
    }
    if (name.size && !span_is(name, label)) {
        add_warning(cx, TENCONV_NONSTANDARD_SYNTAX, "the protocol calls the datatype %s %s",
                    quote(name).text, label);
    }
    return true;
}

/* The first list that has values, or NULL. */
static const field *first_list(const message *contents) {
    for (size_t i = 0; contents && i < contents->descriptor->n_fields; i++) {
        if (field_count(contents, &contents->descriptor->fields[i])) {
            return &contents->descriptor->fields[i];
        }
    }
    return NULL;
}

static bool load_raw(context *cx, tensor *t, const entry *e, shape form) {
    const field *raw = grpc_raw_field(e->root);
    const field *listed = first_list((const message *)e->proto->contents);
    if (listed) {
        add_warning(cx, TENCONV_IGNORED_VALUES, "the values in %s are ignored, since %s holds them",
                    listed->name, raw->name);
    }
    phrase what = {{0}};
    phrase_add(&what, "%s[%zu]", raw->name, e->index);
    if (oip_raw_take(cx, t, form, ((const span *)field_items(e->root, raw))[e->index], what.text)) {
        return true;
    }
    if (format_is_text(e->format)) { /* the decoded bytes have no place in it */
        cx->error.at = t->at;
    }
    return false;
}

static bool is_any(const field *f) {
    (void)f;
    return true;
}

static bool check_lists(context *cx, const tensor *t, const entry *e, const field *own) {
    const message *contents = (const message *)e->proto->contents;
    const field *listed = first_list(contents);
    if (listed && !own) {
        return reject(cx, TENCONV_WRONG_FIELD, *field_place(contents, listed),
                      "the values are in %s, but those of %s belong in %s: move them, or change "
                      "the datatype",
                      listed->name, t->dtype->name, grpc_raw_field(e->root)->name);
    }
    return !listed || fields_check_others(cx, contents, t, own, NULL, is_any);
}

static bool blame_contents(context *cx) {
    fault_in_key(cx, span_of("contents"));
    return false;
}

static bool load_list(context *cx, tensor *t, const entry *e, shape form) {
    const message *contents = (const message *)e->proto->contents;
    const field *own = grpc_list_of(t->dtype);
    if (!check_lists(cx, t, e, own)) {
        return blame_contents(cx);
    }
    t->stored = contents && own ? field_count(contents, own) : 0;
    if (!shape_resolve(cx, &form, t->at, t->stored) || !tensor_set_shape(cx, t, form, t->at)) {
        return false;
    }
    if (!own || t->stored == 0) {
        return t->count == 0 ||
               reject(cx, TENCONV_COUNT_MISMATCH, t->at,
                      "the shape %s holds %" PRIu64 " value%s, but neither contents nor %s has any",
                      shape_phrase(t->shape).text, t->count, plural(t->count),
                      grpc_raw_field(e->root)->name);
    }
    if (t->stored != t->count) {
        report(cx, TENCONV_COUNT_MISMATCH, *field_place(contents, own),
               "%s has %" PRIu64 " value%s, but the shape %s holds %" PRIu64, own->name, t->stored,
               plural(t->stored), shape_phrase(t->shape).text, t->count);
        return blame_contents(cx);
    }
    t->data = t->dtype->kind == KIND_STRING
                  ? field_items(contents, own)
                  : fields_narrow(cx, contents, own, t->dtype->number, t->dtype->name);
    return !failed(cx) || blame_contents(cx);
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const entry *e = t->source;
    shape form = {e->proto->shape, e->proto->n_shape};
    bool is_raw = field_count(e->root, grpc_raw_field(e->root)) != 0;
    if (load_dtype(cx, t, e, hints) && (is_raw ? load_raw : load_list)(cx, t, e, form)) {
        return true;
    }
    fault_in_index(cx, e->index);
    fault_in_key(cx, span_of(field_with_id(e->root, GRPC_TENSORS)->name));
    return false;
}

const message *grpc_origin(const tensor *t) {
    return t->load == load ? &((const entry *)t->source)->proto->base : NULL;
}

static bool add_tensor(const reading *r, const entry *e) {
    const infer_tensor *proto = e->proto;
    const uint8_t *at = NULL;
    for (size_t i = 0; !at && i < proto->base.descriptor->n_fields; i++) {
        at = *field_place(&proto->base, &proto->base.descriptor->fields[i]);
    }
    r->doc->has_unknown_fields |=
        proto->base.n_unknown_fields || (proto->contents && proto->contents->base.n_unknown_fields);
    if (proto->n_parameters) {
        r->doc->envelope_extra = "the parameters of the message or its tensors";
    }
    tensor t = {
        .name = string_view(proto->name), .is_named = true, .at = at, .load = load, .source = e};
    return document_add(r->cx, r->doc, &t);
}

static bool add_tensors(const reading *r, const message *root) {
    const field *list = field_with_id(root, GRPC_TENSORS);
    const field *raw = grpc_raw_field(root);
    size_t count = field_count(root, list);
    if (field_count(root, raw) && field_count(root, raw) != count) {
        return reject(r->cx, TENCONV_COUNT_MISMATCH, *field_place(root, raw),
                      "the length of %s is %zu, but that of %s is %zu: give one entry for each "
                      "tensor, or none",
                      raw->name, field_count(root, raw), list->name, count);
    }
    entry *entries = allocate(r->cx, count, sizeof *entries);
    for (size_t i = 0; i < count && !failed(r->cx); i++) {
        entries[i] = (entry){r->format, root, (infer_tensor *)field_message(root, list, i), i};
        add_tensor(r, &entries[i]);
    }
    return !failed(r->cx);
}

bool read_grpc(const reading *r) {
    document *doc = r->doc;
    const message *root = doc->envelope = root_read(r);
    if (!root || !add_tensors(r, root)) {
        return false;
    }
    doc->is_set = true;
    doc->has_unknown_fields |= root->n_unknown_fields != 0;
    if (field_count(root, field_with_id(root, GRPC_PARAMETERS))) {
        doc->envelope_extra = "the parameters of the message or its tensors";
    }
    if (r->format->is_request && field_count(root, field_with_id(root, GRPC_WANTED_OUTPUTS))) {
        doc->envelope_extra =
            doc->envelope_extra ? "the request's parameters and outputs" : "the request's outputs";
    }
    for (uint32_t i = 0; i < GRPC_METADATA; i++) {
        span value = string_view(*(char *const *)field_items(root, field_with_id(root, i + 1)));
        if (value.size) {
            metadata_add(r->cx, doc, span_of(grpc_metadata_keys[i]), value);
        }
    }
    return !failed(r->cx);
}
