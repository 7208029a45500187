/* The points of one tag in a TensorBoard log. A long run has millions, so each is kept in a few
 * bytes, as its differences from the one before, and they are read back in order. */
#ifndef FORMAT_RECORDS_EVENT_POINTS_H
#define FORMAT_RECORDS_EVENT_POINTS_H

#include "base/vector.h"

typedef struct event_point {
    span bytes; /* a TensorProto, or the float of a simple_value */
    int64_t step;
    uint64_t record_index;
    bool is_simple;
} event_point;

/* Start with {0}. */
typedef struct event_points {
    vector packed;
    uint64_t count;
    uint64_t scalar_count; /* of those that are one float32, which is their last four bytes */
    uint64_t bytes;        /* of all their values in the input */
    event_point last;
} event_points;

bool event_points_add(context *cx, event_points *points, const event_point *added);

typedef struct point_walk {
    span rest;
    uint64_t passed; /* so many points, of which `point` is the last */
    event_point point;
} point_walk;

static inline point_walk point_walk_start(const event_points *points) {
    return (point_walk){.rest = vector_span(points->packed)};
}

/* Moves to the next point. False after the last. */
bool point_walk_next(point_walk *walk);

#endif
