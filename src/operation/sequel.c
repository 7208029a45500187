#include "operation/sequel.h"

#include "base/attempt.h"

bool repeat_checked(context *cx, void (*work)(void *data), void *data) {
    attempt before;
    attempt_start(cx, &before);
    uint64_t max_tensor = cx->job->max_tensor;
    cx->job->max_tensor = INT64_MAX;
    work(data);
    cx->job->max_tensor = max_tensor;
    bool has_failed = failed(cx);
    attempt_keep(&before);
    return !has_failed;
}

plan *sequel_start_part(sequel *rest, context *scratch) {
    size_t expected = rest->part.literal.size;
    rest->part = (plan){.cx = scratch};
    vector_room(scratch, &rest->part.literal, expected + expected / 8);
    return &rest->part;
}

typedef struct turn {
    sequel *rest;
    bool has_next;
} turn;

static void take_turn(void *data) {
    turn *own = data;
    own->has_next = own->rest->plan_next(own->rest);
}

bool sequel_next(context *cx, sequel *rest, pump *flow, bool *has_failed) {
    turn own = {rest, false};
    if (!repeat_checked(cx, take_turn, &own) || !own.has_next) {
        rest->part = (plan){0};
    }
    rest->part.cx = cx; /* the pump's own memory outlasts the part */
    *has_failed = !pump_start(flow, &rest->part);
    return own.has_next && !*has_failed;
}
