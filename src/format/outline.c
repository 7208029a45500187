#include "format/outline.h"

#include "protobuf/wire_strings.h"

static bool goes_on(const outline *seen) {
    return !seen->cx || may_go_on(seen->cx);
}

void outline_message(span bytes, outline *seen) {
    outline_input(NULL, bytes, seen);
}

void outline_input(context *cx, span bytes, outline *seen) {
    memset(seen, 0, offsetof(outline, extent));
    seen->cx = cx;
    wire_field f;
    while ((seen->end = wire_next(&bytes, &f)) == WIRE_OK && goes_on(seen)) {
        uint32_t slot = f.id < OUTLINE_IDS ? f.id : 0;
        bool is_first = !(seen->all >> slot & 1);
        if (!is_first && f.type == WIRE_BYTES && *f.at < 0x80) {
            wire_pass_strings(&bytes, *f.at);
        }
        seen->extent[slot] = span_between(is_first ? f.at : seen->extent[slot].data, bytes.data);
        seen->of_type[f.type] |= 1U << slot;
        seen->all |= 1U << slot;
    }
}

bool outline_any(const outline *seen, uint32_t id, bool (*matches)(span bytes)) {
    span rest = outline_has(seen, id, WIRE_BYTES) ? seen->extent[id] : (span){0};
    wire_field f;
    while (wire_next(&rest, &f) == WIRE_OK && goes_on(seen)) {
        if (f.id == id && f.type == WIRE_BYTES && matches(f.bytes)) {
            return true;
        }
    }
    return false;
}

span wire_last_bytes(span bytes, uint32_t id) {
    span last = {0};
    wire_field f;
    while (wire_next(&bytes, &f) == WIRE_OK) {
        last = f.id == id && f.type == WIRE_BYTES ? f.bytes : last;
    }
    return last;
}
