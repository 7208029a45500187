#include "format/weights/bundle.h"

#include "format/outline.h"
#include "format/records/framing.h"
#include "format/weights/data_file.h"
#include "number/crc32c.h"
#include "protobuf/syntaxes.h"
#include "values/tensor_dialect.h"

#include <stdio.h>

#define INDEX_SUFFIX ".index"

enum { CRC_BYTES = 4, NUM_SHARDS = 1 };

static const dialect checkpoint_dialect = {.partial_package = "tensorflow.checkpoint",
                                           .imports = {&tensor_dialect}};

static void *parse(context *cx, const leveldb_row *row, const schema *type) {
    message *m = message_new(cx, type);
    return m && message_read_wire(cx, &checkpoint_dialect, row->value, m, 0) ? m : NULL;
}

static bool read_header(context *cx, bundle *all) {
    const leveldb_row *row = leveldb_find(&all->entries, span_of(""));
    if (!row) {
        return reject(cx, TENCONV_MALFORMED, NULL,
                      "this LevelDB table has no empty key, so it is no checkpoint's index");
    }
    if (wire_last_bytes(row->value, NUM_SHARDS).data) {
        return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                      "this is a checkpoint in the single file of TensorFlow before 0.12: open it "
                      "with tf.train.load_checkpoint, and save its tensors as npz");
    }
    const Tensorflow__Checkpoint__Header *header =
        parse(cx, row, &tensorflow__checkpoint__header__descriptor);
    if (!header) {
        return false;
    }
    if (header->endianness) {
        return reject(cx, TENCONV_UNREPRESENTABLE, row->at,
                      "the checkpoint is big-endian: load it with TensorFlow on a little-endian "
                      "machine, and save it again");
    }
    all->shard_count = header->num_shards;
    return (all->shard_count >= 0 && all->shard_count <= FOLDER_MOST_FILES) ||
           reject(cx, TENCONV_MALFORMED, row->at,
                  "the checkpoint claims %" PRId32 " shards, but there may be 0 to %d",
                  all->shard_count, FOLDER_MOST_FILES);
}

bundle *bundle_open(context *cx, const source *index) {
    bundle *all = allocate_zeroed(cx, 1, sizeof *all);
    if (!all || !data_file_check_fetched(cx, index) ||
        !leveldb_read(cx, index->bytes, &all->entries) || !read_header(cx, all)) {
        return NULL;
    }
    all->index = index;
    all->shards = allocate_zeroed(cx, (uint64_t)all->shard_count, sizeof(const source *));
    all->last_join = allocate_zeroed(cx, all->entries.count, sizeof *all->last_join);
    return failed(cx) ? NULL : all;
}

const bundle_entry *bundle_describe(context *cx, const leveldb_row *row, tensor *t) {
    const bundle_entry *entry = parse(cx, row, &tensorflow__checkpoint__entry__descriptor);
    size_t rank = entry && entry->shape ? entry->shape->n_dim : 0;
    int64_t *dims = entry ? allocate(cx, rank, sizeof *dims) : NULL;
    if (!dims) {
        return NULL;
    }
    for (size_t i = 0; i < rank; i++) {
        dims[i] = entry->shape->dim[i]->size;
    }
    t->at = row->at;
    t->dtype = dtype_of(entry->dtype);
    if (!t->dtype || dtype_holds_messages(t->dtype)) {
        report(cx, TENCONV_UNREPRESENTABLE, row->at,
               "its dtype has the number %" PRId32 ", which is none of numbers or strings: take "
               "another tensor with " MENTIONED("tensor=NAME"),
               entry->dtype);
        return NULL;
    }
    return tensor_set_shape(cx, t, (shape){dims, rank}, row->at) ? entry : NULL;
}

static const source *open_shard(context *cx, bundle *all, int32_t id) {
    enum { MOST_SUFFIX_BYTES = 40 };
    span prefix = path_leaf(all->index->path);
    bool is_named = path_ends(prefix, INDEX_SUFFIX);
    prefix.size -= is_named ? strlen(INDEX_SUFFIX) : 0;
    char suffix[MOST_SUFFIX_BYTES];
    snprintf(suffix, sizeof suffix, ".data-%05" PRId32 "-of-%05" PRId32, id, all->shard_count);
    if (!is_named) {
        report(cx, TENCONV_MISSING_FILE, NULL,
               "its values are in the file PREFIX%s: give the checkpoint's whole folder, or all "
               "its files together, with the index called PREFIX" INDEX_SUFFIX,
               suffix);
        return NULL;
    }
    uint8_t *path = allocate(cx, prefix.size + strlen(suffix), 1);
    return path ? data_file_open(
                      cx, &all->shards[id], all->index,
                      span_between(path, put_span(put_span(path, prefix), span_of(suffix))), NULL)
                : NULL;
}

