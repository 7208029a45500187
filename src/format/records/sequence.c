#include "format/records/sequence.h"

#include "base/attempt.h"
#include "format/name_set.h"
#include "format/outline.h"
#include "format/records/feature.h"
#include "tensor/ragged.h"

enum { CONTEXT = 1, FEATURE_LISTS = 2, MAP_ENTRY = 1, ENTRY_KEY = 1, ENTRY_VALUE = 2, STEP = 1 };

typedef struct feature_list {
    span name;
    vector steps; /* of features */
    feature_kind kind;
    uint64_t count; /* of all values */
    bool is_ragged;
} feature_list;

typedef struct sequence {
    context *cx;
    name_set names;
    vector lists;
    bool has_unknown;
} sequence;

/* Takes the next field of that number, which is its last, off a message. False at its end, and on
 * failure. */
static bool next_field(sequence *s, span *rest, uint32_t id, const char *what, span *found) {
    wire_field f = {0};
    wire_status status = WIRE_OK;
    while (!failed(s->cx) && (status = walk_next(rest, &f)) == WIRE_OK) {
        if (f.id == id) {
            *found = f.bytes;
            return walk_expect(s->cx, &f, WIRE_BYTES, what);
        }
        s->has_unknown |= f.id > id;
    }
    if (!failed(s->cx)) {
        walk_check_end(s->cx, status, &f, what);
    }
    return false;
}

static bool add_step(sequence *s, feature_list *list, span value) {
    size_t number = VECTOR_COUNT(list->steps, feature);
    feature each = {.name = list->name};
    if (!feature_scan(s->cx, value, &each, &s->has_unknown)) {
        return reject(s->cx, TENCONV_MALFORMED, value.data,
                      "step %zu of the feature list %s is not a Feature", number,
                      quote(list->name).text);
    }
    if (each.kind && list->kind && each.kind != list->kind) {
        return reject(s->cx, TENCONV_INVALID_VALUE, value.data,
                      "step %zu of the feature list %s has %s, but an earlier one has %s: write "
                      "one kind in all",
                      number, quote(list->name).text, feature_kind_name(each.kind),
                      feature_kind_name(list->kind));
    }
    list->kind = list->kind ? list->kind : each.kind;
    list->is_ragged |= number && each.count != VECTOR_ITEMS(list->steps, feature)->count;
    list->count += each.count;
    return vector_add(s->cx, &list->steps, &each, sizeof each);
}

/* As in any map, the last entry of a name counts. */
static bool add_entry(sequence *s, span entry) {
    if (!wire_last_bytes(entry, ENTRY_VALUE).data) {
        s->has_unknown = true;
        return true;
    }
    span name = wire_last_bytes(entry, ENTRY_KEY);
    feature_list list = {.name = name.data ? name : (span){0, entry.data}};
    for (span steps, each; next_field(s, &entry, ENTRY_VALUE, "a feature list's entry", &steps);) {
        while (next_field(s, &steps, STEP, "a FeatureList", &each)) {
            add_step(s, &list, each);
        }
    }
    size_t number = failed(s->cx) ? SIZE_MAX : name_set_enter(s->cx, &s->names, list.name);
    if (number < VECTOR_COUNT(s->lists, feature_list)) {
        VECTOR_ITEMS(s->lists, feature_list)[number] = list;
        return true;
    }
    return number != SIZE_MAX && vector_add(s->cx, &s->lists, &list, sizeof list);
}

/* Its own reader takes the context, but cannot tell its unknown fields from the feature lists. */
static bool check_context(sequence *s, span example) {
    vector features = {0};
    wire_field f;
    for (span rest = example; walk_next(&rest, &f) == WIRE_OK; example = rest) {
        span whole = span_between(example.data, rest.data);
        if (f.id == CONTEXT && !features_scan(s->cx, whole, &features, &s->has_unknown)) {
            return features_refuse(s->cx, whole);
        }
    }
    return true;
}

