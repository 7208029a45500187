#include "operation/inspect_tensor.h"

#include "operation/fit.h"
#include "operation/inspect_summary.h"
#include "tensor/ragged.h"
#include "values/proto.h"

static bool shows_values(const inspection *in) {
    return option_is_true(in->o->options, OPTION_STATS);
}

purpose inspect_aim(const inspection *in) {
    return (purpose){.wanted = shows_values(in) ? LOAD_ALL : LOAD_SHAPE,
                     .lists_holes = !in->fitted && !option_is_true(in->o->options, OPTION_STRICT)};
}

/* The place of a value in a ragged column does not tell its row. */
static void find_rows(context *scratch, const opened *o, const tensor *t,
                      tenconv_summary *summary) {
    size_t counts[] = {(size_t)least(summary->nan, TENCONV_PLACES),
                       (size_t)least(summary->inf, TENCONV_PLACES)};
    uint64_t *rows = allocate(o->cx, counts[0] + counts[1] + 1, sizeof *rows);
    size_t index = (size_t)(t->row_lengths - document_tensor(&o->doc, 0));
    tensor lengths;
    if (!rows ||
        (counts[0] + counts[1] && !visit_load(scratch, o, index, (purpose){0}, &lengths))) {
        return;
    }
    uint64_t places[2 * TENCONV_PLACES]; /* along the first axis, since `unpack` may add others */
    for (size_t i = 0; i < counts[0] + counts[1]; i++) {
        places[i] = (i < counts[0] ? summary->nan_at[i] : summary->inf_at[i - counts[0]]) /
                    (t->count / (uint64_t)t->shape.dims[0]);
    }
    rows_of_places(&lengths, places, counts[0], rows);
    rows_of_places(&lengths, places + counts[0], counts[1], rows + counts[0]);
    summary->nan_rows = rows;
    summary->inf_rows = rows + counts[0];
}

static void measure(const inspection *in, findings *found) {
    context *cx = in->o->cx;
    const tensor *t = found->t;
    text_facts_add(&found->text, t);
    if (has_statistics(t->dtype)) {
        statistics stats;
        tensor_statistics(in->loads->scratch, t, &stats);
        summary_add_statistics(cx, t, &stats, found->in_quotes, &found->summary);
    }
    if (found->summary.has_stats && t->row_lengths) {
        find_rows(in->loads->scratch, in->o, t, &found->summary);
    }
    if (!document_has_several(&in->o->doc)) {
        summary_add_corners(cx, t, 0, &found->summary);
    }
}

static void hand_on(const inspection *in, size_t index, findings *found) {
    context *cx = in->o->cx;
    const tensor *t = found->t;
    if (in->fitted) {
        fit_note(in->fitted, index, t);
    }
    span label = t->label ? t->label->find(t->label) : span_of("");
    found->summary.label = label.size ? (const char *)text_copy(cx, label).data : NULL;
    found->summary.label_size = failed(cx) ? 0 : label.size;
    if (in->summaries) {
        vector_add(cx, in->summaries, &found->summary, sizeof found->summary);
    }
    if (in->out) {
        inspect_put_entry(in->out, found, shows_values(in));
    } else if (!in->summaries && shows_values(in)) { /* writing a value may add a warning */
        inspect_put_head(&(json_out){.plan = &(plan){.cx = in->loads->scratch}}, found);
    }
    if (t->proto) {
        proto_warn_unknown(cx, t->proto);
    }
}

static void report_loaded(const inspection *in, size_t index, const tensor *t) {
    context *cx = in->o->cx;
    TENSOR_SCOPE(cx, &in->o->doc, t);
    if (in->progress_end > 0) {
        progress_stage(cx, in->progress_end);
    }
    findings found = {t, *t, .summary = summary_start(t)};
    found.bytes = t->lacks_values && dtype_size(t->dtype) == 0 ? 0 : tensor_content_size(t);
    found.in_quotes =
        shows_values(in) && option_quotes_64_bits(in->loads->scratch, in->o->options, t);
    if (shows_values(in) && (in->out || in->summaries)) {
        measure(in, &found);
    }
    hand_on(in, index, &found);
}

static void report_foreign(const inspection *in, const tensor *listed, const char *problem) {
    tenconv_summary summary = summary_start(listed);
    summary.problem = problem;
    if (in->summaries) {
        vector_add(in->o->cx, in->summaries, &summary, sizeof summary);
    }
    if (in->out) {
        inspect_put_foreign(in->out, listed, problem);
    }
}

void inspect_tensor(const inspection *in, size_t index, const findings *batched) {
    const opened *o = in->o;
    purpose aim = inspect_aim(in);
    aim.streams = true;
    tensor t;
    const char *problem = NULL;
    if (batched && batched->t) {
        findings found = *batched;
        TENSOR_SCOPE(o->cx, &o->doc, found.t);
        hand_on(in, index, &found);
    } else if (visit_load(in->loads->scratch, o, index, aim, &t)) {
        report_loaded(in, index, &t);
    } else if ((aim.lists_holes && (problem = visit_take_holes(o, &t))) ||
               (!in->fitted && (problem = visit_take_problem(o, &t)))) {
        report_foreign(in, document_tensor(&o->doc, index), problem);
    }
    visit_release(in->loads);
}
