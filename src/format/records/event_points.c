#include "format/records/event_points.h"

#include "protobuf/wire.h"

enum { POINT_NUMBERS = 4 };

static uint64_t address_of(const event_point *point) {
    return (uintptr_t)point->bytes.data;
}

/* A TensorProto counts only as TensorFlow writes it: DT_FLOAT, an empty shape, and four bytes of
 * tensor_content or of float_val. */
static bool is_scalar(const event_point *point) {
    enum { START_BYTES = 6 };
    span bytes = point->bytes;
    return point->is_simple || (bytes.size == START_BYTES + sizeof(float) &&
                                (memcmp(bytes.data, "\x08\x01\x12\x00\x22\x04", START_BYTES) == 0 ||
                                 memcmp(bytes.data, "\x08\x01\x12\x00\x2a\x04", START_BYTES) == 0));
}

bool event_points_add(context *cx, event_points *points, const event_point *added) {
    uint8_t *out = vector_room(cx, &points->packed, (size_t)POINT_NUMBERS * VARINT_MAX_BYTES);
    if (!out) {
        return false;
    }
    const event_point *last = &points->last;
    out = varint_put(out, zigzag_encode(address_of(added) - address_of(last)));
    out = varint_put(out, (uint64_t)added->bytes.size << 1 | added->is_simple);
    out = varint_put(out, zigzag_encode((uint64_t)added->step - (uint64_t)last->step));
    out = varint_put(out, added->record_index - last->record_index);
    vector_keep(&points->packed, out);
    points->last = *added;
    points->count++;
    points->scalar_count += is_scalar(added);
    points->bytes += added->bytes.size;
    return true;
}

bool point_walk_next(point_walk *walk) {
    uint64_t numbers[POINT_NUMBERS];
    for (size_t i = 0; i < POINT_NUMBERS; i++) {
        if (wire_read_varint(&walk->rest, &numbers[i]) != WIRE_OK) {
            return false;
        }
    }
    event_point *point = &walk->point;
    uintptr_t address = (uintptr_t)(address_of(point) + zigzag_decode(numbers[0]));
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the points need not lie in one piece of memory. */
    point->bytes = (span){(size_t)(numbers[1] >> 1), (const uint8_t *)address};
    point->is_simple = numbers[1] & 1;
    point->step = (int64_t)((uint64_t)point->step + zigzag_decode(numbers[2]));
    point->record_index += numbers[3];
    walk->passed++;
    return true;
}
