#include "format/serving/oip_write.h"

#include "base/utf8.h"
#include "format/dtypes.h"
#include "format/listed.h"
#include "format/metadata.h"
#include "format/serving/oip_raw.h"
#include "number/cast.h"

#include <math.h>

/* The first element that only the binary extension can hold, or UINT64_MAX. */
static uint64_t find_needing_binary(const tensor *t) {
    enum { BLOCK = 256 };
    for (uint64_t i = 0; t->dtype->kind == KIND_STRING && i < t->stored; i++) {
        if (!utf8_is_valid(tensor_string(t, i))) {
            return i;
        }
    }
    for (uint64_t done = 0; t->dtype->kind == KIND_FLOAT && done < t->stored; done += BLOCK) {
        double values[BLOCK];
        size_t count = (size_t)least(t->stored - done, BLOCK);
        number_widen(t->dtype->number, (const uint8_t *)t->data + done * dtype_size(t->dtype),
                     count, values);
        for (size_t i = 0; i < count; i++) {
            if (!isfinite(values[i])) {
                return done + i;
            }
        }
    }
    return UINT64_MAX;
}

static bool write_data(const writing *w, json_out *out, const tensor *t) {
    uint64_t index = find_needing_binary(t);
    if (index != UINT64_MAX) {
        return reject(
            w->cx, TENCONV_UNREPRESENTABLE, NULL,
            "element %s is not %s, which the protocol's JSON cannot hold: pass binary=true",
            tensor_position(t, index).text, t->dtype->kind == KIND_STRING ? "UTF-8" : "finite");
    }
    if (t->dtype->value == DTYPE_FLOAT16 || t->dtype->value == DTYPE_BFLOAT16) {
        add_warning(w->cx, TENCONV_NOT_PORTABLE,
                    "Triton and KServe take %s only as binary data: pass binary=true",
                    t->dtype->name);
    }
    json_out_key(out, "data");
    return list_write(out, t, (list_style){.is_flat = true});
}

static bool write_tensor(const writing *w, json_out *out, const tensor *t) {
    document_focus(w->cx, w->doc, t);
    const dtype *type = writing_dtype(w, t);
    if (!type) {
        return false;
    }
    json_out_item(out);
    json_out_open(out, '{');
    json_put_string(out, "name", tensor_name(t));
    json_put_shape(out, "shape", t->shape);
    json_put_text(out, "datatype", format_label(w->format, type));
    if (option_is_true(w->options, OPTION_BINARY)) {
        json_out_key(out, "parameters");
        json_out_open(out, '{');
        json_put_int(out, "binary_data_size", (int64_t)oip_raw_size(t));
        json_out_close(out, '}');
    } else {
        write_data(w, out, t);
    }
    json_out_close(out, '}');
    return !failed(w->cx);
}

bool write_oip(writing *w) {
    json_out out = {.plan = w->out, .is_pretty = option_is_true(w->options, OPTION_PRETTY)};
    size_t count = document_count(w->doc);
    bool is_binary = option_is_true(w->options, OPTION_BINARY);
    json_out_open(&out, '{');
    if (!w->format->is_request) { /* a request names its model in the URL */
        if (!metadata_find(w->doc, span_of("model"))) {
            add_warning(w->cx, TENCONV_NOT_PORTABLE,
                        "the protocol requires a model_name in a response: pass model=NAME");
        }
        metadata_take_member(w, &out, "model", "model_name");
        metadata_take_member(w, &out, "version", "model_version");
    }
    metadata_take_member(w, &out, "id", "id");
    json_out_key(&out, w->format->is_request ? "inputs" : "outputs");
    json_out_open(&out, '[');
    for (size_t i = 0; i < count && write_tensor(w, &out, document_tensor(w->doc, i)); i++) {
    }
    json_out_close(&out, ']');
    json_out_close(&out, '}');
    json_out_finish(&out);
    w->header_size = is_binary ? plan_size(w->out) : 0;
    for (size_t i = 0; is_binary && i < count && !failed(w->cx); i++) {
        oip_raw_plan(w->out, STEP_RAW, document_tensor(w->doc, i));
    }
    return !failed(w->cx);
}
