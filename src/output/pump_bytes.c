/* The steps that write a run's bytes or its varints. */
#include "number/base64.h"
#include "number/cast.h"
#include "number/varints.h"
#include "output/pump_steps.h"

static uint8_t *escape(span bytes, uint8_t *out) {
    static const uint8_t letters[256] = {
        ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't', ['"'] = '"', ['\''] = '\'', ['\\'] = '\\'};
    for (size_t i = 0; i < bytes.size; i++) {
        /* Chosen without a branch, since the bytes of floats are as good as random. */
        uint32_t byte = bytes.data[i];
        uint32_t letter = letters[byte];
        bool is_printable = byte - 0x20 < 0x5f;
        uint32_t octal = 0x3030305cU | (byte >> 6) << 8 | (byte >> 3 & 7) << 16 | (byte & 7) << 24;
        store_uint(out, 4, letter ? letter << 8 | '\\' : is_printable ? byte : octal);
        out += letter ? 2 : 4 - 3 * is_printable;
    }
    return out;
}

uint8_t *encode_bytes(cpu_level cpu, step_kind kind, span bytes, uint8_t *out) {
    if (bytes.size == 0) {
        return out;
    }
    return kind == STEP_BASE64    ? base64_encode(cpu, bytes, out)
           : kind == STEP_ESCAPED ? escape(bytes, out)
                                  : put_span(out, bytes);
}

uint8_t *pump_bytes(cpu_level cpu, const step *current, step_state *state, uint8_t *out,
                    size_t room) {
    size_t fits = current->kind == STEP_BASE64    ? room / 4 * 3
                  : current->kind == STEP_ESCAPED ? room / ESCAPE_MAX_BYTES
                                                  : room;
    span bytes = run_window(&current->run, state->done, least(fits, state->stop - state->done),
                            state->scratch);
    state->done += bytes.size;
    return encode_bytes(cpu, current->kind, bytes, out);
}

uint8_t *pump_repeats(const step *current, step_state *state, uint8_t *out, size_t room) {
    span unit = {(size_t)current->run.count, current->run.data};
    size_t size = (size_t)least(room, current->total - state->done);
    size_t phase = (size_t)(state->done % unit.size);
    size_t filled = (size_t)least(unit.size - phase, size);
    memcpy(out, unit.data + phase, filled);
    size_t wrapped = (size_t)least(phase, size - filled);
    memcpy(out + filled, unit.data, wrapped);
    /* One whole period is there now, and each copy doubles it. */
    for (filled += wrapped; filled < size; filled *= 2) {
        memcpy(out + filled, out, (size_t)least(filled, size - filled));
    }
    state->done += size;
    return out + size;
}

/* Protobuf extends the sign of every integer to 64 bits. */
static uint64_t wire_bits(number_type type, const uint8_t *value) {
    switch (type) {
    case NUMBER_UINT8:
        return *value;
    case NUMBER_INT32:
        return (uint64_t)(int32_t)load_uint(value, 4);
    case NUMBER_INT64:
        return load_uint(value, 8);
    default:
        return number_to_bits64(type, value);
    }
}

uint64_t varints_size(const number_run *run) {
    size_t width = run_width(run);
    uint64_t size = 0;
    size_t last = 1;
    for (uint64_t i = 0; i < run->stored; i++) {
        last = varint_size(wire_bits(run->type, run->data + i * width));
        size += last;
    }
    return saturating_add(size, saturating_mul(run->count - run->stored, last));
}

uint8_t *pump_varints(const step *current, step_state *state, uint8_t *out, size_t room) {
    size_t width = run_width(&current->run);
    uint64_t count = least(room / VARINT_MAX_BYTES, state->stop - state->done);
    span values = run_window(&current->run, state->done * width, count * width, state->scratch);
    for (size_t i = 0; i < values.size; i += width) {
        out = varint_put(out, wire_bits(current->run.type, values.data + i));
    }
    state->done += values.size / width;
    return out;
}
