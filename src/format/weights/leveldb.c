#include "format/weights/leveldb.h"

#include "format/records/framing.h"
#include "format/weights/snappy.h"

#include <stdlib.h>

#define MAGIC UINT64_C(0xdb4775248b80fb57)

enum { FOOTER_BYTES = 48, MAGIC_BYTES = 8, TRAILER_BYTES = 5, RESTART_BYTES = 4 };
enum { PLAIN, SNAPPY };

/* A few bytes can repeat a long key. Real files stay far below: each row has a checksum. */
enum {
    ROOM_PER_FILE_BYTE = 64,
    ROOM_FREE = 1 << 20,
    ROW_BYTES = sizeof(leveldb_row) + sizeof(tensor)
};

typedef struct handle {
    uint64_t offset, size;
} handle;

typedef struct block {
    span rest; /* of its entries */
    const uint8_t *start;
    bool is_compressed;
} block;

typedef struct entry {
    uint64_t shared; /* with the key before it */
    span suffix, value;
    const uint8_t *at;
} entry;

typedef struct reader {
    context *cx;
    span blocks; /* the file without its footer */
    uint64_t room;
    vector rows;
    span last_key;
} reader;

static bool refuse(context *cx, const uint8_t *at, const char *flaw) {
    return reject(cx, TENCONV_MALFORMED, at,
                  "the checkpoint's index is damaged, since %s: copy it again, as binary", flaw);
}

static bool take_handle(span *rest, handle *taken) {
    return wire_read_varint(rest, &taken->offset) == WIRE_OK &&
           wire_read_varint(rest, &taken->size) == WIRE_OK;
}

static uint64_t end_of(handle place) {
    return saturating_add(saturating_add(place.offset, place.size), TRAILER_BYTES);
}

static bool read_footer(span file, handle *index) {
    if (file.size < FOOTER_BYTES || load_uint(span_end(file) - MAGIC_BYTES, MAGIC_BYTES) != MAGIC) {
        return false;
    }
    span rest = {FOOTER_BYTES - MAGIC_BYTES, span_end(file) - FOOTER_BYTES};
    handle unused;
    return take_handle(&rest, &unused) && take_handle(&rest, index);
}

claim leveldb_claim(span file) {
    handle index;
    return !read_footer(file, &index)                  ? CLAIM_NONE
           : end_of(index) == file.size - FOOTER_BYTES ? CLAIM_SURE
                                                       : CLAIM_WEAK;
}

static bool open_block(const reader *r, handle place, const uint8_t *named_at, block *opened) {
    context *cx = r->cx;
    if (end_of(place) > r->blocks.size) {
        return refuse(cx, named_at, "a block lies past its end");
    }
    span bytes = {(size_t)place.size, r->blocks.data + place.offset};
    uint8_t type = bytes.data[bytes.size];
    *opened = (block){.start = bytes.data, .is_compressed = type == SNAPPY};
    if (!record_is_intact(cx->job->cpu, (span){bytes.size + 1, bytes.data})) {
        return refuse(cx, bytes.data, "a block does not match its checksum");
    }
    if (type > SNAPPY) {
        return refuse(cx, bytes.data, "a block is neither plain nor Snappy");
    }
    if (type == SNAPPY && !snappy_expand(cx, bytes, &bytes)) {
        return false;
    }
    uint64_t restarts =
        bytes.size < RESTART_BYTES ? 0 : load_uint(span_end(bytes) - RESTART_BYTES, RESTART_BYTES);
    if ((restarts + 1) * RESTART_BYTES > bytes.size) {
        return refuse(cx, opened->start, "a block is shorter than its list of restarts");
    }
    opened->rest = (span){bytes.size - (size_t)(restarts + 1) * RESTART_BYTES, bytes.data};
    return true;
}

