/* checkpoint: TensorFlow's variables, as an index and the shards of data beside it. */
#include "format/weights/checkpoint.h"

#include "base/utf8.h"
#include "format/evidence.h"
#include "format/weights/labels.h"
#include "format/weights/slices.h"

#define SUFFIX ".index"

enum { FIELD_DTYPE = 1 };

typedef struct variable {
    label_finder label; /* first, so that it leads to the rest */
    bundle *all;
    const leveldb_row *row;
} variable;

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const variable *listed = t->reader_data;
    const bundle_entry *entry = bundle_describe(cx, listed->row, t);
    t->lacks_values = hints->wanted == LOAD_SHAPE;
    if (!entry || t->lacks_values) {
        return entry != NULL;
    }
    return entry->n_slices ? slices_join(cx, listed->all, listed->row->key, entry, t)
                           : bundle_take(cx, listed->all, entry, t);
}

static span find_label(const label_finder *self) {
    const variable *listed = (const variable *)self;
    return bundle_label(listed->all, listed->row);
}

static bool is_variant(span entry) {
    uint64_t type = 0;
    for (wire_field f; wire_next(&entry, &f) == WIRE_OK;) {
        type = f.id == FIELD_DTYPE && f.type == WIRE_VARINT ? f.value : type;
    }
    return type == DTYPE_VARIANT;
}

bool checkpoint_list(context *cx, const source *index, document *doc) {
    SOURCE_SCOPE(cx, index);
    doc->is_set = true;
    bundle *all = bundle_open(cx, index);
    variable *variables = all ? allocate(cx, all->entries.count, sizeof *variables) : NULL;
    few_names variants = {0};
    for (size_t i = 1; variables && i < all->entries.count && !failed(cx); i++) {
        const leveldb_row *row = &all->entries.rows[i];
        if (row->key.data[0] == 0) { /* a slice */
            continue;
        }
        if (!utf8_is_valid(row->key)) {
            return reject(cx, TENCONV_MALFORMED, row->at, "the name %s is not UTF-8: rename it",
                          quote(row->key).text);
        }
        variables[i] = (variable){{find_label, bundle_label_role(row->key)}, all, row};
        tensor listed = {row->key, true, row->at, .load = load, .reader_data = &variables[i]};
        listed.label = &variables[i].label;
        if (is_variant(row->value)) {
            few_add(&variants, row->key);
            document_add_unread(cx, doc, row->key,
                                "it is a variant, such as a saved iterator, which is not read");
        } else {
            document_add(cx, doc, &listed);
        }
    }
    if (variants.count) {
        add_warning(cx, TENCONV_DROPPED_DETAILS,
                    "variants, such as saved iterators, are left out: %s",
                    few_phrase(&variants).text);
    }
    return !failed(cx);
}

static bool read_checkpoint(const reading *r) {
    return checkpoint_list(r->cx, r->source, r->doc);
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return leveldb_claim(seen->bytes);
}

/* It shares no bytes with the key before it, its own key is empty, and its value is not. */
static bool is_first_row(span bytes) {
    return bytes.size >= 3 && bytes.data[0] == 0 && bytes.data[1] == 0 && bytes.data[2] != 0;
}

/* A checkpoint's index is known only by its end, but always has the same first row. Snappy puts the
 * block's size and the tag of a literal before that, and the length of a long one in 1 to 4 bytes.
 */
static bool may_start(span head) {
    span rest = head;
    uint64_t size = 0;
    bool has_literal =
        wire_read_varint(&rest, &size) == WIRE_OK && rest.size && (rest.data[0] & 3) == 0;
    unsigned length = has_literal ? rest.data[0] >> 2 : 0;
    return is_first_row(head) ||
           (has_literal && is_first_row(span_after(rest, length < 60 ? 1 : length - 58)));
}

/* Other programs' files end in .index too, so it takes a shard as well. */
static bool in_folder(const folder *all, const folder_file **main) {
    *main = folder_find_ending(all, SUFFIX);
    for (size_t i = 0; *main && i < folder_count(all); i++) {
        span prefix = {(*main)->path.size - strlen(SUFFIX), (*main)->path.data};
        span path = folder_at(all, i)->path;
        if (path.size > prefix.size && span_equal((span){prefix.size, path.data}, prefix) &&
            span_starts(span_between(path.data + prefix.size, span_end(path)), ".data-")) {
            return true;
        }
    }
    return false;
}

const format format_checkpoint = {
    .info = {.name = "checkpoint",
             .media_type = MEDIA_BYTES,
             .summary = "A TensorFlow checkpoint's variables",
             .many = true,
             .binary = true,
             READ_ONLY},
    .probe = probe,
    .may_start = may_start,
    .in_folder = in_folder,
    .list = read_checkpoint,
};
