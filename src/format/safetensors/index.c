/* safetensors-index: JSON whose weight_map names the file that has each tensor. That is a
 * safetensors file, or one of PyTorch's. */
#include "format/evidence.h"
#include "format/torch/torch.h"
#include "format/weights/data_file.h"
#include "source/zip.h"
#include "json/members.h"
#include "json/value.h"

#define MAP_KEY "weight_map"

extern const format format_safetensors;

typedef struct shard {
    const source *file;
    document doc;
    name_index names;
} shard;

/* What all the tensors of one index share. */
typedef struct shard_set {
    const reading *r;
    name_index names;  /* of the placements, by their tensors */
    bool has_metadata; /* some shard that was opened had such */
} shard_set;

typedef struct placement {
    span path; /* first, for name_index */
    span name;
    const uint8_t *at, *path_at;
    shard_set *set;
    struct placement *owner; /* the one of all with this path that keeps the shard */
    const shard *opened;
} placement;

/* The set keeps the entries that every shard has alike, of those that have any. */
static bool share_metadata(context *cx, shard_set *set, const document *own) {
    document *doc = set->r->doc;
    name_index keys;
    if (metadata_count(own) == 0 ||
        !name_index_build(cx, &keys, own->metadata.data, metadata_count(own), sizeof(metadatum))) {
        return !failed(cx);
    }
    if (!set->has_metadata &&
        !vector_add(cx, &doc->metadata, own->metadata.data, own->metadata.size)) {
        return false;
    }
    set->has_metadata = true;
    size_t kept = 0;
    size_t before = metadata_count(doc);
    for (size_t i = 0; i < before; i++) {
        metadatum entry = *metadata_at(doc, i);
        size_t same = name_index_find_only(&keys, entry.key);
        if (same != SIZE_MAX && span_equal(metadata_at(own, same)->value, entry.value)) {
            VECTOR_ITEMS(doc->metadata, metadatum)[kept++] = entry;
        }
    }
    doc->metadata.size = kept * sizeof(metadatum);
    if ((kept < before || kept < metadata_count(own)) &&
        is_new_loss(cx, TENCONV_DROPPED_DETAILS, set)) {
        add_warning(cx, TENCONV_DROPPED_DETAILS,
                    "the shards differ in their __metadata__, so only what they agree on is kept");
    }
    return true;
}

static bool reads_all(const reading *r) {
    return r->request->wanted == LIST_ALL;
}

/* A tensor that the index does not name is not in the set, which matters if all of that is read. */
static bool note_unlisted(context *cx, const placement *first, const document *own) {
    const reading *r = first->set->r;
    if (!reads_all(r)) {
        return true;
    }
    for (size_t i = 0; i < document_count(own) && !failed(cx); i++) {
        span name = document_tensor(own, i)->name;
        if (name_index_find(&first->set->names, name) == SIZE_MAX) {
            add_warning(cx, TENCONV_DROPPED_DETAILS,
                        "%s also holds %s, which the index does not name, so it is left out",
                        quote(first->path).text, quote(name).text);
            document_add_unread(cx, r->doc, name,
                                "a shard holds it, but the index does not name it");
        }
    }
    return !failed(cx) && vector_add(cx, &r->doc->unread, own->unread.data, own->unread.size);
}

static const shard *read_shard(const placement *first) {
    const reading *index = first->set->r;
    context *cx = index->cx; /* later tensors use the shard too */
    FOCUS_SCOPE(cx);
    shard *found = allocate_zeroed(cx, 1, sizeof *found);
    if (!found || !data_file_open(cx, &found->file, index->source, first->path, first->path_at) ||
        !data_file_check_fetched(cx, found->file)) {
        return NULL;
    }
    span bytes = found->file->bytes;
    const format *kind =
        is_zip(bytes) || is_torch_file(bytes) ? &format_torch : &format_safetensors;
    const reading r = {cx, kind, index->request, found->file, bytes, .doc = &found->doc};
    if (!kind->list(&r) || !document_settle_names(cx, &found->doc) ||
        !name_index_build(cx, &found->names, found->doc.tensors.data, document_count(&found->doc),
                          sizeof(tensor))) {
        return NULL;
    }
    size_t twice = name_index_duplicate(&found->names);
    if (twice != SIZE_MAX) {
        const tensor *t = document_tensor(&found->doc, twice);
        report(cx, TENCONV_DUPLICATE_FIELD, t->at, "two tensors of %s are called %s: keep one",
               quote(first->path).text, quote(t->name).text);
        return NULL;
    }
    cx->job->focus.subject = NULL; /* what follows is about the whole shard */
    bool is_noted =
        share_metadata(cx, first->set, &found->doc) && note_unlisted(cx, first, &found->doc);

    return is_noted ? found : NULL;
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const placement *listed = t->reader_data;
    placement *owner = listed->owner;
    if (!owner->opened) {
        owner->opened = read_shard(listed);
    }
    if (!owner->opened) {
        return false;
    }
    size_t index = name_index_find(&owner->opened->names, listed->name);
    if (index == SIZE_MAX) {
        return reject(cx, TENCONV_MALFORMED, listed->at,
                      "the index puts it in %s, which has no tensor of that name: take the index "
                      "and its shards from one model",
                      quote(listed->path).text);
    }
    const tensor *stored = document_tensor(&owner->opened->doc, index);
    SOURCE_SCOPE(cx, stored->origin);
    t->reader_data = stored->reader_data;
    bool is_loaded = stored->load(cx, t, hints);
    t->reader_data = listed;
    return is_loaded;
}

