/* From the list of a document's tensors to the values of those that the options select. */
#include "api/read.h"
#include "base/sort.h"
#include "tensor/cast.h"
#include "values/proto.h"
#include "values/weight.h"

/* The dtype, shape and cast that apply to one tensor; NULL where none does. */
typedef struct tensor_options {
    const tensor_option *dtype, *shape, *cast;
} tensor_options;

static const tensor_option **slot_of(tensor_options *applied, option_id id) {
    return id == OPTION_DTYPE   ? &applied->dtype
           : id == OPTION_SHAPE ? &applied->shape
                                : &applied->cast;
}

static bool refuse_name(context *cx, const document *doc, span name) {
    if (document_count(doc) == 0 || !document_tensor(doc, 0)->is_named) {
        return fail(cx, TENCONV_NO_SUCH_TENSOR, NULL, "no tensor is called %s: the input holds %s",
                    quote(name).text, document_count(doc) ? "one, which has no name" : "none");
    }
    nearest search = {.word = name};
    for (size_t i = 0; i < document_count(doc) && i < 10000; i++) {
        const char *offer = string_make(cx, document_tensor(doc, i)->name);
        nearest_offer(&search, offer ? offer : "");
    }
    const char *meant = nearest_if_close(&search);
    return fail(cx, TENCONV_NO_SUCH_TENSOR, NULL, "no tensor is called %s: %s%s%s names are %s",
                quote(name).text, meant ? "did you mean " : "",
                meant ? quote(span_of(meant)).text : "", meant ? "? The" : "the",
                document_names(doc).text);
}

static size_t find_tensor(context *cx, const document *doc, const name_index *names, span name) {
    size_t found = name_index_find(names, name);
    if (found == SIZE_MAX || !document_tensor(doc, found)->is_named) {
        refuse_name(cx, doc, name);
        return SIZE_MAX;
    }
    return found;
}

static bool index_names(context *cx, const document *doc, name_index *names) {
    for (size_t i = 0; doc->is_set && i < document_count(doc); i++) {
        tensor *t = document_tensor(doc, i);
        t->name = tensor_name(t);
        t->is_named = true;
    }
    name_index keys;
    if (!name_index_build(cx, names, doc->tensors.data, document_count(doc), sizeof(tensor)) ||
        !name_index_build(cx, &keys, doc->metadata.data, metadata_count(doc), sizeof(metadatum))) {
        return false;
    }
    size_t twice = name_index_duplicate(names);
    if (twice != SIZE_MAX) {
        return fail(cx, TENCONV_DUPLICATE_FIELD, document_tensor(doc, twice)->at,
                    "two tensors are called %s: give each a name of its own",
                    quote(document_tensor(doc, twice)->name).text);
    }
    twice = name_index_duplicate(&keys);
    return twice == SIZE_MAX || fail(cx, TENCONV_DUPLICATE_FIELD, metadata_at(doc, twice)->key.data,
                                     "the metadata has the key %s twice: keep one",
                                     quote(metadata_at(doc, twice)->key).text);
}

/* One for each tensor, and one more for the values without a name. */
static tensor_options *share_out_options(tenconv_job *job, const name_index *names) {
    context *cx = &job->cx;
    const vector *given = &job->options.per_tensor;
    tensor_options *applied = allocate_zeroed(cx, names->count + 1, sizeof *applied);
    for (size_t i = 0; applied && i < VECTOR_COUNT(*given, tensor_option); i++) {
        const tensor_option *option = VECTOR_ITEMS(*given, tensor_option) + i;
        size_t index =
            option->has_name ? find_tensor(cx, &job->doc, names, option->name) : names->count;
        if (index == SIZE_MAX) {
            return NULL;
        }
        const tensor_option **slot = slot_of(&applied[index], option->id);
        if (*slot) {
            report(cx, TENCONV_BAD_OPTION, NULL, "%s is given twice for %s: keep one",
                   tenconv_option_at(option->id)->name,
                   option->has_name ? quote(option->name).text : "all tensors");
            return NULL;
        }
        *slot = option;
    }
    return applied;
}

/* The options supply only what the input lacks, so where it has its own they must agree. */
static bool check_hints(context *cx, const tensor *t, const tensor_hints *hints) {
    if (hints->dtype && dtype_of(hints->dtype) != t->dtype) {
        return fail(
            cx, TENCONV_INVALID_DTYPE, t->at,
            "the option dtype says %s, but the input says %s: to convert the values, use cast=%s",
            dtype_of(hints->dtype)->name, t->dtype->name, dtype_of(hints->dtype)->name);
    }
    if (hints->shape && !shape_matches(t->shape, *hints->shape)) {
        return fail(
            cx, TENCONV_INVALID_SHAPE, t->at,
            "the option shape says %s, but the input says %s: the option only supplies a shape "
            "that is missing",
            shape_phrase(*hints->shape).text, shape_phrase(t->shape).text);
    }
    return true;
}

