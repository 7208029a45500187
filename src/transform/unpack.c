/* unpack: each element of a string tensor is a document of one tensor. */
#include "format/format.h"
#include "tensor/hints.h"
#include "transform/transform.h"
#include "values/proto.h"
#include "values/stack.h"

/* An element is only listed and loaded. No transform applies to it, so unpacking does not nest. */
typedef struct unpacking {
    const transforming *how;
    const tensor *strings;
    options options; /* the job's, without those that choose a part of its input */
} unpacking;

static bool check_single(context *cx, const document *doc) {
    size_t count = document_count(doc);
    return count == 1 ||
           reject(cx, count ? TENCONV_AMBIGUOUS_TENSOR : TENCONV_NO_SUCH_TENSOR, NULL,
                  "unpack needs one tensor in each element, but this holds %zu", count);
}

static bool load_document(context *cx, const unpacking *u, span bytes, tensor *part) {
    const format *kind = u->how->value->format;
    if (bytes.size == 0 && !kind->may_be_empty) {
        return reject(cx, TENCONV_MALFORMED, NULL, "an empty string is no %s", kind->info.name);
    }
    tenconv_input input = {.data = bytes.data, .size = bytes.size};
    const source *inner = source_of_input(cx, &input);
    inner = format_is_text(kind) ? source_as_text(cx, inner) : inner;
    if (!inner) {
        return false;
    }
    document doc = {0};
    reading r = {.cx = cx,
                 .format = kind,
                 .options = &u->options,
                 .source = inner,
                 .input = inner->bytes,
                 .doc = &doc};
    if (!kind->list(&r) || !check_single(cx, &doc)) {
        return false;
    }
    *part = *document_tensor(&doc, 0);
    return part->load(cx, part, &u->how->hints) && tensor_check_hints(cx, part, &u->how->hints);
}

static bool read_element(context *cx, const void *from, uint64_t index, tensor *part, span *bytes) {
    const unpacking *u = from;
    const source *outer = cx->source;
    *bytes = tensor_string(u->strings, index);
    bool is_read = load_document(cx, u, *bytes, part) && !failed(cx);
    source_focus(cx, outer);
    if (!is_read) {
        cx->error.source = outer;
        cx->error.unread_end = NULL;
        fault_add(cx, ". This is in element %s, read as %s",
                  tensor_position(u->strings, index).text, u->how->value->format->info.name);
    }
    return is_read;
}

/* With no element to read, only the options can say what one would be. */
static bool unpack_none(const transforming *how, tensor *t) {
    const tensor_hints *hints = &how->hints;
    if (!hints->dtype) {
        return reject(how->cx, TENCONV_INVALID_DTYPE, NULL,
                      "there is no element to unpack, so none tells the dtype: pass the option "
                      "dtype");
    }
    shape inner = hints->shape ? *hints->shape : (shape){0};
    int64_t dims[MAX_RANK];
    for (size_t i = 0; i < inner.rank; i++) {
        dims[i] = inner.dims[i] < 0 ? 0 : inner.dims[i];
    }
    tensor_set_dtype(t, hints->dtype);
    return tensor_set_stacked_shape(how->cx, t, t->shape, (shape){dims, inner.rank});
}

static bool changes(const transforming *how, const tensor *t) {
    return t->dtype->kind == KIND_STRING || !how->is_blanket;
}

static bool apply(const transforming *how, tensor *t) {
    context *cx = how->cx;
    if (t->dtype->kind != KIND_STRING) {
        return reject(cx, TENCONV_INVALID_DTYPE, NULL,
                      "unpack reads the elements of a string tensor, but this is %s: leave it out, "
                      "or name another tensor as unpack=NAME:%s",
                      t->dtype->name, how->value->format->info.name);
    }
    if (how->value->format->in_folder) {
        return reject(cx, TENCONV_BAD_OPTION, NULL,
                      "unpack cannot be %s, which is a folder or an archive: name a format of one "
                      "tensor, such as pb, npy or raw",
                      how->value->format->info.name);
    }
    if (t->proto) {
        proto_warn_unknown(cx, t->proto);
        proto_warn_dim_names(cx, t->proto);
    }
    t->proto = NULL;
    t->proto_storage = STORAGE_KEEP;
    if (t->count == 0) {
        return unpack_none(how, t);
    }
    unpacking u = {how, t, *how->options};
    u.options.plain[OPTION_TENSOR] = u.options.plain[OPTION_RECORD] = NULL;
    /* Readers measure progress by their own input, which would start it again at each element. */
    float start = cx->stage_start;
    float end = cx->stage_end;
    cx->stage_start = cx->stage_end = atomic_load_explicit(&cx->progress, memory_order_relaxed);
    bool is_stacked = tensor_stack(cx, &(stacking){t, read_element, &u}, t);
    cx->stage_start = start;
    cx->stage_end = end;
    return is_stacked;
}

const transform transform_unpack = {OPTION_UNPACK, changes, apply};
