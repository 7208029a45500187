#include "read/match.h"

#include "base/remedy.h"
#include "read/pattern.h"
#include "tensor/ragged.h"

static bool refuse_all(const opened *o, const options *chosen) {
    few_names patterns = {0};
    for (size_t i = 0; i < options_count(chosen); i++) {
        if (options_at(chosen, i)->id == OPTION_MATCH) {
            few_add(&patterns, options_at(chosen, i)->text);
        }
    }
    const document *doc = &o->doc;
    bool has_names = document_count(doc) && document_tensor(doc, 0)->is_named;
    report(o->cx, TENCONV_NO_SUCH_TENSOR, NULL, "no tensor's whole name fits %s: %s%s",
           few_phrase(&patterns).text, has_names ? "the names are " : "the input holds ",
           has_names             ? document_names(doc).text
           : document_count(doc) ? "one, which has no name"
                                 : "none");
    remedy_drop(o->cx, "match");
    return false;
}

/* So that exclude=*s does not take the column "age" for the last letter of its lengths. */
static bool is_excluded_as_lengths(matcher *m, const options *chosen, span name) {
    for (size_t i = 0; i < options_count(chosen); i++) {
        const option_value *value = options_at(chosen, i);
        if (value->id == OPTION_EXCLUDE && strstr((const char *)value->text.data, ROW_LENGTHS) &&
            pattern_fits(m, value->text, name)) {
            return true;
        }
    }
    return false;
}

/* For each tensor, whether the option fits it or the other half of its column. */
static bool *find_fitting(const opened *o, const options *chosen, option_id id) {
    size_t count = document_count(&o->doc);
    bool *fits = allocate_zeroed(o->cx, count, sizeof *fits);
    matcher m = {.cx = o->cx};
    for (size_t i = 0; fits && i < count && !failed(o->cx); i++) {
        const tensor *t = document_tensor(&o->doc, i);
        const ragged_column *column = o->chosen[i].column;
        bool does_fit = id == OPTION_EXCLUDE && opened_is_lengths(o, i)
                            ? is_excluded_as_lengths(&m, chosen, t->name)
                            : t->is_named && option_fits(&m, chosen, id, t->name);
        if (does_fit) {
            fits[column ? column->values : i] = fits[column ? column->lengths : i] = true;
        }
    }
    return failed(o->cx) ? NULL : fits;
}

void opened_keep_where(opened *o, const bool *fits, bool wanted) {
    size_t kept = 0;
    for (size_t i = 0; i < document_count(&o->doc); i++) {
        if (fits[i] != wanted) {
            continue;
        }
        ragged_column *column = o->chosen[i].column;
        if (column) {
            *(opened_is_lengths(o, i) ? &column->lengths : &column->values) = kept;
        }
        o->chosen[kept] = o->chosen[i];
        *document_edit(&o->doc, kept++) = *document_tensor(&o->doc, i);
    }
    o->doc.tensors.size = kept * sizeof(tensor);
    o->doc.is_set |= kept == 0;
}

bool opened_match(opened *o, const options *chosen) {
    const bool *fits =
        patterns_check_cost(o->cx, chosen, &o->doc) ? find_fitting(o, chosen, OPTION_MATCH) : NULL;
    if (fits && !o->doc.place && !memchr(fits, true, document_count(&o->doc))) {
        return refuse_all(o, chosen);
    }
    if (fits) {
        opened_keep_where(o, fits, true);
    }
    return fits != NULL;
}

bool opened_exclude(opened *o) {
    const bool *fits = find_fitting(o, o->options, OPTION_EXCLUDE);
    if (fits) {
        opened_keep_where(o, fits, false);
    }
    return fits != NULL;
}
