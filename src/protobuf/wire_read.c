#include "number/varints.h"
#include "protobuf/pbtxt.h"
#include "protobuf/special.h"
#include "protobuf/syntaxes.h"
#include "protobuf/wire.h"

static const char *const wire_type_names[] = {"a varint", "8 fixed bytes", "bytes with a length",
                                              "a group",  "a group's end", "4 fixed bytes"};

static wire_type wire_type_of(const field *f) {
    return !field_is_number(f)                 ? WIRE_BYTES
           : f->type == PROTOBUF_C_TYPE_FLOAT  ? WIRE_FIXED32
           : f->type == PROTOBUF_C_TYPE_DOUBLE ? WIRE_FIXED64
                                               : WIRE_VARINT;
}

bool field_takes_wire_type(const field *f, wire_type type) {
    return type == wire_type_of(f) || (type == WIRE_BYTES && field_repeats(f));
}

/* Protobuf would keep the low 32 bits of a larger varint. */
static bool refuse_wide(context *cx, const field *f, uint64_t value, const uint8_t *at) {
    number_target target = field_target(f);
    return reject(cx,
                  f->type == PROTOBUF_C_TYPE_ENUM ? TENCONV_INVALID_DTYPE : TENCONV_OUT_OF_RANGE,
                  at, "%s holds %" PRId64 ", but it is a field of %s, which holds %s", f->name,
                  (int64_t)value, target.name, range_phrase(target.type).text);
}

static inline bool store(number_type type, size_t width, uint64_t value, void *out) {
    store_uint(out, width, type == NUMBER_BOOL ? value != 0 : value);
    return type == NUMBER_INT32    ? value + 0x80000000U <= UINT32_MAX
           : type == NUMBER_UINT32 ? value <= UINT32_MAX
                                   : true;
}

static bool read_packed_varints(context *cx, message *m, const field *f, span rest) {
    size_t count = varints_count(rest);
    number_type type = field_target(f).type;
    size_t width = number_traits_of(type)->size;
    uint8_t *numbers = allocate(cx, count, width);
    for (size_t i = 0; numbers && rest.size; i++) {
        i += type == NUMBER_BOOL ? 0 : varints_read_short(&rest, width, numbers + i * width);
        if (rest.size == 0) {
            break;
        }
        const uint8_t *at = rest.data;
        uint64_t value = 0;
        bool is_whole = wire_read_varint(&rest, &value) == WIRE_OK;
        if (!is_whole) {
            report(cx, TENCONV_MALFORMED, at, "a varint in %s is cut short, or has over 64 bits",
                   f->name);
        }
        if (!is_whole ||
            !(store(type, width, value, numbers + i * width) || refuse_wide(cx, f, value, at))) {
            fault_in_index(cx, field_count(m, f) + i);
            return false;
        }
    }
    return numbers && field_adopt(cx, m, f, numbers, count);
}

static bool read_numbers(context *cx, message *m, const field *f, const wire_field *found) {
    number_type type = field_target(f).type;
    size_t width = number_traits_of(type)->size;
    if (found->type != WIRE_BYTES) {
        void *slot = field_extend(cx, m, f, 1);
        return slot && (store(type, width, found->value, slot) ||
                        refuse_wide(cx, f, found->value, found->at));
    }
    if (wire_type_of(f) == WIRE_VARINT) {
        return read_packed_varints(cx, m, f, found->bytes);
    }
    if (found->bytes.size % width) {
        return reject(cx, TENCONV_MALFORMED, found->at,
                      "%s has %zu bytes, which is not a whole number of values of %zu bytes",
                      f->name, found->bytes.size, width);
    }
    return field_adopt(cx, m, f, found->bytes.data, found->bytes.size / width);
}

static bool read_field(context *cx, message *m, const field *f, const wire_field *found,
                       unsigned depth) {
    if (!field_takes_wire_type(f, found->type)) {
        return reject(cx, TENCONV_MALFORMED, found->at,
                      "field %" PRIu32
                      " of a %s (%s) is %s, but here it is %s: this may be another "
                      "kind of message",
                      f->id, m->descriptor->short_name, f->name, wire_type_names[wire_type_of(f)],
                      wire_type_names[found->type]);
    }
    if (!*field_place(m, f)) {
        *field_place(m, f) = found->at;
    }
    if (field_is_number(f)) {
        return read_numbers(cx, m, f, found);
    }
    if (f->type != PROTOBUF_C_TYPE_MESSAGE) {
        return field_put_bytes(cx, m, f, found->bytes, found->at);
    }
    message *inner = field_enter(cx, m, f);
    if (inner && message_read_wire(cx, found->bytes, inner, depth_inside(m->descriptor, depth))) {
        return true;
    }
    if (inner && field_repeats(f)) {
        fault_in_index(cx, field_count(m, f) - 1);
    }
    return false;
}

static bool refuse_bytes(context *cx, const message *m, wire_status status, const wire_field *found,
                         const uint8_t *end) {
    const char *name = m->descriptor->short_name;
    const field *f = found->id ? field_with_id(m, found->id) : NULL;
    if (status == WIRE_CUT && found->id && found->type == WIRE_BYTES && found->value) {
        return reject(
            cx, TENCONV_MALFORMED, found->at,
            "the %s is cut short: field %" PRIu32 " (%s) claims %" PRIu64 " bytes, but the "
            "message ends %td after its tag. Send all of it, as binary and not as text",
            name, found->id, f ? f->name : "unknown", found->value, end - found->payload.data);
    }
    if (status == WIRE_CUT) {
        return reject(cx, TENCONV_MALFORMED, found->at,
                      "the %s is cut short in the middle of a field. Send all of it, as binary and "
                      "with no line end after it",
                      name);
    }
    return reject(
        cx, TENCONV_MALFORMED, found->at,
        "the field that starts with the byte 0x%02x has %s: this is not a binary %s, or it "
        "was changed on the way",
        *found->at, status == WIRE_BAD_TAG ? "no valid tag" : "a varint of over 64 bits", name);
}

bool message_read_wire(context *cx, span bytes, message *m, unsigned depth) {
    if (depth > MAX_MESSAGE_DEPTH) {
        return refuse_message_depth(cx, bytes.data);
    }
    if (bytes.size > MAX_MESSAGE_BYTES) {
        return reject(cx, TENCONV_TOO_LARGE, NULL,
                      "the message has %zu bytes, but protobuf's fixed limit is 2 GiB - 1",
                      bytes.size);
    }
    const uint8_t *end = span_end(bytes);
    wire_field found;
    wire_status status = WIRE_OK;
    while ((status = wire_next(&bytes, &found)) == WIRE_OK) {
        const field *f = field_with_id(m, found.id);
        if (f && !read_field(cx, m, f, &found, depth)) {
            fault_in_key(cx, span_of(f->name));
            return false;
        }
        ProtobufCMessageUnknownField unknown = {found.id, (ProtobufCWireType)found.type,
                                                found.payload.size, (uint8_t *)found.payload.data};
        if (!f && form_of(m->descriptor) != FORM_PARTIAL && !message_add_unknown(cx, m, unknown)) {
            return false;
        }
    }
    return status == WIRE_END || refuse_bytes(cx, m, status, &found, end);
}
