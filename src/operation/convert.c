#include "operation/read.h"
#include "values/proto.h"

static const format *choose_target(const tenconv_job *job) {
    const format *from = job->reading.format;
    bool is_from_json = from == format_of(FORMAT_JSON) || from == format_of(FORMAT_PROTOJSON);
    return job->options.to  ? job->options.to
           : job->preferred ? job->preferred
                            : format_of(is_from_json ? FORMAT_PB : FORMAT_JSON);
}

/* check=false finds no values, so nothing may need them. */
static bool allows_unchecked(tenconv_job *job, const format *to) {
    const options *chosen = &job->options;
    const format *from = job->reading.format;
    if (!option_is_switched(chosen, OPTION_CHECK)) {
        return true;
    }
    if (!from->has_protos || !to->has_protos) {
        return reject(
            &job->cx, TENCONV_BAD_OPTION, NULL,
            "check=false only passes a TensorProto among its own syntaxes, and %s is not one: "
            "%sleave check out",
            (from->has_protos ? to : from)->info.name,
            from->has_protos ? "use to=protojson, or " : "");
    }
    if (chosen->per_tensor.size || chosen->choice[OPTION_STORAGE] != STORAGE_KEEP) {
        return reject(
            &job->cx, TENCONV_BAD_OPTION, NULL,
            "dtype, shape, cast and storage need the values, which check=false does not read");
    }
    return true;
}

static bool set_metadata(tenconv_job *job) {
    static const struct {
        option_id option;
        const char *key;
    } keys[] = {{OPTION_MODEL, "model"},
                {OPTION_MODEL_VERSION, "version"},
                {OPTION_SIGNATURE, "signature"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!job->options.is_given[keys[i].option]) {
            continue;
        }
        if (!metadata_find(&job->doc, keys[i].key) &&
            !metadata_add(&job->cx, &job->doc, span_of(keys[i].key), span_of(""))) {
            return false;
        }
        metadatum *entry = metadata_find(&job->doc, keys[i].key);
        entry->value = job->options.text[keys[i].option];
        entry->is_option = true;
    }
    return true;
}

static void warn_of_tensor(context *cx, const tensor *t) {
    span dim_name = t->proto ? proto_dim_name(t->proto) : (span){0};
    if (t->proto) {
        proto_warn_unknown(cx, t->proto);
    }
    if (dim_name.size) {
        add_warning(cx, TENCONV_DROPPED_DETAILS,
                    "the names of dimensions, such as %s, are left out", quote(dim_name).text);
    }
    if (t->is_ref) {
        add_warning(cx, TENCONV_DROPPED_DETAILS, "a _ref dtype is written as its base type");
    }
}

/* Warns of all that the writer had no place for. */
static void warn_of_losses(tenconv_job *job, const format *to) {
    context *cx = &job->cx;
    const document *doc = &job->doc;
    for (size_t i = 0; i < document_count(doc); i++) {
        document_focus(cx, doc, document_tensor(doc, i));
        if (!job_passes(job, to, document_tensor(doc, i))) {
            warn_of_tensor(cx, document_tensor(doc, i));
        }
    }
    cx->subject = NULL;
    for (size_t i = 0; i < metadata_count(doc); i++) {
        const metadatum *entry = metadata_at(doc, i);
        if (!entry->is_written && !entry->is_option) {
            add_warning(cx, TENCONV_DROPPED_DETAILS, "the output has no place for the metadata %s",
                        quote(entry->key).text);
        }
    }
    if (doc->envelope && doc->has_output_filter) {
        add_warning(cx, TENCONV_DROPPED_DETAILS,
                    "the output has no place for the request's output_filter");
    }
    if (doc->envelope && doc->has_unknown_fields) {
        add_warning(
            cx, TENCONV_UNKNOWN_FIELDS,
            "the message around the tensors has fields that tenconv does not know, so they are "
            "left out");
    }
}

static bool write_document(tenconv_job *job, const format *to) {
    const options *chosen = &job->options;
    writing w = {.cx = &job->cx,
                 .format = to,
                 .doc = &job->doc,
                 .out = &job->plan,
                 .storage = (storage)chosen->choice[OPTION_STORAGE],
                 .int64 = (int64_style)chosen->choice[OPTION_INT64],
                 .is_flat = option_is_switched(chosen, OPTION_LAYOUT),
                 .is_pretty = option_is_switched(chosen, OPTION_PRETTY),
                 .is_binary = option_is_switched(chosen, OPTION_BINARY)};
    if (!to->write(&w) || failed(w.cx)) {
        return false;
    }
    if (plan_size(w.out) == 0 && to != format_of(FORMAT_RAW)) {
        return reject(
            w.cx, TENCONV_UNREPRESENTABLE, NULL,
            "the input holds nothing, and as %s that is no bytes at all, which no reader could "
            "tell from a failure: write a JSON format",
            to->info.name);
    }
    job->answer.to = &to->info;
    job->answer.header_size = w.header_size;
    job->answer.binary = to->info.binary || w.header_size;
    job->answer.media_type = w.header_size ? "application/octet-stream" : to->info.media_type;
    return true;
}

tenconv_code tenconv_convert(tenconv_job *job, const void *input, size_t size) {
    if (job_begin(job, input, size) && job_find_format(job)) {
        const format *to = choose_target(job);
        if (allows_unchecked(job, to) && job_read(job, to) && set_metadata(job) &&
            write_document(job, to)) {
            warn_of_losses(job, to);
        }
    }
    return job_end(job);
}
