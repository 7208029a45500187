#include "operation/write_losses.h"

#include "base/remedy.h"
#include "format/metadata.h"
#include "read/load.h"
#include "values/proto.h"

#define ONLY_SIGNATURES                                                                            \
    "has only a model's signatures: see them with inspect, make a request for it with " ADVISED(   \
        "sample=1") ", "                                                                           \
                    "or hold one to it with fit"

static bool is_only_signatures(const opened *o) {
    const option_value *const *given = o->options->plain;
    return document_count(&o->doc) == 0 && o->doc.signatures.size && !given[OPTION_SAMPLE] &&
           !given[OPTION_EXCLUDE];
}

void advise_on_signatures(const opened *o) {
    if (is_only_signatures(o)) {
        fault_add(o->cx, ". It " ONLY_SIGNATURES);
        remedy_set(o->cx, "sample", "1");
    }
}

static void warn_of_tensor(context *cx, const tensor *t) {
    if (t->proto) {
        proto_warn_unknown(cx, t->proto);
        proto_warn_dim_names(cx, t->proto);
    }
    if (t->is_ref) {
        add_warning(cx, TENCONV_DROPPED_DETAILS, "a _ref dtype is written as its base type");
    }
}

void warn_of_losses_in_tensors(const opened *o, const writing *w) {
    context *cx = w->cx;
    const document *doc = w->doc;
    for (size_t i = 0; i < document_count(doc) && !failed(cx); i++) {
        TENSOR_SCOPE(cx, doc, document_tensor(doc, i));
        if (!opened_passes(o, w->format, document_tensor(doc, i))) {
            warn_of_tensor(cx, document_tensor(doc, i));
        }
    }
}

void warn_of_losses_beside_tensors(const opened *o, const writing *w) {
    context *cx = w->cx;
    const document *doc = w->doc;
    for (size_t i = 0; i < metadata_count(doc) && !failed(cx); i++) {
        const metadatum *entry = metadata_at(doc, i);
        if (!metadata_is_kept(w, entry) && !entry->is_option) {
            add_warning(cx, TENCONV_DROPPED_DETAILS, "the output has no place for the metadata %s",
                        quote(entry->key).text);
        }
    }
    if (is_only_signatures(o)) {
        add_warning(cx, TENCONV_DROPPED_DETAILS, "the input " ONLY_SIGNATURES);
        remedy_set(cx, "sample", "1");
    }
    if (!w->keeps_envelope && doc->envelope_extra) {
        add_warning(cx, TENCONV_DROPPED_DETAILS, "the output has no place for %s",
                    doc->envelope_extra);
    }
    if (!w->keeps_envelope && doc->has_unknown_fields) {
        add_warning(
            cx, TENCONV_UNKNOWN_FIELDS,
            "the message around the tensors has fields that tenconv does not know, so they are "
            "left out");
    }
}
