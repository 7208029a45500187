#include "operation/problems.h"

#include "option/remedies.h"

static void put_options(json_out *out, const char *key, const char *const *texts) {
    json_out_key(out, key);
    json_out_open(out, '[');
    for (; *texts; texts++) {
        json_out_item(out);
        json_out_string(out, span_of(*texts));
    }
    json_out_close(out, ']');
}

void remedies_write(json_out *out, const tenconv_remedy *remedies, size_t count) {
    json_out_key(out, "remedies");
    json_out_open(out, '[');
    for (size_t i = 0; i < count; i++) {
        json_out_item(out);
        json_out_open(out, '{');
        put_options(out, "drop", remedies[i].drop);
        put_options(out, "add", remedies[i].add);
        json_out_close(out, '}');
    }
    json_out_close(out, ']');
}

void warnings_write(json_out *out, workspace *work) {
    context *cx = &work->cx;
    warnings_take_advice(cx, &work->options);
    json_out_key(out, "warnings");
    json_out_open(out, '[');
    for (size_t i = 0; i < cx->job->warning_count; i++) {
        const tenconv_problem *warning = &cx->job->warnings[i];
        json_out_item(out);
        json_out_open(out, '{');
        json_put_text(out, "code", tenconv_code_at(warning->code)->name);
        json_put_text(out, "detail", warning->detail);
        if (warning->tensor) {
            json_put_string(out, "tensor",
                            (span){warning->tensor_size, (const uint8_t *)warning->tensor});
        }
        remedies_write(out, warning->remedies, warning->remedy_count);
        json_out_close(out, '}');
    }
    json_out_close(out, ']');
}