static bool scan(sequence *s, span example) {
    check_context(s, example);
    for (span entries, entry;
         next_field(s, &example, FEATURE_LISTS, "a SequenceExample", &entries);) {
        while (next_field(s, &entries, MAP_ENTRY, "FeatureLists", &entry)) {
            add_entry(s, entry);
        }
    }
    return !failed(s->cx);
}

bool is_sequence_example(context *cx, span bytes) {
    sequence s = {.cx = cx};
    attempt before;
    attempt_start(cx, &before);
    bool fits = scan(&s, bytes);
    attempt_drop(&before);
    return fits && s.lists.size && !s.has_unknown;
}

static bool set_shape(context *cx, tensor *t, uint64_t rows, uint64_t width) {
    return tensor_set_dims(cx, t, (int64_t[]){(int64_t)rows, (int64_t)width}, width == 1 ? 1 : 2,
                           NULL);
}

static bool load_values(context *cx, tensor *t, const tensor_hints *hints) {
    const feature_list *list = t->reader_data;
    size_t steps = VECTOR_COUNT(list->steps, feature);
    size_t size = feature_item_bytes(list->kind);
    t->dtype = feature_dtype(list->kind);
    t->lacks_values = hints->wanted == LOAD_SHAPE;
    bool is_flat = list->is_ragged || steps == 0;
    if (!set_shape(cx, t, is_flat ? list->count : steps, is_flat ? 1 : list->count / steps) ||
        t->lacks_values) {
        return !failed(cx);
    }
    uint8_t *out =
        has_tensor_room(cx, list->count * least(size, 8)) ? allocate(cx, list->count, size) : NULL;
    t->data = out;
    t->stored = t->count;
    const feature *each = VECTOR_ITEMS(list->steps, feature);
    for (size_t i = 0; !failed(cx) && i < steps && feature_copy_values(cx, &each[i], out); i++) {
        out += (size_t)each[i].count * size;
    }
    return !failed(cx);
}

static bool load_lengths(context *cx, tensor *t, const tensor_hints *hints) {
    (void)hints;
    const feature_list *list = t->reader_data;
    size_t steps = VECTOR_COUNT(list->steps, feature);
    uint64_t *lengths = allocate(cx, steps, sizeof *lengths);
    for (size_t i = 0; lengths && i < steps; i++) {
        lengths[i] = VECTOR_ITEMS(list->steps, feature)[i].count;
    }
    t->dtype = dtype_of(DTYPE_INT64);
    t->data = lengths;
    t->stored = steps;
    return lengths && set_shape(cx, t, steps, 1);
}

/* A list whose name is taken gets another, and its lengths are called after that. */
static bool name_lengths(context *cx, document *doc, size_t first) {
    document_settle_names(cx, doc);
    for (size_t i = first; i < document_count(doc) && !failed(cx); i++) {
        if (document_tensor(doc, i)->is_row_lengths) {
            document_edit(doc, i)->name =
                name_join(cx, document_tensor(doc, i - 1)->name, span_of(ROW_LENGTHS));
        }
    }
    return !failed(cx);
}

bool sequence_add_lists(const reading *r, span example) {
    context *cx = r->cx;
    sequence s = {.cx = cx};
    size_t first = document_count(r->doc);
    size_t *order = scan(&s, example) ? name_set_order(cx, &s.names) : NULL;
    for (size_t i = 0; order && i < VECTOR_COUNT(s.lists, feature_list) && !failed(cx); i++) {
        const feature_list *list = VECTOR_ITEMS(s.lists, feature_list) + order[i];
        tensor t = {list->name,          true,
                    list->name.data,     .load = load_values,
                    .reader_data = list, .name_yields = true};
        if (document_add(cx, r->doc, &t) && list->is_ragged) {
            t.name = name_join(cx, list->name, span_of(ROW_LENGTHS));
            t.load = load_lengths;
            t.is_row_lengths = true;
            document_add(cx, r->doc, &t);
        }
    }
    if (s.has_unknown) {
        add_warning(cx, TENCONV_UNKNOWN_FIELDS,
                    "there are fields that a tf.train.Example lacks, and they are left out");
    }
    return !failed(cx) && name_lengths(cx, r->doc, first);
}
