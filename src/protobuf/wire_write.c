/* One walk both measures a message and writes it: without a plan it only counts. */
#include "number/cast.h"
#include "output/pump.h"
#include "protobuf/syntaxes.h"
#include "protobuf/wire.h"
#include "protobuf/wire_strings.h"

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
static inline uint64_t put_header(plan *out, const field *f, uint64_t size) {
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

/* One value, without a tag. */
static inline uint64_t put_number(plan *out, const field *f, wire_type wire, number_type type,
                                  const void *item) {
    size_t size = wire == WIRE_FIXED32 ? 4 : 8;
    bool is_float = type == NUMBER_FLOAT32 || type == NUMBER_FLOAT64;
    uint64_t bits = is_float ? load_uint(item, size) : number_to_bits64(type, item);
    if (wire == WIRE_VARINT) {
        return put_varint(out, field_is_zigzag(f) ? zigzag_encode(bits) : bits);
    }
    if (out) {
        plan_little_endian(out, bits, size);
    }
    return size;
}

static uint64_t put_each(plan *out, const field *f, const number_run *run, bool has_tags) {
    wire_type wire = field_wire_type(f);
    uint64_t size = 0;
    for (uint64_t i = 0; i < run->count && !(out && failed(out->cx)); i++) {
        size += has_tags ? put_tag(out, f->id, wire) : 0;
        size += put_number(out, f, wire, run->type, field_run_item(run, i));
    }
    return size;
}

static uint64_t put_single(plan *out, const message *m, const field *f) {
    wire_type wire = field_wire_type(f);
    uint64_t tag = put_tag(out, f->id, wire);
    return tag + put_number(out, f, wire, field_target(f).type, field_items(m, f));
}

static uint64_t put_list(plan *out, const message *m, const field *f) {
    number_run run = field_numbers(m, f);
    if (!(f->flags & PROTOBUF_C_FIELD_FLAG_PACKED)) {
        return put_each(out, f, &run, true);
    }
    bool is_fixed = field_wire_type(f) != WIRE_VARINT;
    if (is_fixed && run.type == field_target(f).type) {
        return put_bytes(out, f, &run);
    }
    bool is_plain = !is_fixed && !field_is_zigzag(f);
    uint64_t packed = is_plain ? varints_size(&run) : put_each(NULL, f, &run, false);
    uint64_t size = put_header(out, f, packed);
    if (out && is_plain) {
        plan_varints(out, &run, packed);
    } else if (out) {
        put_each(out, f, &run, false);
    }
    return size;
}

static uint64_t put_message(plan *out, const message *m, bool is_entry);

static uint64_t measure(const message *m, bool is_entry) {
    return *message_wire_size(m) = put_message(NULL, m, is_entry);
}

static uint64_t put_item(plan *out, const message *m, const field *f, size_t index, bool is_map) {
    if (f->type != PROTOBUF_C_TYPE_MESSAGE) {
        number_run bytes = field_bytes(m, f, index);
        return put_bytes(out, f, &bytes);
    }
    const message *inner = field_message(m, f, index);
    if (!inner) { /* an entry's value */
        return put_header(out, f, 0);
    }
    uint64_t size = put_header(out, f, out ? *message_wire_size(inner) : measure(inner, is_map));
    if (out) {
        put_message(out, inner, is_map);
    }
    return size;
}

/* The items of a stretched list that are not in memory. */
static uint64_t put_rest(plan *out, const message *m, const field *f) {
    size_t stored = field_stored(m, f);
    uint64_t times = field_count(m, f) - stored;
    plan last = {.cx = out ? out->cx : NULL};
    uint64_t size = put_item(out ? &last : NULL, m, f, stored - 1, false);
    if (out) {
        pump_repeat(out, &last, times);
    }
    return saturating_mul(size, times);
}

/* A map's entry has its key and its value, even where they are the default. */
static uint64_t put_message(plan *out, const message *m, bool is_entry) {
    const schema *type = m->descriptor;
    uint64_t size = 0;
    for (const field *f = type->fields; f < fields_end(type); f++) {
        size_t count = is_entry ? 1 : field_count(m, f);
        if (count == 0) {
            continue;
        }
        if (field_is_number(f)) {
            size = saturating_add(size, (field_repeats(f) ? put_list : put_single)(out, m, f));
            continue;
        }
        bool is_map = field_is_map(type, f);
        size_t stored = field_stored(m, f);
        for (size_t i = 0; i < stored && !(out && failed(out->cx)); i++) {
            if (field_has_string_runs(f)) {
                const span *strings = field_items(m, f);
                i += wire_write_strings(out, f, strings + i, stored - i, &size);
            }
            size = saturating_add(size, i < stored ? put_item(out, m, f, i, is_map) : 0);
        }
        if (stored < count) {
            size = saturating_add(size, put_rest(out, m, f));
        }
    }
    for (size_t i = 0; i < m->n_unknown_fields && !(out && failed(out->cx)); i++) {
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
    return measure(m, false);
}

bool message_write_wire(plan *out, const message *m) {
    uint64_t size = message_measure(m);
    if (size > MAX_MESSAGE_BYTES) {
        return reject(out->cx, TENCONV_TOO_LARGE, NULL,
                      "the message would have %" PRIu64 " bytes, but protobuf's fixed limit is "
                      "2 GiB - 1: write npy or safetensors instead",
                      size);
    }
    put_message(out, m, false);
    return !failed(out->cx);
}
