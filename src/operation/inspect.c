/* inspect: a report of a document's tensors. */
#include "base/remedy.h"
#include "format/metadata.h"
#include "operation/fit.h"
#include "operation/inspect_batches.h"
#include "operation/inspect_portions.h"
#include "operation/inspect_tensor.h"
#include "operation/operation.h"
#include "operation/problems.h"
#include "operation/signatures.h"
#include "read/list.h"

static void write_tensors(workspace *work, json_out *out) {
    context *cx = &work->cx;
    const opened *o = &work->read;
    size_t count = document_count(&o->doc);
    inspection in = {o, .out = out, &work->summaries, work->fit ? work : NULL};
    const findings *batched = inspect_in_batches(work, inspect_aim(&in));
    float start = cx->job->stage_end;
    float share = (1 - start) / (float)greatest(count, 1);
    float loading = format_is_text(o->reading.format) ? 0.5F : 0;
    visit loads = visit_start(scratch_new(cx));
    in.loads = &loads;
    for (size_t i = 0; i < count && !failed(cx); i++) {
        progress_stage(cx, start + share * ((float)i + loading));
        in.progress_end = start + share * (float)(i + 1);
        inspect_tensor(&in, i, batched ? &batched[i] : NULL);
    }
}

static void write_report(workspace *work) {
    context *cx = &work->cx;
    const document *doc = &work->read.doc;
    json_out out = {.plan = &work->plan,
                    .is_pretty = option_is_true(&work->options, OPTION_PRETTY)};
    json_out_open(&out, '{');
    json_put_text(&out, "format", work->answer.from->name);
    if (doc->record_count == RECORDS_UNCOUNTED) {
        json_put_text(&out, "records", NULL);
    } else if (work->read.reading.format->has_records) {
        json_put_int(&out, "records", (int64_t)doc->record_count);
    }
    json_out_key(&out, "metadata");
    metadata_write_object(&out, doc);
    signatures_write(&out, doc);
    json_out_key(&out, "tensors");
    json_out_open(&out, '[');
    if (!(doc->portions && inspect_in_portions(work, &out)) && opened_list_whole(&work->read)) {
        write_tensors(work, &out);
    }
    if (failed(cx) || !fit_check(work)) {
        return;
    }
    json_out_close(&out, ']');
    warnings_write(&out, work); /* last, since writing a head may add one */
    json_out_close(&out, '}');
    json_out_finish(&out);
}

static bool check_options(workspace *work) {
    if (option_format(&work->options, OPTION_TO)) {
        report(&work->cx, TENCONV_BAD_OPTION, NULL,
               "inspect writes no tensor, so it takes no \"to\"");
        remedy_drop(&work->cx, "to");
        return false;
    }
    if (!option_is_true(&work->options, OPTION_CHECK)) {
        refuse_unchecked(&work->cx, "inspect");
        fault_add(&work->cx, ", or convert to protojson with it");
    }
    return !failed(&work->cx);
}

static bool inspect(workspace *work) {
    if (check_options(work) && workspace_detect(work) && workspace_list(work)) {
        write_report(work);
    }
    return !failed(&work->cx);
}

const operation operation_inspect = {
    .info = {"inspect", "Show a document's tensors and their statistics.", ROLES("file"),
             .optional_roles = FIT_ROLES},
    .takes = FOR_READING | FOR_MODELS | FOR_INSPECTING,
    .run = inspect,
};