bool job_passes(const tenconv_job *job, const format *to, const tensor *t) {
    return to && to->has_protos && tensor_passes(t, (storage)job->options.choice[OPTION_STORAGE]);
}

/* The dtype to cast to, which is the tensor's own if there is nothing to do; or NULL. */
static const dtype *cast_target(context *cx, const tensor *t, const tensor_option *cast,
                                bool may_skip) {
    const dtype *target = cast ? dtype_of(cast->dtype) : t->dtype;
    if (!cast || (may_skip && dtype_size(t->dtype) == 0 && dtype_size(target))) {
        return t->dtype;
    }
    if (dtype_size(t->dtype) == 0 || dtype_size(target) == 0) {
        report(cx, TENCONV_INVALID_DTYPE, NULL,
               "%s does not cast to %s: only numbers and bools cast", t->dtype->name, target->name);
        return NULL;
    }
    return target;
}

static bool load_tensor(tenconv_job *job, const format *to, tensor *t, tensor_options own,
                        const tensor_options *shared) {
    context *cx = &job->cx;
    bool may_skip_cast = job->doc.is_set && !own.cast;
    own.dtype = own.dtype ? own.dtype : shared->dtype;
    own.shape = own.shape ? own.shape : shared->shape;
    tensor_hints hints = {own.dtype ? own.dtype->dtype : 0, own.shape ? &own.shape->shape : NULL,
                          !option_is_switched(&job->options, OPTION_CHECK)};
    if (!t->load(cx, t, &hints) || !hints.check) {
        return !failed(cx);
    }
    const dtype *target =
        check_hints(cx, t, &hints)
            ? cast_target(cx, t, own.cast ? own.cast : shared->cast, may_skip_cast)
            : NULL;
    if (!target) {
        return false;
    }
    t->is_changed = target != t->dtype;
    bool passes = job_passes(job, to, t);
    uint64_t count = to && !passes ? t->count : t->stored;
    if (!charge_tensor(cx, t->is_changed ? saturating_mul(count, dtype_size(target))
                                         : tensor_weight(t, count))) {
        return false;
    }
    if (t->stored < t->count && !passes) {
        warn(cx, TENCONV_IMPLIED_VALUES,
             "the shape %s holds %" PRIu64 " value%s, but the input lists %" PRIu64 ": %s",
             shape_phrase(t->shape).text, t->count, plural(t->count), t->stored,
             dtype_holds_messages(t->dtype) ? "the rest are empty messages"
             : t->stored                    ? "the last one repeats"
                                            : "all are zero or empty");
    }
    return !t->is_changed || tensor_cast(cx, t, target);
}

static bool check_single(context *cx, const document *doc, const format *to) {
    if (!to || to->info.many || document_count(doc) == 1) {
        return true;
    }
    if (document_count(doc) == 0) {
        return fail(cx, TENCONV_NO_SUCH_TENSOR, NULL, "%s holds one tensor, but the input has none",
                    to->info.name);
    }
    return fail(cx, TENCONV_AMBIGUOUS_TENSOR, NULL,
                "%s holds one tensor, but the input has %zu: choose with tensor=NAME among %s",
                to->info.name, document_count(doc), document_names(doc).text);
}

bool job_load_tensors(tenconv_job *job, const format *to) {
    context *cx = &job->cx;
    document *doc = &job->doc;
    name_index names;
    const tensor_options *own =
        index_names(cx, doc, &names) ? share_out_options(job, &names) : NULL;
    if (!own) {
        return false;
    }
    const tensor_options *shared = &own[names.count];
    if (job->reading.only) {
        size_t index = find_tensor(cx, doc, &names, *job->reading.only);
        if (index == SIZE_MAX) {
            return false;
        }
        *document_tensor(doc, 0) = *document_tensor(doc, index);
        doc->tensors.size = sizeof(tensor);
        doc->is_set = false;
        own += index;
    }
    bool going = check_single(cx, doc, to);
    for (size_t i = 0; going && i < document_count(doc); i++) {
        document_focus(cx, doc, document_tensor(doc, i));
        going = load_tensor(job, to, document_tensor(doc, i), own[i], shared);
    }
    cx->subject = NULL;
    if (going && job->options.is_given[OPTION_NAME] && (!doc->is_set || (to && !to->info.many))) {
        document_tensor(doc, 0)->name = job->options.text[OPTION_NAME];
        document_tensor(doc, 0)->is_named = true;
    }
    return going && !failed(cx);
}
