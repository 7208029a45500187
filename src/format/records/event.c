#include "format/records/event.h"

#include "format/records/walk.h"

#define ONLY_TENSORS "only scalars and tensors are read, and not "

enum { EVENT_TIME = 1, EVENT_STEP = 2, EVENT_SUMMARY = 5 };
enum { VALUE_TAG = 1, VALUE_SIMPLE = 2, VALUE_NODE_NAME = 7, VALUE_TENSOR = 8 };
enum { TENSOR_DTYPE = 1, TENSOR_SHAPE = 2, SHAPE_DIM = 2, DIM_SIZE = 1 };

static bool add_point(context *cx, event_log *log, span tag, const event_point *point) {
    size_t number = name_set_enter(cx, &log->tags, tag);
    if (number == VECTOR_COUNT(log->series, event_series)) {
        vector_add(cx, &log->series, &(event_series){.tag = tag}, sizeof(event_series));
    }
    return !failed(cx) &&
           event_points_add(cx, &VECTOR_ITEMS(log->series, event_series)[number].points, point);
}

/* `kind` is the field that has the value, or 0 if there is none. */
static bool pass_over(context *cx, event_log *log, span tag, uint32_t kind) {
    static const char *const reasons[VALUE_NODE_NAME] = {
        ONLY_TENSORS "summaries with no value, such as hyperparameters",
        [3] = ONLY_TENSORS "histograms", ONLY_TENSORS "images", ONLY_TENSORS "histograms",
        ONLY_TENSORS "audio"};
    if (is_new_loss(cx, TENCONV_DROPPED_DETAILS, reasons[kind])) {
        add_warning(cx, TENCONV_DROPPED_DETAILS, "%s", reasons[kind]);
    }
    size_t known = VECTOR_COUNT(log->doc->unread, unread_part);
    if (name_set_enter(cx, &log->unread_tags, tag) == known) {
        document_add_unread(cx, log->doc, tag, reasons[kind]);
    }
    return !failed(cx);
}

static bool read_value(context *cx, event_log *log, span value, event_point point) {
    const char *what = "a Summary's value";
    span tag = {0, value.data};
    span node_name = tag;
    uint32_t kind = 0; /* the field of its oneof */
    merged content = {0};
    wire_field f;
    wire_status status = WIRE_OK;
    while ((status = wire_next(&value, &f)) == WIRE_OK) {
        if (f.id > VALUE_TENSOR) {
            continue;
        }
        if (!walk_expect(cx, &f, f.id == VALUE_SIMPLE ? WIRE_FIXED32 : WIRE_BYTES, what)) {
            return false;
        }
        if (f.id == VALUE_TAG || f.id == VALUE_NODE_NAME) {
            *(f.id == VALUE_TAG ? &tag : &node_name) = f.bytes;
            continue;
        }
        content = f.id == VALUE_TENSOR && kind == VALUE_TENSOR ? content : (merged){0};
        kind = f.id;
        if (!merged_add(cx, &content, f.bytes)) {
            return false;
        }
    }
    if (!walk_check_end(cx, status, &f, what)) {
        return false;
    }
    /* TensorFlow 1's first tensor summaries had only the name of their node. */
    tag = tag.size ? tag : node_name;
    if (kind != VALUE_SIMPLE && kind != VALUE_TENSOR) {
        return pass_over(cx, log, tag, kind);
    }
    point.bytes = content.bytes;
    point.is_simple = kind == VALUE_SIMPLE;
    return add_point(cx, log, tag, &point);
}

static bool read_summary(context *cx, event_log *log, span summary, event_point point) {
    wire_field f;
    wire_status status = WIRE_OK;
    while ((status = wire_next(&summary, &f)) == WIRE_OK) {
        if (f.id == 1 && (!walk_expect(cx, &f, WIRE_BYTES, "a Summary") ||
                          !read_value(cx, log, f.bytes, point))) {
            return false;
        }
    }
    return walk_check_end(cx, status, &f, "a Summary");
}

bool event_read(context *cx, event_log *log, record one) {
    static const wire_type types[] = {[EVENT_TIME] = WIRE_FIXED64, [EVENT_STEP] = WIRE_VARINT};
    event_point point = {.record_index = one.index};
    merged summary = {0};
    wire_field f;
    wire_status status = WIRE_OK;
    while ((status = wire_next(&one.data, &f)) == WIRE_OK) {
        if (f.id <= EVENT_SUMMARY &&
            !walk_expect(cx, &f, f.id <= EVENT_STEP ? types[f.id] : WIRE_BYTES, "an Event")) {
            return false;
        }
        point.step = f.id == EVENT_STEP ? (int64_t)f.value : point.step;
        if (f.id == EVENT_SUMMARY && !merged_add(cx, &summary, f.bytes)) {
            return false;
        }
    }
    return walk_check_end(cx, status, &f, "an Event") &&
           read_summary(cx, log, summary.bytes, point);
}

static uint64_t last_varint(span fields, uint32_t id) {
    uint64_t value = 0;
    wire_field f;
    while (wire_next(&fields, &f) == WIRE_OK) {
        value = f.id == id && f.type == WIRE_VARINT ? f.value : value;
    }
    return value;
}

/* A point's dtype and then its dims. Returns how many numbers those are. */
static size_t describe(const event_point *point, uint64_t numbers[1 + MAX_RANK]) {
    span rest = point->is_simple ? (span){0} : point->bytes;
    size_t count = 1;
    numbers[0] = point->is_simple ? DTYPE_FLOAT32 : 0;
    wire_field f;
    wire_field dim;
    while (wire_next(&rest, &f) == WIRE_OK) {
        numbers[0] = f.id == TENSOR_DTYPE ? f.value : numbers[0];
        while (f.id == TENSOR_SHAPE && count <= MAX_RANK && wire_next(&f.bytes, &dim) == WIRE_OK) {
            if (dim.id == SHAPE_DIM) {
                numbers[count++] = last_varint(dim.bytes, DIM_SIZE);
            }
        }
    }
    return count;
}

bool event_series_agrees(const event_series *series) {
    if (series->points.scalar_count == series->points.count) {
        return true;
    }
    point_walk walk = point_walk_start(&series->points);
    uint64_t first[1 + MAX_RANK];
    uint64_t other[1 + MAX_RANK];
    size_t count = point_walk_next(&walk) ? describe(&walk.point, first) : 0;
    while (point_walk_next(&walk)) {
        if (describe(&walk.point, other) != count ||
            memcmp(first, other, count * sizeof *first) != 0) {
            return false;
        }
    }
    return true;
}
