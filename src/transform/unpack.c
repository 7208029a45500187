/* unpack: each element of a string tensor is a document of one tensor. */
#include "base/remedy.h"
#include "format/format.h"
#include "format/letters.h"
#include "tensor/deferred.h"
#include "tensor/hints.h"
#include "transform/transform.h"
#include "values/proto.h"
#include "values/stack.h"

/* An element is only listed and loaded. No transform applies to it, so unpacking does not nest. */
typedef struct unpacking {
    const transforming *how;
    const tensor *strings;
    read_request request; /* the job's, but for all of an element */
} unpacking;

static bool check_single(context *cx, const document *doc) {
    size_t count = document_count(doc);
    return count == 1 ||
           reject(cx, count ? TENCONV_AMBIGUOUS_TENSOR : TENCONV_NO_SUCH_TENSOR, NULL,
                  "unpack needs one tensor in each element, but this holds %zu", count);
}

static bool load_document(context *cx, const unpacking *u, span bytes, tensor *part) {
    FOCUS_SCOPE(cx);
    const format *kind = u->how->value->format;
    if (bytes.size == 0 && !kind->may_be_empty) {
        return reject(cx, TENCONV_MALFORMED, NULL, "an empty string is no %s", kind->info.name);
    }
    tenconv_input input = {.data = bytes.data, .size = bytes.size};
    const source *inner = source_of_input(cx, &input);
    if (inner && format_is_text(kind)) {
        inner = source_as_text(cx, inner);
    } else if (inner && kind->is_bare_values) { /* check_not_letters has seen all the elements */
        inner = source_unwrap(cx, inner, &step_verbatim);
    }
    if (!inner) {
        return false;
    }
    document doc = {0};
    reading r = {.cx = cx,
                 .format = kind,
                 .request = &u->request,
                 .source = inner,
                 .input = inner->bytes,
                 .doc = &doc};
    if (!kind->list(&r) || !check_single(cx, &doc)) {
        return false;
    }
    *part = *document_tensor(&doc, 0);
    return part->load(cx, part, &u->how->hints) && tensor_check_hints(cx, part, &u->how->hints) &&
           tensor_hold(cx, part);
}

static bool read_element(context *cx, const void *from, uint64_t index, tensor *part, span *bytes) {
    const unpacking *u = from;

    *bytes = tensor_string(u->strings, index);
    bool is_read = load_document(cx, u, *bytes, part) && !failed(cx);

    if (!is_read) {
        cx->job->error.source = cx->job->focus.source;
        cx->job->error.unread_end = NULL;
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
                      "there is no element to unpack, so none tells the dtype: "
                      "pass " MENTIONED("dtype=DTYPE"));
    }
    shape inner = hints->shape ? *hints->shape : (shape){0};
    int64_t dims[MAX_RANK];
    for (size_t i = 0; i < inner.rank; i++) {
        dims[i] = inner.dims[i] < 0 ? 0 : inner.dims[i];
    }
    tensor_set_dtype(t, hints->dtype);
    return tensor_set_stacked_shape(how->cx, t, t->shape, (shape){dims, inner.rank});
}

/* Whether decode=none holds for the tensor's file, or for the archive that it lies in. */
static bool is_verbatim(const transforming *how, const tensor *t) {
    const source *link = t->origin;
    while (link && link->step != &step_verbatim) {
        link = link->outer ? link->outer : link->folder ? link->folder->whole : NULL;
    }
    return link || how->request->takes_letters;
}

static bool check_not_letters(const transforming *how, const tensor *t) {
    context *cx = how->cx;
    int32_t type = hinted_dtype(&how->hints);
    bool are_letters = how->value->format->is_bare_values && type &&
                       dtype_size(dtype_of(type)) > 1 && t->stored && !is_verbatim(how, t);
    bool are_hex = true;
    bool has_zero = false; /* with no such digit, it is rather base64, whose zeros are "A" */
    for (uint64_t i = 0; are_letters && i < t->stored && may_go_on_at(cx, i); i++) {
        span element = tensor_string(t, i);
        bool is_hex = looks_like_hex(cx, element);
        are_letters = is_hex || looks_like_base64(cx, element);
        are_hex &= is_hex;
        has_zero |= is_hex && memchr(element.data, '0', element.size);
    }
    if (!are_letters) {
        return true;
    }
    are_hex &= has_zero;
    report(cx, TENCONV_INVALID_VALUE, NULL,
           "the elements look like text in %s, not like bytes of %s: ", are_hex ? "hex" : "base64",
           dtype_of(type)->name);
    if (are_hex) {
        fault_add(cx, "decode them first");
    } else {
        fault_add(cx, "use " ADVISED_OWN("unpack=raw.base64"));
        remedy_set_own(cx, "unpack", "raw.base64");
    }
    fault_add(cx, ", or pass " ADVISED("decode=none") " if their letters are the values");
    remedy_set(cx, "decode", "none");
    return false;
}

static bool changes(const transforming *how, const tensor *t) {
    return t->dtype->kind == KIND_STRING || !how->is_blanket;
}

static bool apply(const transforming *how, tensor *t) {
    context *cx = how->cx;
    if (t->dtype->kind != KIND_STRING) {
        report(cx, TENCONV_INVALID_DTYPE, NULL,
               "unpack reads the elements of a string tensor, but this is %s: leave it out, or "
               "name another tensor as " MENTIONED("unpack=NAME:%s"),
               t->dtype->name, how->value->format->info.name);
        remedy_drop_given(cx, how->value->given);
        return false;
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
    t->is_borrowed = false;
    t->proto = NULL;
    t->proto_storage = STORAGE_KEEP;
    if (t->count == 0) {
        return unpack_none(how, t);
    }
    if (!check_not_letters(how, t)) {
        return false;
    }
    unpacking u = {how, t, *how->request};
    u.request.wanted = LIST_ALL;
    u.request.picks_record = false;
    u.request.most_listed = 0;
    /* Readers measure progress by their own input, which would start it again at each element. */
    STILL_PROGRESS_SCOPE(cx);
    return tensor_stack(cx, &(stacking){t, read_element, &u}, t);
}

const transform transform_unpack = {OPTION_UNPACK, changes, apply};
