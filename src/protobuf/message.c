#include "protobuf/message.h"

#include "number/cast.h"
#include "protobuf/message_layout.h"

#include <assert.h>

static_assert(sizeof(span) == sizeof(ProtobufCBinaryData) &&
                  offsetof(span, data) == offsetof(ProtobufCBinaryData, data),
              "a bytes field is used as a span");

/* From its message_extra on. */
static size_t whole_size(const schema *type) {
    return sizeof(message_extra) + type->sizeof_message + type->n_fields * sizeof(const uint8_t *);
}

static message_extra *allocate_message(context *cx, const schema *type) {
    size_t before = ((size_t)type->n_fields + 31) / 64 * sizeof(uint64_t);
    uint8_t *start = allocate_zeroed(cx, 1, before + whole_size(type));
    return start ? (message_extra *)(void *)(start + before) : NULL;
}

void *message_new(context *cx, const schema *type) {
    message_extra *start = allocate_message(cx, type);
    if (!start) {
        return NULL;
    }
    protobuf_c_message_init(type, start + 1);
    return start + 1;
}

void *message_copy(context *cx, const message *m) {
    message_extra *start = allocate_message(cx, m->descriptor);
    if (!start) {
        return NULL;
    }
    memcpy(start, message_extra_of(m), whole_size(m->descriptor));
    start->roomy = 0; /* the room after a list stays the original's */
    return start + 1;
}

bool message_admit(context *cx, message *m, const uint8_t *at, item_finder *find_item) {
    enum { FREE_BYTES = 1024 * 1024, FREE_PER_INPUT_BYTE = 16 };
    message_extra_of(m)->find_item = find_item;
    cx->job->message_bytes += whole_size(m->descriptor);
    if (cx->job->message_bytes <= cx->job->max_tensor ||
        cx->job->message_bytes <=
            FREE_BYTES + FREE_PER_INPUT_BYTE * (uint64_t)cx->job->focus.input.size) {
        return true;
    }
    if (!failed(cx)) {
        report(cx, TENCONV_TOO_LARGE, at,
               "the input has so many small messages that they come to at least %" PRIu64
               " bytes once read, but max_tensor allows %" PRIu64
               ": send fewer, or raise max_tensor",
               cx->job->message_bytes, cx->job->max_tensor);
        fault_has_cause(cx, TENCONV_CAUSE_MAX_TENSOR);
    }
    return false;
}

const uint8_t *field_item_place(context *cx, const message *m, const field *f, size_t index) {
    const uint8_t *first = *field_place(m, f);
    item_finder *find = message_extra_of(m)->find_item;
    bool is_in_focus =
        (uintptr_t)first - (uintptr_t)cx->job->focus.input.data < cx->job->focus.input.size;
    const uint8_t *found =
        find && is_in_focus
            ? find(cx, span_between(first, span_end(cx->job->focus.input)), f, index)
            : NULL;
    return found ? found : first;
}

const uint8_t **field_place(const message *m, const field *f) {
    const uint8_t **places = message_member(m, (unsigned)m->descriptor->sizeof_message);
    return places + field_index(m, f);
}

uint64_t *message_wire_size(const message *m) {
    return &message_extra_of(m)->wire_size;
}

const field *field_with_id(const message *m, uint32_t id) {
    return protobuf_c_message_descriptor_get_field(m->descriptor, id);
}

const field *field_named(const message *m, const char *name) {
    return protobuf_c_message_descriptor_get_field_by_name(m->descriptor, name);
}

bool field_is_free(context *cx, const message *m, const field *f, const uint8_t *at) {
    if (field_is_in_oneof(f) && *field_oneof_case(m, f)) {
        return reject(cx, TENCONV_DUPLICATE_FIELD, at, "%s and %s exclude each other: keep one",
                      field_with_id(m, *field_oneof_case(m, f))->name, f->name);
    }
    return true;
}

const void *field_items(const message *m, const field *f) {
    return field_repeats(f) ? *(void **)message_member(m, f->offset) : message_member(m, f->offset);
}

size_t field_count(const message *m, const field *f) {
    const void *value = message_member(m, f->offset);
    if (field_is_in_oneof(f)) {
        return *field_oneof_case(m, f) == f->id;
    }
    if (message_extra_of(m)->lent_id == f->id) {
        size_t count = saturating_size(message_extra_of(m)->lent.count);
        return field_repeats(f) ? count : count != 0;
    }
    if (field_repeats(f)) {
        return *(size_t *)message_member(m, f->quantifier_offset);
    }
    switch (f->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return *(message *const *)value != NULL;
    case PROTOBUF_C_TYPE_BYTES:
        return ((const span *)value)->size != 0;
    case PROTOBUF_C_TYPE_STRING:
        return string_view(*(char *const *)value).size != 0;
    default: /* a bool on its own is an int */
        return (field_is_64_bits(f) ? load_uint(value, 8) : load_uint(value, 4)) != 0;
    }
}

size_t field_stored(const message *m, const field *f) {
    return field_repeats(f) ? *(size_t *)message_member(m, f->quantifier_offset) : 1;
}

message *field_message(const message *m, const field *f, size_t index) {
    return ((message *const *)field_items(m, f))[index];
}

number_run field_numbers(const message *m, const field *f) {
    if (message_extra_of(m)->lent_id == f->id) {
        return message_extra_of(m)->lent;
    }
    return run_of(field_target(f).type, field_items(m, f),
                  field_repeats(f) ? field_count(m, f) : 1);
}

const void *field_run_item(const number_run *run, uint64_t index) {
    static const uint64_t zero;
    if (run->stored == 0) {
        return &zero;
    }
    uint64_t stored = index < run->stored ? index : run->stored - run->parts + index % run->parts;
    return run->data + stored * run_width(run);
}

int32_t field_enum(const message *m, const field *f, size_t index) {
    number_run run = field_numbers(m, f);
    return (int32_t)number_to_bits64(run.type, field_run_item(&run, index));
}

number_run field_bytes(const message *m, const field *f, size_t index) {
    if (message_extra_of(m)->lent_id == f->id && !field_repeats(f)) {
        return message_extra_of(m)->lent;
    }
    const void *items = field_items(m, f);
    return run_of_bytes(f->type == PROTOBUF_C_TYPE_BYTES
                            ? ((const span *)items)[index]
                            : string_view(((char *const *)items)[index]));
}

void message_warn_unknown(context *cx, const message *m) {
    for (size_t i = 0; m && i < m->n_unknown_fields && !failed(cx); i++) {
        uint32_t id = m->unknown_fields[i].tag;
        if (i == 0 || id != m->unknown_fields[i - 1].tag) {
            add_warning(cx, TENCONV_UNKNOWN_FIELDS,
                        "%s has the field number %" PRIu32
                        ", which tenconv does not know, so it is left out",
                        m->descriptor->short_name, id);
        }
    }
}

span string_view(const char *string) {
    if (!string || string == protobuf_c_empty_string) {
        return span_of("");
    }
    return (span){((const size_t *)(const void *)string)[-1], (const uint8_t *)string};
}

char *string_make(context *cx, span text) {
    size_t *size = allocate(cx, saturating_add(text.size, sizeof *size + 1), 1);
    if (!size) {
        return NULL;
    }
    *size = text.size;
    *put_span((uint8_t *)(size + 1), text) = 0;
    return (char *)(size + 1);
}
