#include "operation/write.h"

#include "base/remedy.h"
#include "format/metadata.h"
#include "operation/fit.h"
#include "operation/write_batches.h"
#include "operation/write_losses.h"
#include "operation/write_portions.h"
#include "read/list.h"
#include "read/load.h"
#include "read/ragged.h"
#include "read/select.h"

const format *workspace_target(const workspace *work) {
    const format *from = work->read.reading.format;
    const format *to = option_format(&work->options, OPTION_TO);
    return to ? to : work->preferred ? work->preferred : format_default_target(from);
}

static bool check_single(const opened *o, const format *to) {
    context *cx = o->cx;
    const document *doc = &o->doc;
    if (to->info.many || document_count(doc) == 1) {
        return true;
    }
    if (document_count(doc) == 0) {
        report(cx, TENCONV_NO_SUCH_TENSOR, NULL, "%s holds one tensor, but the input has none",
               to->info.name);
        advise_on_signatures(o);
        return false;
    }
    const ragged_column *column = document_count(doc) == 2 ? o->chosen->column : NULL;
    const dtype *type = column ? ragged_find_dtype(o, column) : NULL;
    report(cx, TENCONV_AMBIGUOUS_TENSOR, NULL,
           "%s holds one tensor, but the input has %zu: choose "
           "with " MENTIONED("tensor=NAME") " among %s",
           to->info.name, document_count(doc), document_listed_names(doc).text);
    remedy_choose_tensor(cx, doc);
    if (type) {
        fault_add(cx, ". They are one ragged column, which " MENTIONED(
                          "pad=NAME:VALUE") " makes a matrix");
        remedy_set_for(cx, "pad", document_tensor(doc, column->values)->name,
                       type->kind == KIND_STRING ? "" : "0");
    }
    return false;
}

static const struct {
    option_id option;
    const char *key;
} METADATA_OPTIONS[] = {
    {OPTION_MODEL, "model"}, {OPTION_MODEL_VERSION, "version"}, {OPTION_SIGNATURE, "signature"}};

static bool set_metadata(opened *o) {
    for (size_t i = 0; i < COUNT_OF(METADATA_OPTIONS); i++) {
        const span *value = option_text(o->options, METADATA_OPTIONS[i].option);
        if (value && !metadata_set(o->cx, &o->doc, span_of(METADATA_OPTIONS[i].key), *value)) {
            return false;
        }
    }
    return true;
}

static const char *find_unplaced_option(const opened *o, const writing *w) {
    for (size_t i = 0; i < COUNT_OF(METADATA_OPTIONS); i++) {
        const metadatum *entry = metadata_find(w->doc, span_of(METADATA_OPTIONS[i].key));
        if (entry && option_text(o->options, METADATA_OPTIONS[i].option) &&
            !metadata_is_kept(w, entry)) {
            return tenconv_option_at(METADATA_OPTIONS[i].option)->name;
        }
    }
    return NULL;
}

/* After the tensors are loaded, since a shard that is opened for one may add metadata. */
static bool start_taking_metadata(writing *w) {
    w->keeps_metadatum = allocate_zeroed(w->cx, metadata_count(w->doc), sizeof(bool));
    return w->keeps_metadatum != NULL;
}

static bool write_document(writing *w) {
    if (!w->format->write(w) || failed(w->cx)) {
        return false;
    }
    if (plan_size(w->out) || w->format->may_be_empty || w->request.part == WRITE_OPENING) {
        return true;
    }
    const char *instead = w->format->has_protos && !w->format->info.many ? "protojson" : "json";
    report(w->cx, TENCONV_UNREPRESENTABLE, NULL,
           "the input holds nothing, and as %s that is no bytes at all, which no reader could "
           "tell from a failure: write a JSON format, such as " ADVISED("to=%s"),
           w->format->info.name, instead);
    remedy_set(w->cx, "to", instead);
    return false;
}

static bool check_fit(workspace *work, const document *doc) {
    for (size_t i = 0; i < document_count(doc); i++) {
        fit_note(work, i, document_tensor(doc, i));
    }
    return fit_check(work);
}

static bool write_whole(workspace *work, writing *w) {
    opened *o = &work->read;
    if (!opened_list_whole(o)) {
        return false;
    }
    if (!check_single(o, w->format)) {
        return opened_explain(o);
    }
    bool is_loaded = check_in_batches(work, w) ||
                     (!failed(o->cx) && opened_load_all(o, (purpose){.to = w->format}));
    if (!is_loaded || !check_fit(work, w->doc) || !start_taking_metadata(w) || !write_document(w)) {
        return false;
    }
    warn_of_losses_in_tensors(o, w);
    return true;
}

bool workspace_write(workspace *work, const format *to) {
    opened *o = &work->read;
    writing w = {.cx = o->cx,
                 .format = to,
                 .request = write_request_of(o->options),
                 .doc = &o->doc,
                 .out = &work->plan};
    bool is_written = set_metadata(o) && o->doc.portions && start_taking_metadata(&w) &&
                      write_in_portions(work, &w);
    if (!is_written && !write_whole(work, &w)) {
        return false;
    }
    work->answer.to = &to->info;
    work->answer.header_size = w.header_size;
    work->answer.binary = to->info.binary || w.header_size;
    work->answer.media_type = w.header_size ? MEDIA_BYTES : to->info.media_type;
    work->answer.unplaced_option = find_unplaced_option(o, &w);
    warn_of_losses_beside_tensors(o, &w);
    return !failed(o->cx);
}