/* False at the block's end, and on an error. */
static bool next_entry(context *cx, block *in, entry *next) {
    if (in->rest.size == 0 || failed(cx)) {
        return false;
    }
    next->at = in->is_compressed ? in->start : in->rest.data;
    uint64_t key_size = 0;
    uint64_t value_size = 0;
    if (wire_read_varint(&in->rest, &next->shared) != WIRE_OK ||
        wire_read_varint(&in->rest, &key_size) != WIRE_OK ||
        wire_read_varint(&in->rest, &value_size) != WIRE_OK ||
        saturating_add(key_size, value_size) > in->rest.size) {
        return refuse(cx, next->at, "an entry is longer than its block");
    }
    next->suffix = (span){(size_t)key_size, in->rest.data};
    next->value = (span){(size_t)value_size, span_end(next->suffix)};
    in->rest = span_between(span_end(next->value), span_end(in->rest));
    return true;
}

static int compare_keys(span a, span b) {
    size_t size = (size_t)least(a.size, b.size);
    int order = size ? memcmp(a.data, b.data, size) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

static bool add_row(reader *r, const entry *found) {
    context *cx = r->cx;
    if (found->shared > r->last_key.size) {
        return refuse(cx, found->at, "a key shares more bytes than the one before it has");
    }
    size_t size = (size_t)found->shared + found->suffix.size;
    if (size + ROW_BYTES > r->room) {
        return reject(cx, TENCONV_TOO_LARGE, found->at,
                      "the names in the checkpoint's index come to over %d times its size, which "
                      "is a fixed limit: shorten what they share",
                      ROOM_PER_FILE_BYTE);
    }
    r->room -= size + ROW_BYTES;
    uint8_t *key = allocate(cx, size, 1);
    if (!key) {
        return false;
    }
    put_span(put_span(key, (span){(size_t)found->shared, r->last_key.data}), found->suffix);
    leveldb_row row = {{size, key}, found->value, found->at};
    if (r->rows.size && compare_keys(r->last_key, row.key) >= 0) {
        return refuse(cx, found->at, "its keys repeat or are out of order");
    }
    r->last_key = row.key;
    return vector_add(cx, &r->rows, &row, sizeof row);
}

static bool read_blocks(reader *r, block index) {
    uint64_t reached = 0;
    for (entry pointer; next_entry(r->cx, &index, &pointer);) {
        handle place;
        if (!take_handle(&pointer.value, &place) || place.offset < reached) {
            return refuse(r->cx, pointer.at, "its blocks repeat or overlap");
        }
        reached = end_of(place);
        block data;
        entry found;
        bool going = open_block(r, place, pointer.at, &data);
        while (going && next_entry(r->cx, &data, &found)) {
            going = add_row(r, &found);
        }
    }
    return !failed(r->cx);
}

bool leveldb_read(context *cx, span file, leveldb_table *read) {
    handle place;
    if (!read_footer(file, &place)) {
        return reject(cx, TENCONV_MALFORMED, NULL,
                      "this does not end as a checkpoint's index does: it is cut short, or is "
                      "another file than PREFIX.index");
    }
    reader r = {.cx = cx,
                .blocks = {file.size - FOOTER_BYTES, file.data},
                .room = ROOM_FREE + ROOM_PER_FILE_BYTE * (uint64_t)file.size};
    block index;
    if (!open_block(&r, place, span_end(r.blocks), &index) || !read_blocks(&r, index)) {
        return false;
    }
    *read = (leveldb_table){VECTOR_ITEMS(r.rows, leveldb_row), VECTOR_COUNT(r.rows, leveldb_row)};
    return true;
}

static int compare_with_row(const void *key, const void *row) {
    return compare_keys(*(const span *)key, ((const leveldb_row *)row)->key);
}

const leveldb_row *leveldb_find(const leveldb_table *all, span key) {
    return all->count ? bsearch(&key, all->rows, all->count, sizeof *all->rows, compare_with_row)
                      : NULL;
}
