/* One walk both measures a message and writes it: without a plan it only counts. */
#include "number/cast.h"
#include "protobuf/syntaxes.h"
#include "protobuf/wire.h"

static uint64_t put_varint(plan *out, uint64_t value) {
    if (out) {
        plan_varint(out, value);
    }
    return varint_size(value);
}

static uint64_t put_tag(plan *out, uint32_t id, wire_type type) {
    return put_varint(out, (uint64_t)id << 3 | type);
}

/* The tag and length of `size` bytes. Counts those too. */
static uint64_t put_header(plan *out, const field *f, uint64_t size) {
    uint64_t tag = put_tag(out, f->id, WIRE_BYTES);
    return saturating_add(tag + put_varint(out, size), size);
}

static uint64_t put_bytes(plan *out, const field *f, const number_run *run) {
    uint64_t size = put_header(out, f, saturating_mul(run->count, run_width(run)));
    if (out) {
        plan_run(out, STEP_RAW, run);
    }
    return size;
}

static uint64_t put_numbers(plan *out, const message *m, const field *f) {
    number_run run = field_numbers(m, f);
    if (f->type == PROTOBUF_C_TYPE_FLOAT || f->type == PROTOBUF_C_TYPE_DOUBLE) {
        return put_bytes(out, f, &run); /* proto/ has floats only in packed lists */
    }
    if (f->flags & PROTOBUF_C_FIELD_FLAG_PACKED) {
        uint64_t packed = varints_size(&run);
        uint64_t size = put_header(out, f, packed);
        if (out) {
            plan_varints(out, &run, packed);
        }
        return size;
    }
    uint64_t size = 0;
    for (size_t i = 0; i < run.count; i++) {
        size += put_tag(out, f->id, WIRE_VARINT);
        size += put_varint(out, number_to_bits64(run.type, run.data + i * run_width(&run)));
    }
    return size;
}

static uint64_t put_message(plan *out, const message *m);

static uint64_t put_item(plan *out, const message *m, const field *f, size_t index) {
    if (f->type != PROTOBUF_C_TYPE_MESSAGE) {
        number_run bytes = field_bytes(m, f, index);
        return put_bytes(out, f, &bytes);
    }
    const message *inner = field_message(m, f, index);
    uint64_t size = put_header(out, f, out ? *message_wire_size(inner) : message_measure(inner));
    if (out) {
        put_message(out, inner);
    }
    return size;
}

static uint64_t put_message(plan *out, const message *m) {
    uint64_t size = 0;
    for (const field *f = m->descriptor->fields;
         f < m->descriptor->fields + m->descriptor->n_fields; f++) {
        size_t count = field_count(m, f);
        if (count && field_is_number(f)) {
            size = saturating_add(size, put_numbers(out, m, f));
            continue;
        }
        for (size_t i = 0; i < count && !(out && failed(out->cx)); i++) {
            size = saturating_add(size, put_item(out, m, f, i));
        }
    }
    for (size_t i = 0; i < m->n_unknown_fields; i++) {
        const ProtobufCMessageUnknownField *unknown = &m->unknown_fields[i];
        size = saturating_add(size, put_tag(out, unknown->tag, (wire_type)unknown->wire_type) +
                                        unknown->len);
        if (out) {
            plan_span(out, (span){unknown->len, unknown->data});
        }
    }
    return size;
}

uint64_t message_measure(const message *m) {
    return *message_wire_size(m) = put_message(NULL, m);
}

bool message_write_wire(plan *out, const message *m) {
    uint64_t size = message_measure(m);
    if (size > MAX_MESSAGE_BYTES) {
        return reject(out->cx, TENCONV_TOO_LARGE, NULL,
                      "the message would have %" PRIu64 " bytes, but protobuf's fixed limit is "
                      "2 GiB - 1: write npy or safetensors instead",
                      size);
    }
    put_message(out, m);
    return !failed(out->cx);
}
