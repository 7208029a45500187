/* raw and raw.base64: the elements as tensor_content lays them out, and nothing else. */
#include "base/remedy.h"
#include "format/dtypes.h"
#include "format/letters.h"

static bool take_dtype(context *cx, tensor *t, const tensor_hints *hints) {
    if (!hinted_dtype(hints)) {
        report(cx, TENCONV_INVALID_DTYPE, NULL,
               "raw bytes do not say what they are: pass the option dtype, such "
               "as " ADVISED_OWN("dtype=float32"));
        remedy_set_own(cx, "dtype", "float32");
        return false;
    }
    tensor_set_dtype(t, hinted_dtype(hints));
    return dtype_size(t->dtype) ||
           reject(cx, TENCONV_INVALID_DTYPE, NULL,
                  "raw holds only dtypes of a fixed size, and %s is not one", t->dtype->name);
}

static bool take_values(context *cx, tensor *t, const tensor_hints *hints, span bytes) {
    shape form = hints->shape ? *hints->shape : shape_of_vector();
    return shape_resolve(cx, &form, NULL, bytes.size / dtype_size(t->dtype)) &&
           tensor_set_shape(cx, t, form, NULL) && tensor_take_bytes(cx, t, bytes, "the input");
}

static bool check_not_letters(context *cx, const tensor *t, span bytes) {
    bool is_hex = dtype_size(t->dtype) > 1 && looks_like_hex(cx, bytes);
    bool is_base64 = dtype_size(t->dtype) > 1 && looks_like_base64(cx, bytes);
    if (!is_hex && !is_base64) {
        return true;
    }
    const char *spelling = is_hex ? "hex" : "base64";
    report(cx, TENCONV_INVALID_VALUE, NULL,
           "the input looks like text in %s, not like bytes of %s: "
           "pass " ADVISED("decode=%s") ", or " ADVISED("decode=none") " if its letters are the "
                                                                       "values",
           spelling, t->dtype->name, spelling);
    remedy_set(cx, "decode", spelling);
    /* Zeros are all "A" in base64. */
    if (is_hex && is_base64 && !memchr(bytes.data, '0', bytes.size)) {
        remedy_set(cx, "decode", "base64");
    }
    remedy_set(cx, "decode", "none");
    return false;
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const source *link = t->reader_data;
    bool is_decoded = link->step != NULL;
    return take_dtype(cx, t, hints) && (is_decoded || check_not_letters(cx, t, link->bytes)) &&
           take_values(cx, t, hints, link->bytes);
}

static const source *decode_base64(const reading *r) {
    FOCUS_SCOPE(r->cx);
    return trim_spaces(r->input).size ? source_unwrap(r->cx, r->source, &step_base64)
                                      : source_of_file(r->cx, (source){.bytes = span_of("")});
}

static bool read_raw(const reading *r) {
    const source *link = r->format->syntax == SYNTAX_BASE64 ? decode_base64(r) : r->source;
    return link && document_add(r->cx, r->doc, &(tensor){.load = load, .reader_data = link});
}

static bool write_raw(writing *w) {
    const tensor *t = document_tensor(w->doc, 0);
    if (dtype_size(t->dtype) == 0) {
        return writing_refuse_dtype(w, t, true);
    }
    w->out->in_base64 = w->format->syntax == SYNTAX_BASE64;
    number_run numbers = tensor_numbers(t);
    plan_run(w->out, STEP_RAW, &numbers);
    return true;
}

const format format_raw = {
    .info = {.name = "raw",
             .media_type = MEDIA_BYTES,
             .extensions = {".bin", ".raw"},
             .summary = "Little-endian elements only",
             .binary = true,
             READ_AND_WRITTEN},
    .list = read_raw,
    .write = write_raw,
    .streams = true,
    .may_be_empty = true,
    .takes_any_bytes = true,
    .is_bare_values = true,
    KNOWN_FILES({"*.bin", .role = FILE_OF_ANY_MODEL}),
};

const format format_raw_base64 = {
    .info = {.name = "raw.base64",
             .media_type = MEDIA_TEXT,
             .summary = "raw in base64",
             READ_AND_WRITTEN},
    .syntax = SYNTAX_BASE64,
    .list = read_raw,
    .write = write_raw,
    .streams = true,
    .may_be_empty = true,
};
