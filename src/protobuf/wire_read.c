#include "number/varints.h"
#include "protobuf/map.h"
#include "protobuf/syntaxes.h"
#include "protobuf/wire.h"
#include "protobuf/wire_strings.h"

static const char *const wire_type_names[] = {"a varint", "8 fixed bytes", "bytes with a length",
                                              "a group",  "a group's end", "4 fixed bytes"};

typedef struct reader {
    context *cx;
    const dialect *rules;
    vector maps;
} reader;

static bool read_message(reader *r, span bytes, message *m, message_depth depth);

/* Protobuf would keep the low 32 bits of a larger varint. */
static bool refuse_wide(const reader *r, const field *f, uint64_t value, const uint8_t *at) {
    number_target target = field_target(f);
    const enum_rule *rule = dialect_enum(r->rules, f);
    return reject(r->cx, rule ? rule->too_wide : TENCONV_OUT_OF_RANGE, at,
                  "%s holds %" PRId64 ", but it is a field of %s, which holds %s", f->name,
                  (int64_t)(field_is_zigzag(f) ? zigzag_decode(value) : value), target.name,
                  range_phrase(target.type).text);
}

/* The type that a field's values have in binary, before any zigzag is undone. */
static number_type encoded_type(const field *f) {
    bool is_unsigned = f->type == PROTOBUF_C_TYPE_SINT32 || f->type == PROTOBUF_C_TYPE_SFIXED32;
    return is_unsigned ? NUMBER_UINT32 : field_target(f).type;
}

static void undo_zigzag(const field *f, uint8_t *numbers, size_t count, size_t width) {
    for (size_t i = 0; field_is_zigzag(f) && i < count; i++, numbers += width) {
        store_uint(numbers, width, zigzag_decode(load_uint(numbers, width)));
    }
}

static inline bool store(number_type type, size_t width, uint64_t value, void *out) {
    store_uint(out, width, type == NUMBER_BOOL ? value != 0 : value);
    return type == NUMBER_INT32    ? value + 0x80000000U <= UINT32_MAX
           : type == NUMBER_UINT32 ? value <= UINT32_MAX
                                   : true;
}

/* varints_read_short, for so few bytes that a cancel is seen soon. */
static size_t read_short(span *rest, size_t width, uint8_t *out) {
    span piece = {(size_t)least(rest->size, 1 << 18), rest->data};
    size_t count = varints_read_short(&piece, width, out);
    *rest = span_between(piece.data, span_end(*rest));
    return count;
}

static bool read_packed_varints(const reader *r, message *m, const field *f, span rest) {
    context *cx = r->cx;
    size_t count = varints_count(rest);
    number_type type = encoded_type(f);
    size_t width = number_traits_of(type)->size;
    uint8_t *numbers = allocate(cx, count, width);
    for (size_t i = 0; numbers && rest.size; i++) {
        i += type == NUMBER_BOOL ? 0 : read_short(&rest, width, numbers + i * width);
        if (rest.size == 0) {
            break;
        }
        if (!may_go_on(cx)) {
            return false;
        }
        const uint8_t *at = rest.data;
        uint64_t value = 0;
        bool is_whole = wire_read_varint(&rest, &value) == WIRE_OK;
        if (!is_whole) {
            report(cx, TENCONV_MALFORMED, at, "a varint in %s is cut short, or has over 64 bits",
                   f->name);
        }
        if (!is_whole ||
            !(store(type, width, value, numbers + i * width) || refuse_wide(r, f, value, at))) {
            fault_in_index(cx, field_count(m, f) + i);
            return false;
        }
    }
    if (!numbers) {
        return false;
    }
    undo_zigzag(f, numbers, count, width);
    return field_adopt(cx, m, f, numbers, count);
}

static bool read_numbers(const reader *r, message *m, const field *f, const wire_field *found) {
    context *cx = r->cx;
    number_type type = encoded_type(f);
    size_t width = number_traits_of(type)->size;
    if (found->type != WIRE_BYTES) {
        void *slot = field_extend(cx, m, f, 1);
        if (!slot || !store(type, width, found->value, slot)) {
            return slot && refuse_wide(r, f, found->value, found->at);
        }
        undo_zigzag(f, slot, 1, width);
        return true;
    }
    if (field_wire_type(f) == WIRE_VARINT) {
        return read_packed_varints(r, m, f, found->bytes);
    }
    if (found->bytes.size % width) {
        return reject(cx, TENCONV_MALFORMED, found->at,
                      "%s has %zu bytes, which is not a whole number of values of %zu bytes",
                      f->name, found->bytes.size, width);
    }
    return field_adopt(cx, m, f, found->bytes.data, found->bytes.size / width);
}

static bool read_field(reader *r, message *m, const field *f, const wire_field *found,
                       message_depth depth) {
    context *cx = r->cx;
    if (!field_takes_wire_type(f, found->type)) {
        return reject(cx, TENCONV_MALFORMED, found->at,
                      "field %" PRIu32
                      " of a %s (%s) is %s, but here it is %s: this may be another "
                      "kind of message",
                      f->id, m->descriptor->short_name, f->name,
                      wire_type_names[field_wire_type(f)], wire_type_names[found->type]);
    }
    if (!*field_place(m, f)) {
        *field_place(m, f) = found->at;
        if (field_is_map(m->descriptor, f) && !maps_note(cx, &r->maps, m, f)) {
            return false;
        }
    }
    if (field_is_number(f)) {
        return read_numbers(r, m, f, found);
    }
    if (f->type != PROTOBUF_C_TYPE_MESSAGE) {
        return field_put_bytes(cx, m, f, found->bytes, found->at);
    }
    message *inner = dialect_enter(cx, r->rules, m, f, found->at);
    if (inner && read_message(r, found->bytes, inner,
                              dialect_depth_inside(r->rules, m->descriptor, depth))) {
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
    const char *flaw = status == WIRE_BAD_TAG ? "no valid tag"
                       : status == WIRE_BAD_GROUP
                           ? "groups whose ends do not match, or that are nested over 100 deep"
                           : "a varint of over 64 bits";
    return reject(
        cx, TENCONV_MALFORMED, found->at,
        "the field that starts with the byte 0x%02x has %s: this is not a binary %s, or it "
        "was changed on the way",
        *found->at, flaw, name);
}

static bool read_message(reader *r, span bytes, message *m, message_depth depth) {
    context *cx = r->cx;
    if (!depth_check(cx, depth.levels, bytes.data) || !message_admit(cx, m, bytes.data, NULL)) {
        return false;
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
        if (!may_go_on(cx)) {
            return false;
        }
        const field *f = field_with_id(m, found.id);
        if (f && (!read_field(r, m, f, &found, depth) ||
                  (field_has_string_runs(f) && !wire_read_strings(cx, m, f, &bytes)))) {
            fault_in_key(cx, span_of(f->name));
            return false;
        }
        ProtobufCMessageUnknownField unknown = {found.id, (ProtobufCWireType)found.type,
                                                found.payload.size, (uint8_t *)found.payload.data};
        if (!f && !dialect_is_partial(r->rules, m->descriptor) &&
            !message_add_unknown(cx, m, unknown)) {
            return false;
        }
    }
    return status == WIRE_END || refuse_bytes(cx, m, status, &found, end);
}

bool message_read_wire(context *cx, const dialect *rules, span bytes, message *m, unsigned depth) {
    reader r = {.cx = cx, .rules = rules};
    return read_message(&r, bytes, m, depth_at(depth)) && maps_settle(cx, r.maps);
}
