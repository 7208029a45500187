#include "operation/select.h"

#include "base/sort.h"

static const tensor_option **slot_of(tensor_options *applied, option_id id) {
    return id == OPTION_DTYPE   ? &applied->dtype
           : id == OPTION_SHAPE ? &applied->shape
                                : &applied->cast;
}

static bool refuse_name(context *cx, const document *doc, span name) {
    if (document_count(doc) == 0 || !document_tensor(doc, 0)->is_named) {
        return reject(cx, TENCONV_NO_SUCH_TENSOR, NULL,
                      "no tensor is called %s: the input holds %s", quote(name).text,
                      document_count(doc) ? "one, which has no name" : "none");
    }
    nearest search = {.word = name};
    for (size_t i = 0; i < document_count(doc) && i < 10000; i++) {
        const char *offer = string_make(cx, document_tensor(doc, i)->name);
        nearest_offer(&search, offer ? offer : "");
    }
    const char *meant = nearest_if_close(&search);
    return reject(cx, TENCONV_NO_SUCH_TENSOR, NULL, "no tensor is called %s: %s%s%s names are %s",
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
        return reject(cx, TENCONV_DUPLICATE_FIELD, document_tensor(doc, twice)->at,
                      "two tensors are called %s: give each a name of its own",
                      quote(document_tensor(doc, twice)->name).text);
    }
    twice = name_index_duplicate(&keys);
    return twice == SIZE_MAX ||
           reject(cx, TENCONV_DUPLICATE_FIELD, metadata_at(doc, twice)->key.data,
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

static bool check_single(context *cx, const document *doc, const format *to) {
    if (!to || to->info.many || document_count(doc) == 1) {
        return true;
    }
    if (document_count(doc) == 0) {
        return reject(cx, TENCONV_NO_SUCH_TENSOR, NULL,
                      "%s holds one tensor, but the input has none", to->info.name);
    }
    return reject(cx, TENCONV_AMBIGUOUS_TENSOR, NULL,
                  "%s holds one tensor, but the input has %zu: choose with tensor=NAME among %s",
                  to->info.name, document_count(doc), document_names(doc).text);
}

bool job_select(tenconv_job *job, const format *to, selection *chosen) {
    context *cx = &job->cx;
    document *doc = &job->doc;
    name_index names;
    chosen->own = index_names(cx, doc, &names) ? share_out_options(job, &names) : NULL;
    if (!chosen->own) {
        return false;
    }
    chosen->shared = &chosen->own[names.count];
    if (job->reading.only) {
        size_t index = find_tensor(cx, doc, &names, *job->reading.only);
        if (index == SIZE_MAX) {
            return false;
        }
        *document_tensor(doc, 0) = *document_tensor(doc, index);
        doc->tensors.size = sizeof(tensor);
        doc->is_set = false;
        chosen->own += index;
    }
    return check_single(cx, doc, to);
}
