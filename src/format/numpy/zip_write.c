#include "format/numpy/zip_write.h"

#include "source/checksum.h"
#include "tensor/deferred.h"

enum {
    ZIP64_VERSION = 45,
    MADE_ON_UNIX = 3 << 8,
    UTF8_NAME = 1 << 11,
    FIRST_DAY_OF_1980 = 0x21,
    OWNER_READS_AND_WRITES = 0600 << 16,
    ZIP64_EXTRA = 1,

};

/* Some readers take the 32-bit fields as signed. */
static bool is_wide(uint64_t value) {
    return value > INT32_MAX;
}

static void put_narrow(plan *out, uint64_t value) {
    plan_little_endian(out, is_wide(value) ? UINT32_MAX : value, 4);
}

typedef struct running_sum {
    cpu_level cpu;
    uint32_t value;
} running_sum;

static void add_to_checksum(void *state, span bytes) {
    running_sum *sum = state;
    sum->value = checksum_extend(sum->cpu, sum->value, bytes);
}

static uint32_t checksum_of(context *cx, span head, const number_run *values) {
    running_sum sum = {cx->job->cpu, checksum_extend(cx->job->cpu, 0, head)};
    run_visit(cx, values, add_to_checksum, &sum);
    return sum.value;
}

/* What the local header and the directory's have alike, up to the size of the extra field. */
static void put_description(plan *out, span name, uint32_t checksum, uint64_t size) {
    bool is_ascii = true;
    for (size_t i = 0; i < name.size; i++) {
        is_ascii = is_ascii && name.data[i] < 0x80;
    }
    plan_little_endian(out, ZIP64_VERSION, 2);
    plan_little_endian(out, is_ascii ? 0 : UTF8_NAME, 2);
    plan_fill(out, 0, 4); /* stored, at midnight */
    plan_little_endian(out, FIRST_DAY_OF_1980, 2);
    plan_little_endian(out, checksum, 4);
    put_narrow(out, size);
    put_narrow(out, size);
    plan_little_endian(out, name.size, 2);
}

static size_t extra_size(size_t count) {
    return count ? 4 + 8 * count : 0;
}

static void put_extra(plan *out, const uint64_t *values, size_t count) {
    if (count) {
        plan_little_endian(out, ZIP64_EXTRA, 2);
        plan_little_endian(out, 8 * count, 2);
        plan_bytes(out, values, 8 * count);
    }
}

void zip_add(zip_writer *zip, span name, span head, const number_run *values) {
    uint64_t size = head.size + run_size(values);
    uint64_t offset = plan_size(zip->out);
    uint32_t checksum = checksum_of(zip->out->cx, head, values);
    uint64_t wide[] = {size, size, offset};

    plan *out = zip->out;
    plan_text(out, "PK\3\4");
    put_description(out, name, checksum, UINT64_MAX);
    plan_little_endian(out, extra_size(2), 2);
    plan_bytes(out, name.data, name.size);
    put_extra(out, wide, 2);
    plan_bytes(out, head.data, head.size);
    plan_run(out, STEP_RAW, values);

    size_t wide_count = (is_wide(size) ? 2U : 0U) + is_wide(offset);
    out = &zip->directory;
    plan_text(out, "PK\1\2");
    plan_little_endian(out, MADE_ON_UNIX | ZIP64_VERSION, 2);
    put_description(out, name, checksum, size);
    plan_little_endian(out, extra_size(wide_count), 2);
    plan_fill(out, 0, 6); /* no comment, disk 0, not text */
    plan_little_endian(out, OWNER_READS_AND_WRITES, 4);
    put_narrow(out, offset);
    plan_bytes(out, name.data, name.size);
    put_extra(out, is_wide(size) ? wide : wide + 2, wide_count);
    zip->count++;
}

static void put_zip64_end(plan *out, uint64_t count, uint64_t size, uint64_t offset) {
    plan_text(out, "PK\6\6");
    plan_little_endian(out, 44, 8); /* the bytes that follow in this record */
    plan_little_endian(out, ZIP64_VERSION, 2);
    plan_little_endian(out, ZIP64_VERSION, 2);
    plan_bytes(out, (uint64_t[]){0, count, count, size, offset}, 40);
    plan_text(out, "PK\6\7");
    plan_fill(out, 0, 4);
    plan_little_endian(out, offset + size, 8);
    plan_little_endian(out, 1, 4); /* disks */
}

void zip_finish(zip_writer *zip) {
    plan *out = zip->out;
    uint64_t offset = plan_size(out);
    span directory = vector_span(zip->directory.literal);
    plan_span(out, directory);
    if (zip->count >= UINT16_MAX || is_wide(offset) || is_wide(directory.size)) {
        put_zip64_end(out, zip->count, directory.size, offset);
    }
    plan_text(out, "PK\5\6");
    plan_fill(out, 0, 4);
    plan_little_endian(out, least(zip->count, UINT16_MAX), 2);
    plan_little_endian(out, least(zip->count, UINT16_MAX), 2);
    put_narrow(out, directory.size);
    put_narrow(out, offset);
    plan_fill(out, 0, 2);
}
