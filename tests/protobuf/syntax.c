#include "syntax.h"

#include "number/cpu.h"
#include "output/pump.h"

void start_context(context *cx, job_state *job) {
    context_start(cx, job, NULL);
    job->cpu = cpu_detect();
    job->max_tensor = UINT64_MAX;
    job->supply.large_bytes = 0; /* a block for each piece, so that a sanitizer sees its ends */
}

Every__Every *read_every(context *cx, const dialect *rules, int syntax, span input) {
    message *m = message_new(cx, &every__every__descriptor);
    json j = json_start(cx, input);
    cx->job->focus.input = input;
    bool is_read = syntax == AS_BINARY ? message_read_wire(cx, rules, input, m, 0)
                   : syntax == AS_TEXT
                       ? message_read_text(cx, rules, input, m)
                       : message_read_json(&j, rules, m, 0, NULL) && json_finish(&j);
    return is_read ? (Every__Every *)m : NULL;
}

span write_every(context *cx, const dialect *rules, int syntax, const Every__Every *m) {
    plan out = {.cx = cx};
    vector bytes = {0};
    if (syntax == AS_BINARY) {
        message_write_wire(&out, &m->base);
    } else if (syntax == AS_TEXT) {
        message_write_text(&out, &m->base);
    } else {
        message_write_json(&(json_out){.plan = &out, .is_pretty = syntax == AS_PRETTY_JSON}, rules,
                           &m->base);
    }
    pump_all(&(pump){0}, &out, &bytes);
    return vector_span(bytes);
}
