#include "protobuf/wire_strings.h"

#include "protobuf/wire.h"
#include "text/chunks.h"

enum { LONG_STRING = 256, MOST_HEADER_BYTES = 3 };
enum { SHORTEST_STREAMED = 32, BETWEEN_CANCELS = 1 << 14 }; /* strings */

static uint8_t tag_of(const field *f) {
    return (uint8_t)(f->id << 3 | WIRE_BYTES);
}

/* Takes a whole field whose length has one or two bytes, and returns its end; or NULL. */
static inline const uint8_t *take_field(const uint8_t *at, const uint8_t *end, uint8_t tag,
                                        span *bytes) {
    if (end - at < MOST_HEADER_BYTES || at[0] != tag) {
        return NULL;
    }
    *bytes = (span){at[1], at + 2};
    if (UNLIKELY(at[1] >= 0x80)) {
        *bytes = (span){at[2] < 0x80 ? (at[1] & 0x7fU) | (size_t)at[2] << 7 : SIZE_MAX, at + 3};
    }
    return bytes->size <= (size_t)(end - bytes->data) ? bytes->data + bytes->size : NULL;
}

size_t wire_pass_strings(span *rest, uint8_t tag) {
    const uint8_t *at = rest->data;
    const uint8_t *end = span_end(*rest);
    size_t count = 0;
    span passed;
    for (const uint8_t *next = NULL;
         count < BETWEEN_CANCELS && (next = take_field(at, end, tag, &passed)); at = next) {
        count++;
    }
    *rest = span_between(at, end);
    return count;
}

bool wire_read_strings(context *cx, message *m, const field *f, span *rest) {
    const uint8_t *at = rest->data;
    const uint8_t *end = span_end(*rest);
    const uint8_t tag = tag_of(f);
    size_t count = 0;
    /* Counting first costs less than a list that grows. */
    for (size_t more = BETWEEN_CANCELS; more == BETWEEN_CANCELS; count += more) {
        more = wire_pass_strings(rest, tag);
        if (!may_go_on(cx)) {
            return false;
        }
    }
    span *items = count ? field_extend(cx, m, f, count) : NULL;
    for (size_t i = 0; items && i < count; i++) {
        if (i % BETWEEN_CANCELS == 0 && !may_go_on(cx)) {
            return false;
        }
        at = take_field(at, end, tag, &items[i]);
    }
    return items || count == 0;
}

static inline uint8_t *put_field(uint8_t tag, span bytes, uint8_t *out) {
    *out = tag;
    return put_short(varint_put(out + 1, bytes.size), bytes);
}

typedef struct string_run {
    const span *strings;
    uint8_t tag;
} string_run;

static uint8_t *pump_fields(cpu_level cpu, const void *data, step_state *state, uint8_t *out,
                            size_t room) {
    (void)cpu;
    const string_run run = *(const string_run *)data;
    const uint8_t *limit = out + room - LONG_STRING - MOST_HEADER_BYTES;
    uint64_t done = state->done;
    for (uint64_t stop = state->stop; done < stop && out <= limit; done++) {
        out = put_field(run.tag, run.strings[done], out);
    }
    state->done = done;
    return out;
}

static void plan_fields(plan *out, string_run run, size_t count, uint64_t size) {
    if (count >= SHORTEST_STREAMED) {
        string_run *kept = allocate(out->cx, 1, sizeof *kept);
        if (kept) {
            *kept = run;
            plan_own_sized(out, pump_fields, kept, count, size);
        }
        return;
    }
    uint8_t *room = vector_room(out->cx, &out->literal, size);
    for (size_t i = 0; room && i < count; i++) {
        room = put_field(run.tag, run.strings[i], room);
        vector_keep(&out->literal, room);
    }
}

size_t wire_write_strings(plan *out, const field *f, const span *strings, size_t count,
                          uint64_t *size) {
    size_t taken = 0;
    uint64_t bytes = 0;
    for (; taken < count && strings[taken].size < LONG_STRING; taken++) {
        bytes += strings[taken].size + (strings[taken].size < 0x80 ? 2 : 3);
    }
    if (out && taken) {
        plan_fields(out, (string_run){strings, tag_of(f)}, taken, bytes);
    }
    *size = saturating_add(*size, bytes);
    return taken;
}
