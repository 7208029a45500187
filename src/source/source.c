#include "source/source.h"

#include "source/path.h"

static source *add_link(context *cx, source value) {
    source *link = allocate(cx, 1, sizeof *link);
    if (link) {
        *link = value;
        link->owner = cx;
        source_focus(cx, link);
    }
    return link;
}

const source *source_of_input(context *cx, const tenconv_input *input) {
    span bytes = input->size ? (span){input->size, input->data} : span_of("");
    span path = path_leaf(span_of(input->name ? input->name : ""));
    return add_link(cx, (source){.bytes = bytes,
                                 .end = input->has_more ? ENDS_EARLY : ENDS_WHOLE,
                                 .input = input,
                                 .path = path});
}

const source *source_of_file(context *cx, source file) {
    return add_link(cx, file);
}

const source *source_unwrap(context *cx, const source *outer, const source_step *step) {
    source inner = *outer;
    inner.outer = outer;
    inner.step = step;
    source *link = add_link(cx, inner);
    if (!link || !step->unwrap(cx, link)) {
        return NULL;
    }
    source_focus(cx, link);
    return link;
}

extern const source_step step_encoding, step_fence;

const source *source_as_text(context *cx, const source *outer) {
    static const source_step *const steps[] = {&step_encoding, &step_fence};
    for (size_t i = 0; outer && i < COUNT_OF(steps); i++) {
        outer = source_unwrap(cx, outer, steps[i]);
    }
    return outer && is_coloured_json(outer->bytes) ? source_without_colours(cx, outer) : outer;
}

void source_focus(context *cx, const source *link) {
    cx->job->focus.source = link;
    cx->job->focus.input = link ? link->bytes : (span){0};
}

const uint8_t *source_same_place(const source *link, const uint8_t *at) {
    (void)link;
    return at;
}

static bool keep_bytes(context *cx, source *link) {
    (void)cx, (void)link;
    return true;
}

const source_step step_verbatim = {keep_bytes, source_same_place, false};
