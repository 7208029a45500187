/* tfrecord: records of a length, its checksum, a TensorProto, and its checksum. */
#include "format/evidence.h"
#include "number/crc32c.h"
#include "output/pump.h"
#include "protobuf/syntaxes.h"
#include "values/proto.h"

enum { LENGTH_BYTES = 8, CRC_BYTES = 4, HEADER_BYTES = LENGTH_BYTES + CRC_BYTES };

static uint32_t masked(uint32_t crc) {
    return (crc >> 15 | crc << 17) + 0xa282ead8U;
}

/* Whether the bytes are followed by their checksum. */
static bool is_intact(cpu_level cpu, span bytes) {
    return masked(crc32c_extend(cpu, 0, bytes)) == load_uint(bytes.data + bytes.size, CRC_BYTES);
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(seen->bytes.size >= HEADER_BYTES &&
                   is_intact(seen->cx->cpu, (span){LENGTH_BYTES, seen->bytes.data}));
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    span data = {(size_t)load_uint(t->at, LENGTH_BYTES), t->at + HEADER_BYTES};
    if (!is_intact(cx->cpu, data)) {
        return reject(cx, TENCONV_MALFORMED, span_end(data),
                      "the record's data does not match its checksum: the file is damaged");
    }
    t->proto = message_new(cx, TENSOR_PROTO);
    if (t->proto && !message_read_wire(cx, &tensor_dialect, data, t->proto, 0) &&
        cx->error.code == TENCONV_MALFORMED) {
        fault_add(cx, ". Each record must be from tf.io.serialize_tensor, not a tf.train.Example");
    }
    return !failed(cx) && tensor_load_proto(cx, t, hints);
}

static phrase index_name(uint64_t index) {
    return number_phrase(NUMBER_UINT64, &index);
}

static bool read_tfrecord(const reading *r) {
    r->doc->is_set = true;
    for (span rest = r->input; rest.size;) {
        size_t index = document_count(r->doc);
        if (rest.size >= HEADER_BYTES && !is_intact(r->cx->cpu, (span){LENGTH_BYTES, rest.data})) {
            return reject(
                r->cx, TENCONV_MALFORMED, rest.data,
                "the length of record %zu does not match its checksum: the file is damaged, "
                "compressed, or not a TFRecord",
                index);
        }
        uint64_t size = rest.size < HEADER_BYTES ? 0 : load_uint(rest.data, LENGTH_BYTES);
        size = saturating_add(size, HEADER_BYTES + CRC_BYTES);
        if (size > rest.size) {
            return reject(r->cx, TENCONV_MALFORMED, rest.data,
                          "the file is cut short: record %zu needs %" PRIu64
                          " bytes, but %zu are left",
                          index, size, rest.size);
        }
        span name = text_copy(r->cx, span_of(index_name(index).text));
        if (!document_add(
                r->cx, r->doc,
                &(tensor){.name = name, .is_named = true, .at = rest.data, .load = load})) {
            return false;
        }
        rest = span_between(rest.data + size, span_end(rest));
    }
    return !failed(r->cx);
}

static uint32_t checksum_of_plan(pump *flow) {
    uint8_t buffer[8192];
    uint32_t crc = 0;
    for (;;) {
        span piece = pump_borrow(flow);
        piece = piece.size ? piece : (span){pump_read(flow, buffer, sizeof buffer), buffer};
        if (piece.size == 0) {
            return masked(crc);
        }
        crc = crc32c_extend(flow->plan->cx->cpu, crc, piece);
    }
}

static bool write_tfrecord(writing *w) {
    plan record = {.cx = w->cx}; /* is pumped here for its checksum, and again for the answer */
    pump flow = {0};
    for (size_t i = 0; i < document_count(w->doc); i++) {
        const tensor *t = document_tensor(w->doc, i);
        document_focus(w->cx, w->doc, t);
        if (t->is_named && !span_is(t->name, index_name(i).text)) {
            add_warning(w->cx, TENCONV_DROPPED_DETAILS,
                        "tfrecord keeps the tensors' order, but not their names");
        }
        const tensor_proto *proto = tensor_to_proto(w->cx, t, option_storage(w->options));
        plan_clear(&record);
        if (!proto || !message_write_wire(&record, &proto->base) || !pump_start(&flow, &record)) {
            return false;
        }
        uint64_t size = plan_size(&record);
        span length = {LENGTH_BYTES, (const uint8_t *)&size};
        plan_bytes(w->out, length.data, length.size);
        plan_little_endian(w->out, masked(crc32c_extend(w->cx->cpu, 0, length)), CRC_BYTES);
        message_write_wire(w->out, &proto->base);
        plan_little_endian(w->out, checksum_of_plan(&flow), CRC_BYTES);
    }
    return true;
}

const format format_tfrecord = {
    .info = {.name = "tfrecord",
             .media_type = MEDIA_BYTES,
             .extensions = {".tfrecord"},
             .summary = "TFRecord, one pb a record",
             .many = true,
             .binary = true,
             READ_AND_WRITTEN},
    .probe = probe,
    .list = read_tfrecord,
    .write = write_tfrecord,
    .has_protos = true,
};
