#include "format/serving/oip_origin.h"

#include "base/remedy.h"
#include "format/serving/oip_dtypes.h"
#include "format/serving/oip_parameters.h"

bool oip_passes(const format *from, const format *to) {
    return to && from->dtypes == &oip_labels && to->dtypes == &oip_labels &&
           from->is_request == to->is_request;
}

bool oip_check_shared(context *cx, const tensor *t, const oip_origin *origin,
                      const tensor_hints *hints) {
    if (oip_passes(origin->format, hints->passes_to)) {
        return true;
    }
    report(cx, TENCONV_UNREPRESENTABLE, t->at,
           "the values are not here but in the shared memory region %s, so the tensor can only "
           "pass unchanged to another Open Inference %s",
           quote(oip_parameter_string(origin->parameters, OIP_SHARED_REGION)).text,
           origin->format->is_request ? "request" : "response");
    if (cx->job->focus.subject) {
        fault_add(cx, ": to take the others, leave it out with " MENTIONED("exclude=NAME"));
        remedy_set_for(cx, "exclude", *cx->job->focus.subject, "");
    }
    return false;
}

bool oip_refuse_shared_values(context *cx, const uint8_t *at, const char *where) {
    return reject(cx, TENCONV_DUPLICATE_FIELD, at,
                  "both %s and " OIP_SHARED_REGION " give the values: keep one", where);
}

void oip_warn_of_open_dim(context *cx, shape given) {
    for (size_t i = 0; i < given.rank; i++) {
        if (given.dims[i] == -1) {
            add_warning(cx, TENCONV_NONSTANDARD_SYNTAX,
                        "the shape %s has a -1, which servers refuse", shape_phrase(given).text);
        }
    }
}

/* It names the first parameter, and counts the others. */
void oip_note_extras(const reading *r, const oip_origin *(*find)(const tensor *t),
                     bool has_outputs) {
    vector first = ((const envelope *)r->doc->envelope)->parameters;
    size_t count = oip_parameter_count(first);
    for (size_t i = 0; i < document_count(r->doc); i++) {
        vector own = find(document_tensor(r->doc, i))->parameters;
        first = count ? first : own;
        count += oip_parameter_count(own);
    }
    phrase extras = {{0}};
    if (has_outputs) {
        phrase_add(&extras, "the request's outputs%s", count ? ", nor for " : "");
    }
    if (count) {
        phrase_add(&extras, "the parameter %s",
                   quote(VECTOR_ITEMS(first, oip_parameter)->key).text);
    }
    if (count > 1) {
        phrase_add(&extras, " and %zu more", count - 1);
    }
    if (*extras.text) {
        r->doc->envelope_extra = (const char *)text_copy(r->cx, span_of(extras.text)).data;
    }
}
