#include "operation/model.h"

#include "base/attempt.h"
#include "operation/signatures.h"
#include "read/list.h"

static bool list_signatures(opened *o) {
    return opened_list_all(o) &&
           (o->doc.signatures.size ||
            reject(o->cx, TENCONV_SIGNATURE_MISMATCH, NULL,
                   "this is %s, with no signatures: give a SavedModel that was saved with some, an "
                   "ONNX or TFLite model, or a server's answer to a request for metadata",
                   o->reading.format->info.name));
}

bool model_list(opened *o) {
    attempt before;
    attempt_start(o->cx, &before);
    bool is_listed = list_signatures(o);
    attempt_keep(&before);
    return is_listed;
}

static void blame_model(context *cx) {
    if (!cx->job->error.is_final) {
        fault reported = cx->job->error;
        cx->job->error.detail[0] = 0;
        cx->job->error.subject_bytes = 0;
        cx->job->error.is_in_model = true;
        fault_add(cx, "in the model for fit: %s", reported.detail);
    }
}

const document *model_open(workspace *work) {
    static const options none;
    context *cx = &work->cx;

    opened *model = allocate(cx, 1, sizeof *model);
    if (!model) {
        return NULL;
    }
    *model = opened_start(cx, &none);
    model->request.wanted = LIST_SIGNATURES;
    attempt before;
    attempt_start(cx, &before);
    bool is_open = workspace_open(work, "fit", model) && list_signatures(model);
    attempt_keep(&before);
    if (!is_open) {
        blame_model(cx);
    }
    return is_open ? &model->doc : NULL;
}

/* To a server an empty name is none. */
static const span *metadata_text(const document *doc, const char *key) {
    const metadatum *entry = metadata_find(doc, span_of(key));
    return entry && entry->value.size ? &entry->value : NULL;
}

static bool supply(opened *request, const char *key, const span *value) {
    return !value || metadata_text(&request->doc, key) ||
           metadata_set(request->cx, &request->doc, span_of(key), *value);
}

const signature *model_choose(opened *request, const document *model) {
    const span *option = option_text(request->options, OPTION_SIGNATURE);
    if (option && !metadata_set(request->cx, &request->doc, span_of("signature"), *option)) {
        return NULL;
    }
    const signature *chosen =
        signatures_choose(request->cx, model, metadata_text(&request->doc, "signature"));
    return chosen && supply(request, "model", metadata_text(model, "model")) &&
                   supply(request, "signature", chosen->is_named ? &chosen->name : NULL)
               ? chosen
               : NULL;
}
