#include "format/records/record_out.h"

#include "format/records/framing.h"
#include "number/crc32c.h"

static uint64_t memory_of(const plan *out) {
    return out->literal.size + out->steps.size;
}

static void sum(record_out *out, span bytes) {
    out->crc = crc32c_extend(out->plan->cx->job->cpu, out->crc, bytes);
}

/* Sums the literal bytes up to `end`, and passes over those after it. */
static void sum_literal(record_out *out, size_t end) {
    if (end > out->summed) {
        sum(out, (span){end - out->summed, out->plan->literal.data + out->summed});
    }
    out->summed = out->plan->literal.size;
}

static void put_checksum(record_out *out) {
    sum_literal(out, out->plan->literal.size);
    plan_little_endian(out->plan, record_mask_crc(out->crc), RECORD_CRC_BYTES);
    out->summed = out->plan->literal.size;
    out->crc = 0;
}

void record_begin(record_out *out, uint64_t size) {
    out->held = memory_of(out->plan);
    out->summed = out->plan->literal.size;
    plan_little_endian(out->plan, size, RECORD_LENGTH_BYTES);
    put_checksum(out);
}

void record_put_span(record_out *out, span bytes) {
    size_t before = out->plan->literal.size;
    plan_span(out->plan, bytes);
    if (out->plan->literal.size == before) {
        sum_literal(out, before);
        sum(out, bytes);
    }
}

void record_sum_copy(record_out *out, size_t literal_bytes, const plan *copy) {
    uint8_t buffer[8192];
    sum_literal(out, literal_bytes);
    bool going = !failed(copy->cx) && pump_start(&out->flow, copy);
    while (going) {
        span piece = pump_borrow(&out->flow);
        piece = piece.size ? piece : (span){pump_read(&out->flow, buffer, sizeof buffer), buffer};
        sum(out, piece);
        going = piece.size && may_go_on(copy->cx);
    }
}

void record_end(record_out *out) {
    put_checksum(out);
}

bool record_charge(const record_out *out) {
    context *cx = out->plan->cx;
    return !failed(cx) && charge_tensor(cx, memory_of(out->plan) - out->held);
}
