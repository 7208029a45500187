#include "format/records/kind.h"

#include "format/records/feature.h"
#include "format/records/framing.h"
#include "values/proto_message.h"

static bool is_tensor_proto(const outline *fields) {
    for (wire_type type = WIRE_VARINT; type <= WIRE_FIXED32; type++) {
        for (uint32_t ids = fields->of_type[type]; ids; ids &= ids - 1) {
            const field *f =
                protobuf_c_message_descriptor_get_field(TENSOR_PROTO, (unsigned)__builtin_ctz(ids));
            if (f && !field_takes_wire_type(f, type)) {
                return false;
            }
        }
    }
    return outline_has(fields, 1, WIRE_VARINT);
}

static bool has_request_or_response(span call) {
    return wire_last_bytes(call, 1).data || wire_last_bytes(call, 2).data;
}

/* Its request's model_spec's name. */
static bool names_a_model(span call) {
    return wire_last_bytes(wire_last_bytes(wire_last_bytes(call, 1), 1), 1).data != NULL;
}

static bool is_prediction_log(const outline *fields) {
    const uint32_t own = (1U << (LOG_LAST + 1)) - 2;
    for (wire_type type = WIRE_VARINT; type <= WIRE_FIXED32; type++) {
        if (fields->of_type[type] & ~(type == WIRE_BYTES ? own : 0)) {
            return false;
        }
    }
    for (uint32_t id = LOG_METADATA + 1; id <= LOG_LAST; id++) {
        if (outline_any(fields, id, id == LOG_PREDICT ? has_request_or_response : names_a_model)) {
            return true;
        }
    }
    return false;
}

static record_kind kind_of_data(context *cx, span data) {
    outline fields;
    outline_message(data, &fields);
    return fields.end != WIRE_END                  ? RECORDS_OF_BYTES
           : outline_has(&fields, 1, WIRE_FIXED64) ? RECORDS_OF_EVENTS
           : is_tensor_proto(&fields)              ? RECORDS_OF_TENSORS
           : is_example(cx, data)                  ? RECORDS_OF_EXAMPLES
           : is_prediction_log(&fields)            ? RECORDS_OF_CALLS
                                                   : RECORDS_OF_BYTES;
}

record_kind records_kind(const evidence *seen) {
    cpu_level cpu = seen->cx->job->cpu;
    span rest = seen->bytes;
    if (!record_has_header(cpu, rest)) {
        return RECORDS_NONE;
    }
    do {
        uint64_t size = load_uint(rest.data, RECORD_LENGTH_BYTES);
        if (saturating_add(size, RECORD_FRAME_BYTES) > rest.size) {
            break;
        }
        span data = {(size_t)size, rest.data + RECORD_HEADER_BYTES};
        record_kind kind = kind_of_data(seen->cx, data);
        /* A damaged record says nothing of the others, which may still be taken one by one. */
        if (size && (kind != RECORDS_OF_BYTES || record_is_intact(cpu, data))) {
            return kind;
        }
        rest = span_between(rest.data + size + RECORD_FRAME_BYTES, span_end(rest));
    } while (record_has_header(cpu, rest));
    return RECORDS_OF_TENSORS;
}
