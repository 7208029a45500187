/* Mends the checksums of a changed zip of stored members, and of a checkpoint's index in it, so
 * that the change reaches the reader behind them. */
#ifndef TESTS_UNIT_RESEAL_H
#define TESTS_UNIT_RESEAL_H

#include "support.h"

#include "format/records/framing.h"
#include "number/crc32c.h"
#include "protobuf/wire.h"

#include <zlib.h>

#define TABLE_MAGIC "\x57\xfb\x80\x8b\x24\x75\x47\xdb"

static inline uint32_t masked_crc(span bytes) {
    return record_mask_crc(crc32c_extend(CPU_PORTABLE, 0, bytes));
}

static inline void reseal_block(span file, uint64_t offset, uint64_t size) {
    if (saturating_add(saturating_add(offset, size), 5) <= file.size) {
        store_uint((uint8_t *)file.data + offset + size + 1, 4,
                   masked_crc((span){size + 1, file.data + offset}));
    }
}

/* For a table whose one block of data ends where the footer's first handle starts. */
static inline void reseal_table(span file) {
    if (file.size < 48 || memcmp(span_end(file) - 8, TABLE_MAGIC, 8) != 0) {
        return;
    }
    span footer = {40, span_end(file) - 48};
    uint64_t handles[4] = {0};
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        wire_read_varint(&footer, &handles[i]);
    }
    reseal_block(file, 0, handles[0] - 5);
    reseal_block(file, handles[2], handles[3]);
}

/* The caller frees the copy. */
static inline span resealed(span zip) {
    enum { LOCAL_BYTES = 30, CENTRAL_BYTES = 46 };
    uint8_t *copy = malloc(zip.size);
    REQUIRE(copy);
    put_span(copy, zip);
    for (size_t at = 0; at + CENTRAL_BYTES <= zip.size; at++) {
        uint64_t local = load_uint(copy + at + 42, 4);
        if (memcmp(copy + at, "PK\1\2", 4) != 0 || local + LOCAL_BYTES > zip.size) {
            continue;
        }
        uint64_t start =
            local + LOCAL_BYTES + load_uint(copy + local + 26, 2) + load_uint(copy + local + 28, 2);
        uint64_t size = load_uint(copy + at + 20, 4);
        if (start + size <= zip.size) {
            reseal_table((span){size, copy + start});
            uint64_t crc = crc32_z(0, copy + start, size);
            store_uint(copy + at + 16, 4, crc);
            store_uint(copy + local + 14, 4, crc);
        }
    }
    return (span){zip.size, copy};
}

#endif
