#include "format/records/framing.h"

#include "number/crc32c.h"

bool record_is_intact(cpu_level cpu, span bytes) {
    return record_mask_crc(crc32c_extend(cpu, 0, bytes)) ==
           load_uint(bytes.data + bytes.size, RECORD_CRC_BYTES);
}

bool record_has_header(cpu_level cpu, span bytes) {
    return bytes.size >= RECORD_HEADER_BYTES &&
           record_is_intact(cpu, (span){RECORD_LENGTH_BYTES, bytes.data});
}

/* The size of the record that `rest` starts with, or 0. */
static size_t check_frame(context *cx, span rest, uint64_t index) {
    bool has_length = rest.size >= RECORD_HEADER_BYTES;
    if (has_length && !record_has_header(cx->cpu, rest)) {
        return reject(cx, TENCONV_MALFORMED, rest.data,
                      "the length of record %" PRIu64 " does not match its checksum: the file is "
                      "damaged, compressed, or not a TFRecord",
                      index);
    }
    uint64_t size = has_length ? load_uint(rest.data, RECORD_LENGTH_BYTES) : 0;
    size = saturating_add(size, RECORD_FRAME_BYTES);
    if (size > rest.size) {
        return reject(cx, TENCONV_MALFORMED, rest.data,
                      "the file is cut short: record %" PRIu64 " needs %" PRIu64
                      " bytes, but %zu are left",
                      index, size, rest.size);
    }
    return (size_t)size;
}

bool records_open(const reading *r, record_run *taken) {
    context *cx = r->cx;
    const option_value *picked = r->options->plain[OPTION_RECORD];
    uint64_t count = 0;
    for (span rest = r->input; rest.size; count++) {
        size_t size = check_frame(cx, rest, count);
        if (size == 0 || failed(cx)) {
            return false;
        }
        if (picked && picked->count == count) {
            *taken = (record_run){{size, rest.data}, count, 1};
        }
        rest = (span){rest.size - size, rest.data + size};
    }
    r->doc->record_count = count;
    if (!picked) {
        *taken = (record_run){r->input, 0, count};
    }
    return !picked || picked->count < count ||
           reject(cx, TENCONV_NO_SUCH_TENSOR, NULL,
                  "there is no record %" PRIu64 ": the file has %" PRIu64
                  " record%s, and the first is record 0",
                  picked->count, count, plural(count));
}

bool records_next(context *cx, record_run *run, record *next) {
    if (run->count == 0 || failed(cx)) {
        return false;
    }
    size_t size = (size_t)load_uint(run->bytes.data, RECORD_LENGTH_BYTES);
    *next = (record){run->first++, {size, run->bytes.data + RECORD_HEADER_BYTES}};
    run->bytes = span_between(run->bytes.data + size + RECORD_FRAME_BYTES, span_end(run->bytes));
    run->count--;
    return true;
}

bool record_verify(context *cx, record one) {
    return record_is_intact(cx->cpu, one.data) ||
           reject(cx, TENCONV_MALFORMED, span_end(one.data),
                  "the data of record %" PRIu64 " does not match its checksum: the file is damaged",
                  one.index);
}

bool record_blame(context *cx, uint64_t index) {
    fault_add(cx, ". This is in record %" PRIu64, index);
    return false;
}