bool bundle_locate(context *cx, bundle *all, const bundle_entry *entry, const tensor *t,
                   span *bytes) {
    bool fits = t->dtype->kind == KIND_STRING
                    ? entry->size >= t->count + CRC_BYTES
                    : entry->size == saturating_mul(t->count, dtype_size(t->dtype));
    if (!fits) {
        return reject(cx, TENCONV_MALFORMED, t->at,
                      "the index gives it %" PRIu64 " bytes, which cannot be the shape %s of %s",
                      entry->size, shape_phrase(t->shape).text, t->dtype->name);
    }
    if (entry->shard_id < 0 || entry->shard_id >= all->shard_count) {
        return reject(cx, TENCONV_MALFORMED, t->at,
                      "the index puts it in shard %" PRId32 ", but there are %" PRId32,
                      entry->shard_id, all->shard_count);
    }
    *bytes = span_of("");
    if (entry->size == 0) {
        return true;
    }
    const source *shard = open_shard(cx, all, entry->shard_id);
    return shard && data_file_range(cx, shard, entry->offset, entry->size, bytes);
}

static bool refuse_damage(context *cx, span bytes) {
    return (bytes.size == 0 || data_file_check_fetched(cx, cx->job->focus.source)) &&
           reject(cx, TENCONV_MALFORMED, bytes.data,
                  "its bytes do not match their checksum: the file is damaged, or is from another "
                  "checkpoint than the index");
}

/* Takes the lengths off *rest. Their checksum is that of them as uint32s, where they fit. */
static bool read_lengths(context *cx, span *rest, span *strings, uint64_t count, uint32_t *crc) {
    uint8_t batch[4096];
    size_t filled = 0;
    for (uint64_t i = 0; i < count && may_go_on_at(cx, i); i++) {
        uint64_t size = 0;
        if (wire_read_varint(rest, &size) != WIRE_OK) {
            return false;
        }
        strings[i].size = saturating_size(size);
        store_uint(batch + filled, sizeof size, size);
        filled += size > UINT32_MAX ? sizeof size : sizeof(uint32_t);
        if (filled + sizeof size > sizeof batch || i + 1 == count) {
            *crc = crc32c_extend(cx->job->cpu, *crc, (span){filled, batch});
            filled = 0;
        }
    }
    return !failed(cx) && rest->size >= CRC_BYTES &&
           load_uint(rest->data, CRC_BYTES) == record_mask_crc(*crc);
}

static bool matches(context *cx, uint32_t crc, span rest, const bundle_entry *entry) {
    enum { PIECE = 1 << 24 };
    for (size_t done = 0; done < rest.size && may_go_on(cx); done += PIECE) {
        crc = crc32c_extend(cx->job->cpu, crc,
                            (span){(size_t)least(rest.size - done, PIECE), rest.data + done});
    }
    return record_mask_crc(crc) == entry->crc32c;
}

static bool take_strings(context *cx, const bundle_entry *entry, span bytes, tensor *t) {
    span *strings = allocate(cx, t->count, sizeof *strings);
    span rest = bytes;
    uint32_t crc = 0;
    if (!strings || !read_lengths(cx, &rest, strings, t->count, &crc) ||
        !matches(cx, crc, rest, entry)) {
        return refuse_damage(cx, bytes);
    }
    uint64_t reached = CRC_BYTES;
    for (uint64_t i = 0; i < t->count && reached <= rest.size; i++) {
        strings[i].data = rest.data + reached;
        reached = saturating_add(reached, strings[i].size);
    }
    t->data = strings;
    t->stored = t->count;
    return reached == rest.size ||
           reject(cx, TENCONV_MALFORMED, bytes.data,
                  "the lengths of its strings do not add up to the %zu bytes that follow them",
                  rest.size - CRC_BYTES);
}

bool bundle_take(context *cx, bundle *all, const bundle_entry *entry, tensor *t) {
    FOCUS_SCOPE(cx);
    span bytes;
    if (!bundle_locate(cx, all, entry, t, &bytes)) {
        return false;
    }
    if (t->dtype->kind == KIND_STRING) {
        return has_tensor_room(cx, t->count * bundle_element_size(t)) &&
               take_strings(cx, entry, bytes, t);
    }
    return matches(cx, 0, bytes, entry) ? tensor_take_bytes(cx, t, bytes, "its data")
                                        : refuse_damage(cx, bytes);
}
