#include "format/serving/oip_raw.h"

#include "output/pump.h"

/* Splits BYTES elements, each a u32 length and its bytes, into `strings` if that is not NULL. */
static bool split_strings(context *cx, span raw, const char *what, span *strings, uint64_t *count) {
    for (*count = 0; raw.size && may_go_on_at(cx, *count); ++*count) {
        size_t size = raw.size < 4 ? SIZE_MAX : (size_t)load_uint(raw.data, 4);
        if (raw.size < 4 || size > raw.size - 4) {
            return reject(cx, TENCONV_COUNT_MISMATCH, raw.data,
                          "string %" PRIu64 " runs past the end of %s: each is a "
                          "little-endian u32 length, then its bytes",
                          *count, what);
        }
        if (strings) {
            strings[*count] = (span){size, raw.data + 4};
        }
        raw = (span){raw.size - 4 - size, raw.data + 4 + size};
    }
    return !failed(cx);
}

bool oip_raw_take(context *cx, tensor *t, shape form, span raw, const char *what) {
    size_t size = dtype_size(t->dtype);
    uint64_t count = size ? raw.size / size : 0;
    if ((!size && !split_strings(cx, raw, what, NULL, &count)) ||
        !shape_resolve(cx, &form, t->at, count) || !tensor_set_shape(cx, t, form, t->at)) {
        return false;
    }
    if (size) {
        return tensor_take_bytes(cx, t, raw, what);
    }
    if (count != t->count) {
        return reject(cx, TENCONV_COUNT_MISMATCH, raw.data,
                      "%s has %" PRIu64 " string%s, but the shape %s holds %" PRIu64, what, count,
                      plural(count), shape_phrase(t->shape).text, t->count);
    }
    span *strings = allocate(cx, count, sizeof *strings);
    t->data = strings;
    return strings && split_strings(cx, raw, what, strings, &t->stored);
}

uint64_t oip_raw_size(const tensor *t) {
    if (t->dtype->kind != KIND_STRING) {
        return saturating_mul(t->count, dtype_size(t->dtype));
    }
    uint64_t size = saturating_mul(t->count - t->stored, 4 + tensor_string(t, t->stored).size);
    for (uint64_t i = 0; i < t->stored; i++) {
        size = saturating_add(size, 4 + tensor_string(t, i).size);
    }
    return size;
}

static void plan_string(plan *out, span bytes) {
    if (bytes.size > UINT32_MAX) {
        report(out->cx, TENCONV_UNREPRESENTABLE, NULL, "a BYTES element holds less than 4 GiB");
    }
    plan_little_endian(out, bytes.size, 4);
    plan_span(out, bytes);
}

static void plan_strings(plan *out, const tensor *t, uint64_t count) {
    for (uint64_t i = 0; i < t->stored && !failed(out->cx); i++) {
        plan_string(out, tensor_string(t, i));
    }
    if (t->stored < count) {
        plan last = {.cx = out->cx};
        plan_string(&last, tensor_string(t, t->stored));
        pump_repeat(out, &last, count - t->stored);
    }
}

static void plan_piece(plan *out, step_kind kind, const uint8_t *data, size_t size) {
    number_run run = run_of_bytes((span){size, data});
    plan_run(out, kind, &run);
}

/* Base64 runs across the strings, so they are joined first. What a short list repeats is cut where
 * base64 can be: after a multiple of three bytes, and then after every three elements. */
static void plan_strings_as_text(plan *out, step_kind kind, const tensor *t) {
    enum { AHEAD = 4 };
    uint64_t count = least(t->count, t->stored + AHEAD);
    plan part = {.cx = out->cx};
    vector joined = {0};
    plan_strings(&part, t, count);
    if (failed(out->cx) || !pump_all(&(pump){0}, &part, &joined)) {
        return;
    }
    span bytes = vector_span(joined);
    if (count == t->count) {
        plan_piece(out, kind, bytes.data, bytes.size);
        return;
    }
    size_t element = 4 + tensor_string(t, t->stored).size;
    size_t head = (bytes.size - AHEAD * element + 2) / 3 * 3;
    size_t period = 3 * element;
    uint64_t rest = oip_raw_size(t) - head;
    plan_piece(out, kind, bytes.data, head);
    plan_clear(&part);
    plan_piece(&part, kind, bytes.data + head, period);
    pump_repeat(out, &part, rest / period);
    plan_piece(out, kind, bytes.data + head, (size_t)(rest % period));
}

void oip_raw_plan(plan *out, step_kind kind, const tensor *t) {
    if (t->dtype->kind != KIND_STRING) {
        number_run numbers = tensor_numbers(t);
        plan_run(out, kind, &numbers);
    } else if (kind == STEP_RAW) {
        plan_strings(out, t, t->count);
    } else if (t->count) {
        plan_strings_as_text(out, kind, t);
    }
}
