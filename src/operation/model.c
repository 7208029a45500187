#include "operation/model.h"

#include "operation/signatures.h"
#include "read/list.h"

/* The warnings so far, while those of a model go into an empty list that is thrown away. */
typedef struct warnings_aside {
    tenconv_problem warnings[WARNING_KINDS];
    struct losses *losses[WARNING_KINDS];
    size_t count;
} warnings_aside;

static void put_aside(context *cx, warnings_aside *aside) {
    memcpy(aside->warnings, cx->warnings, sizeof cx->warnings);
    memcpy(aside->losses, cx->losses, sizeof cx->losses);
    aside->count = cx->warning_count;
    cx->warning_count = 0;
}

static void put_back(context *cx, const warnings_aside *aside) {
    memcpy(cx->warnings, aside->warnings, sizeof cx->warnings);
    memcpy(cx->losses, aside->losses, sizeof cx->losses);
    cx->warning_count = aside->count;
}

static bool list_signatures(opened *o) {
    return opened_list_all(o) &&
           (o->doc.signatures.size ||
            reject(o->cx, TENCONV_SIGNATURE_MISMATCH, NULL,
                   "this is %s, with no signatures: give a SavedModel that was saved with some, an "
                   "ONNX model, or a server's answer to a request for metadata",
                   o->reading.format->info.name));
}

bool model_list(opened *o) {
    warnings_aside aside;
    put_aside(o->cx, &aside);
    bool is_listed = list_signatures(o);
    put_back(o->cx, &aside);
    return is_listed;
}

static void blame_model(context *cx) {
    if (!cx->error.is_final) {
        fault reported = cx->error;
        cx->error.detail[0] = 0;
        cx->error.subject_bytes = 0;
        cx->error.is_in_model = true;
        fault_add(cx, "in the model for fit: %s", reported.detail);
    }
}

const document *model_open(task *work) {
    /* The option tells a reader that no weights are wanted. */
    static const option_value no_weights = {.id = OPTION_SAMPLE};
    static const options for_models = {.plain[OPTION_SAMPLE] = &no_weights};
    context *cx = &work->cx;
    const source *request = cx->source;
    opened *model = allocate(cx, 1, sizeof *model);
    if (!model) {
        return NULL;
    }
    *model = (opened){.cx = cx, .options = &for_models};
    warnings_aside aside;
    put_aside(cx, &aside);
    bool is_open = task_open(work, "fit", model) && list_signatures(model);
    put_back(cx, &aside);
    source_focus(cx, request);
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