static bool open_object(json *j, json_level *level, const char *expected) {
    return json_peek(j) == '{' ? json_open(j, level) : json_unexpected(j, expected);
}

static bool read_map(const reading *r, json *j, vector *placements) {
    json_level level;
    json_token key;
    bool going = open_object(j, &level, "an object from tensors' names to files");
    while (going && may_go_on(r->cx) && json_next_key(j, &level, &key)) {
        json_peek(j);
        placement next = {.name = key.text, .at = key.at, .path_at = j->at};
        going =
            json_read_string(j, &next.path) && vector_add(r->cx, placements, &next, sizeof next);
        if (!going) {
            fault_in_key(r->cx, key.text);
        }
    }
    if (failed(r->cx)) {
        fault_in_key(r->cx, span_of(MAP_KEY));
    }
    return !failed(r->cx);
}

/* The other keys tell of the files, as total_size does, and not of the tensors. */
static bool read_placements(const reading *r, vector *placements) {
    json j = json_start(r->cx, r->input);
    json_level level;
    json_token key;
    bool has_map = false;
    bool going = open_object(&j, &level, "an object with a " MAP_KEY);
    while (going && json_next_key(&j, &level, &key)) {
        bool is_map = same_key(key.text, MAP_KEY);
        going = !is_map   ? json_skip(&j)
                : has_map ? json_refuse_duplicate(r->cx, &key)
                          : read_map(r, &j, placements);
        has_map = has_map || is_map;
    }
    return !failed(r->cx) && json_finish(&j) &&
           (has_map || reject(r->cx, TENCONV_MALFORMED, r->input.data,
                              "the index lacks \"" MAP_KEY "\", which names each tensor's file"));
}

/* The set's metadata is wanted before its tensors are loaded. A shard that fails here fails again
 * if one of its tensors is. */
static bool open_shards(const reading *r, placement *all, size_t count) {
    for (size_t i = 0; i < count && !failed(r->cx); i++) {
        if (all[i].owner == &all[i]) {
            all[i].opened = read_shard(&all[i]);
            forgive(r->cx);
        }
    }

    return !failed(r->cx);
}

static bool read_index(const reading *r) {
    vector found = {0};
    name_index paths;
    r->doc->is_set = true;
    if (!read_placements(r, &found) ||
        !name_index_build(r->cx, &paths, found.data, VECTOR_COUNT(found, placement),
                          sizeof(placement))) {
        return false;
    }
    placement *all = VECTOR_ITEMS(found, placement);
    shard_set *set = allocate_zeroed(r->cx, 1, sizeof *set);
    span *names = allocate(r->cx, paths.count, sizeof *names);
    for (size_t i = 0; i < paths.count && !failed(r->cx); i++) {
        names[i] = all[i].name;
        all[i].set = set;
        all[i].owner = &all[name_index_find(&paths, all[i].path)];
        document_add(r->cx, r->doc,
                     &(tensor){all[i].name, true, all[i].at, .load = load, .reader_data = &all[i]});
    }
    if (failed(r->cx)) {
        return false;
    }
    set->r = r;
    return name_index_build(r->cx, &set->names, names, paths.count, sizeof *names) &&
           (!reads_all(r) || open_shards(r, all, paths.count));
}

static claim probe(const format *self, evidence *seen) {
    const uint8_t *value = evidence_key(seen, self, MAP_KEY).value;
    json j = evidence_json(seen, value);
    return sure_if(value && json_peek(&j) == '{');
}

static bool in_folder(const folder *all, const folder_file **main) {
    *main = folder_find_ending(all, ".safetensors.index.json");
    return *main != NULL;
}

const format format_safetensors_index = {
    .info = {.name = "safetensors-index",
             .media_type = MEDIA_JSON,
             .summary = "safetensors or PyTorch files in shards, by their index",
             .many = true,
             READ_ONLY},
    .syntax = SYNTAX_JSON,
    .probe = probe,
    .in_folder = in_folder,
    .list = read_index,
    KNOWN_FILES({"*.safetensors.index.json", .role = FILE_INDEX},
                {"pytorch_model.bin.index.json", .role = FILE_OLDER_INDEX},
                {"*pytorch_model.bin.index.json", .role = FILE_OLDER_INDEX},
                {"*.bin.index.json", .role = FILE_OLDER_INDEX},
                {"*.pt.index.json", .role = FILE_OLDER_INDEX},
                {"*.pth.index.json", .role = FILE_OLDER_INDEX}),
};
