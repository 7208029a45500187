#include "operation/diff_mismatches.h"

#include "output/pump.h"
#include "tensor/window.h"
#include "values/list.h"

typedef struct value_writer {
    plan element;
    pump flow;
    vector text;
} value_writer;

/* One element as json writes it. The text lasts as long as the job. */
static const char *value_text(value_writer *w, const tensor *t, uint64_t index, bool in_quotes) {
    context *cx = w->element.cx;
    element_room room;
    tensor one = tensor_element(cx, t, index, &room);
    plan_clear(&w->element);
    w->text.size = 0;
    if (list_write(&(json_out){.plan = &w->element}, &one,
                   (list_style){.quotes_64_bits = in_quotes})) {
        pump_all(&w->flow, &w->element, &w->text);
    }
    return (const char *)text_copy(cx->job->lasting, vector_span(w->text)).data;
}

/* The worst is kept after the first ones, unless it is among them. */
void diff_keep_mismatches(const diff_side *sides, const pairing *both, const tally *sums,
                          tenconv_comparison *result) {
    context *cx = sides->read.cx;
    size_t worst = 0;
    while (worst < sums->first_count && sums->first[worst] != sums->worst) {
        worst++;
    }
    size_t count = (size_t)greatest(sums->first_count, worst + 1);
    tenconv_mismatch *kept = allocate(cx, count, sizeof *kept);
    value_writer writer = {.element.cx = sides->scratch};
    for (size_t side = 0; kept && side < 2; side++) {
        bool in_quotes = option_quotes_64_bits(cx, &sides[side].given, both->sides[side]);
        SIDE_SCOPE(&sides[side]);
        for (size_t i = 0; i < count && !failed(cx); i++) {
            kept[i].index = i == worst ? sums->worst : sums->first[i];
            kept[i].values[side] = value_text(&writer, both->sides[side], kept[i].index, in_quotes);
        }
    }
    result->first = kept;
    result->first_count = sums->first_count;
    result->worst = kept ? kept + worst : NULL;
}
