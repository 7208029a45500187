#include "format/serving/grpc_read.h"

#include "format/dtypes.h"
#include "format/root.h"
#include "format/serving/grpc_message.h"
#include "format/serving/oip_parameters.h"
#include "format/serving/oip_raw.h"
#include "inference.pb-c.h"
#include "tensor/dtype_names.h"
#include "values/fields.h"

typedef Inference__InferTensor infer_tensor;

typedef struct entry {
    oip_origin origin;
    const message *root;
    const infer_tensor *proto;
    size_t index;
    size_t raw_index; /* of its raw contents, or SIZE_MAX */
} entry;

static bool load_dtype(context *cx, tensor *t, const entry *e, const tensor_hints *hints) {
    const uint8_t *at = *field_place(&e->proto->base, field_named(&e->proto->base, "datatype"));
    span name = string_view(e->proto->datatype);
    t->dtype = dtype_of(name.size      ? dtype_find(name, LANGUAGE_ANY)
                        : hints->dtype ? hints->dtype
                                       : hints->fallback);
    const char *label = t->dtype ? format_label(e->origin.format, t->dtype) : NULL;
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

static span raw_of(const entry *e) {
    return ((const span *)field_items(e->root, grpc_raw_field(e->root)))[e->raw_index];
}

static bool load_raw(context *cx, tensor *t, const entry *e, shape form) {
    phrase what = {{0}};
    phrase_add(&what, "%s[%zu]", grpc_raw_field(e->root)->name, e->raw_index);
    if (oip_raw_take(cx, t, form, raw_of(e), what.text)) {
        return true;
    }
    if (format_is_text(e->origin.format)) { /* the decoded bytes have no place in it */
        cx->job->error.at = t->at;
    }
    return false;
}

/* No list but the dtype's own may have values. */
static bool check_lists(context *cx, const tensor *t, const entry *e, const field *own) {
    const message *contents = (const message *)e->proto->contents;
    for (size_t i = 0; contents && i < contents->descriptor->n_fields; i++) {
        const field *f = &contents->descriptor->fields[i];
        if (f != own && field_count(contents, f)) {
            report(cx, TENCONV_WRONG_FIELD, *field_place(contents, f),
                   "there are values in %s, but those of %s belong in %s: move them, or change the "
                   "datatype",
                   f->name, t->dtype->name, (own ? own : grpc_raw_field(e->root))->name);
            fault_in_key(cx, span_of(f->name));
            return false;
        }
    }
    return true;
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

static bool have_same_values(const tensor *a, const tensor *b) {
    if (a->dtype->kind != KIND_STRING) {
        return memcmp(a->data, b->data, (size_t)a->count * dtype_size(a->dtype)) == 0;
    }
    uint64_t same = 0;
    while (same < a->count && span_equal(tensor_string(a, same), tensor_string(b, same))) {
        same++;
    }
    return same == a->count;
}

/* `t` has its raw values. A list beside them may only repeat them. */
static bool check_repeated(context *cx, const tensor *t, const entry *e, const field *listed) {
    const message *contents = (const message *)e->proto->contents;
    const char *raw = grpc_raw_field(e->root)->name;
    tensor other = *t;
    bool may_repeat = listed == grpc_list_of(t->dtype) && field_count(contents, listed) == t->count;
    if (may_repeat && !load_list(cx, &other, e, t->shape)) {
        return false;
    }
    if (!may_repeat || !have_same_values(t, &other)) {
        report(cx, TENCONV_DUPLICATE_FIELD, *field_place(contents, listed),
               "%s and %s give different values: keep one", listed->name, raw);
        return blame_contents(cx);
    }
    add_warning(cx, TENCONV_NONSTANDARD_SYNTAX, "%s repeats the values of %s, which servers refuse",
                listed->name, raw);
    return true;
}

static bool load_values(context *cx, tensor *t, const entry *e, const tensor_hints *hints) {
    shape form = {e->proto->shape, e->proto->n_shape};
    const field *listed = first_list((const message *)e->proto->contents);
    bool is_raw = e->raw_index != SIZE_MAX;
    if (e->origin.is_shared) {
        if (listed || (is_raw && raw_of(e).size)) {
            return oip_refuse_shared_values(cx, t->at,
                                            (listed ? listed : grpc_raw_field(e->root))->name);
        }
        t->lacks_values = true;
        return oip_check_shared(cx, t, &e->origin, hints) && load_dtype(cx, t, e, hints) &&
               tensor_set_shape(cx, t, form, t->at);
    }
    if (!load_dtype(cx, t, e, hints) || !(is_raw ? load_raw : load_list)(cx, t, e, form)) {
        return false;
    }
    oip_warn_of_open_dim(cx, form);
    return !is_raw || !listed || check_repeated(cx, t, e, listed);
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const entry *e = t->reader_data;
    if (load_values(cx, t, e, hints)) {
        return true;
    }
    fault_in_index(cx, e->index);
    fault_in_key(cx, span_of(field_with_id(e->root, GRPC_TENSORS)->name));
    return false;
}

const oip_origin *grpc_origin(const tensor *t) {
    return t->load == load ? &((const entry *)t->reader_data)->origin : NULL;
}

static bool add_tensor(const reading *r, entry *e) {
    const infer_tensor *proto = e->proto;
    oip_origin *origin = &e->origin;
    *origin = (oip_origin){
        r->format, &proto->base,
        .holds_strings = dtype_find(string_view(proto->datatype), LANGUAGE_ANY) == DTYPE_STRING};
    /* A binary_data_size tells of a REST body that this message was made from. */
    if (!oip_parameters_from_grpc(r->cx, &proto->base, &origin->parameters) ||
        !oip_parameter_remove(r->cx, &origin->parameters, OIP_BINARY_SIZE)) {
        return false;
    }
    origin->is_shared = oip_parameter_find(origin->parameters, OIP_SHARED_REGION) != NULL;
    const uint8_t *at = NULL;
    for (size_t i = 0; !at && i < proto->base.descriptor->n_fields; i++) {
        at = *field_place(&proto->base, &proto->base.descriptor->fields[i]);
    }
    r->doc->has_unknown_fields |=
        proto->base.n_unknown_fields || (proto->contents && proto->contents->base.n_unknown_fields);
    tensor t = {.name = string_view(proto->name),
                .is_named = true,
                .at = at,
                .load = load,
                .reader_data = e};
    return document_add(r->cx, r->doc, &t);
}

/* A tensor in shared memory has no entry of raw contents, or an empty one. */
static bool share_out_raw(const reading *r, const message *root, entry *entries, size_t count) {
    const field *raw = grpc_raw_field(root);
    size_t given = field_count(root, raw);
    size_t taken = 0;
    for (size_t i = 0; i < count; i++) {
        bool has_entry = given == count || (given && !entries[i].origin.is_shared);
        entries[i].raw_index = has_entry ? taken++ : SIZE_MAX;
    }
    return taken == given || reject(r->cx, TENCONV_COUNT_MISMATCH, *field_place(root, raw),
                                    "the length of %s is %zu, but that of %s is %zu: give one "
                                    "entry for each tensor%s, or none",
                                    raw->name, given, field_with_id(root, GRPC_TENSORS)->name,
                                    count, taken < count ? " that is not in shared memory" : "");
}

static bool add_tensors(const reading *r, const message *root) {
    const field *list = field_with_id(root, GRPC_TENSORS);
    size_t count = field_count(root, list);
    entry *entries = allocate(r->cx, count, sizeof *entries);
    for (size_t i = 0; i < count && !failed(r->cx); i++) {
        entries[i] = (entry){
            .root = root, .proto = (infer_tensor *)field_message(root, list, i), .index = i};
        add_tensor(r, &entries[i]);
    }
    return !failed(r->cx) && share_out_raw(r, root, entries, count);
}

bool read_grpc(const reading *r) {
    document *doc = r->doc;
    const message *root = root_read(r);
    envelope *kept = root ? envelope_start(r, root) : NULL;
    if (!kept || !oip_parameters_from_grpc(r->cx, root, &kept->parameters) ||
        !add_tensors(r, root)) {
        return false;
    }
    doc->is_set = true;
    doc->has_unknown_fields |= root->n_unknown_fields != 0;
    oip_note_extras(r, grpc_origin,
                    r->format->is_request &&
                        field_count(root, field_with_id(root, GRPC_WANTED_OUTPUTS)));
    for (uint32_t i = 0; i < GRPC_METADATA; i++) {
        span value = string_view(*(char *const *)field_items(root, field_with_id(root, i + 1)));
        if (value.size) {
            metadata_add(r->cx, doc, span_of(grpc_metadata_keys[i]), value);
        }
    }
    return !failed(r->cx);
}
