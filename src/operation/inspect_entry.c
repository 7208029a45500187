#include "operation/inspect_entry.h"

#include "operation/inspect_summary.h"
#include "operation/visit.h"
#include "tensor/deferred.h"
#include "tensor/ragged.h"
#include "values/list.h"
#include "values/proto.h"

static void put_real(json_out *out, const char *key, const double *value) {
    json_out_key(out, key);
    if (value) {
        plan_number(out->plan, NUMBER_FLOAT64, value, NON_FINITE_QUOTED);
    } else {
        plan_text(out->plan, "null");
    }
}

static void write_index(json_out *out, const tenconv_summary *summary, uint64_t at) {
    uint64_t stride = summary->count;
    plan_text(out->plan, "[");
    for (size_t i = 0; i < summary->rank; i++) {
        stride /= (uint64_t)summary->dims[i];
        plan_text(out->plan, i == 0 ? "" : out->is_pretty ? ", " : ",");
        plan_uint(out->plan, at / stride);
        at %= stride;
    }
    plan_text(out->plan, "]");
}

static void put_extreme_at(json_out *out, const char *key, const tenconv_summary *summary,
                           uint64_t at) {
    json_out_key(out, key);
    if (summary->finite) {
        write_index(out, summary, at);
    } else {
        plan_text(out->plan, "null");
    }
}

static void put_places(json_out *out, const char *key, const tenconv_summary *summary,
                       const uint64_t *places, uint64_t found) {
    json_out_key(out, key);
    json_out_open(out, '[');
    for (size_t i = 0; i < least(found, TENCONV_PLACES); i++) {
        json_out_item(out);
        write_index(out, summary, places[i]);
    }
    json_out_close(out, ']');
}

static void put_rows(json_out *out, const char *key, const uint64_t *rows, uint64_t found) {
    if (!rows) {
        json_put_text(out, key, NULL);
        return;
    }
    number_run run = run_of(NUMBER_UINT64, rows, least(found, TENCONV_PLACES));
    json_out_key(out, key);
    json_out_numbers(out, &run, false);
}

static void write_stats(json_out *out, const tenconv_summary *summary) {
    if (!summary->has_stats) {
        json_put_text(out, "stats", NULL);
        return;
    }
    json_out_key(out, "stats");
    json_out_open(out, '{');
    json_out_key(out, "min");
    plan_text(out->plan, summary->min);
    json_out_key(out, "max");
    plan_text(out->plan, summary->max);
    put_real(out, "mean", summary->finite ? &summary->mean : NULL);
    put_real(out, "std", summary->finite ? &summary->std : NULL);
    json_put_int(out, "nan", (int64_t)summary->nan);
    json_put_int(out, "inf", (int64_t)summary->inf);
    json_put_int(out, "zeros", (int64_t)summary->zeros);
    number_run bins = run_of(NUMBER_UINT64, summary->histogram, TENCONV_HISTOGRAM_BINS);
    json_out_key(out, "histogram");
    json_out_numbers(out, &bins, false);
    put_extreme_at(out, "min_at", summary, summary->min_at);
    put_extreme_at(out, "max_at", summary, summary->max_at);
    put_places(out, "nan_at", summary, summary->nan_at, summary->nan);
    put_places(out, "inf_at", summary, summary->inf_at, summary->inf);
    put_rows(out, "nan_rows", summary->nan_rows, summary->nan);
    put_rows(out, "inf_rows", summary->inf_rows, summary->inf);
    json_out_close(out, '}');
}

void text_facts_add(text_facts *facts, const tensor *part) {
    /* The last string of a short list stands for all that follow. */
    uint64_t distinct = least(part->count, greatest(part->stored, 1));
    for (uint64_t i = 0; part->dtype->kind == KIND_STRING && i < distinct; i++) {
        size_t size = tensor_string(part, i).size;
        facts->empty += size ? 0 : i + 1 < distinct ? 1 : part->count - i;
        facts->shortest = facts->has_strings ? least(facts->shortest, size) : size;
        facts->longest = greatest(facts->longest, size);
        facts->has_strings = true;
    }
}

static void write_text_facts(json_out *out, const text_facts *facts) {
    if (!facts->has_strings) {
        json_put_text(out, "text", NULL);
        return;
    }
    json_out_key(out, "text");
    json_out_open(out, '{');
    json_put_int(out, "empty", (int64_t)facts->empty);
    json_put_int(out, "shortest", (int64_t)facts->shortest);
    json_put_int(out, "longest", (int64_t)facts->longest);
    json_out_close(out, '}');
}

static void put_digits(plan *out, wide_size value) {
    if (value >= 10) {
        put_digits(out, value / 10);
    }
    plan_uint(out, (uint64_t)(value % 10));
}

static void write_head(json_out *out, const tensor *t, bool in_quotes) {
    tensor head = *t;
    head.count = least(t->count, HEAD_VALUES);
    head.stored = least(t->stored, HEAD_VALUES);
    if (t->dtype->kind == KIND_STRING) { /* the plan borrows values, and outlives the tensor */
        span *strings = allocate(out->plan->cx, head.stored, sizeof *strings);
        for (size_t i = 0; strings && i < head.stored; i++) {
            strings[i] = text_copy(out->plan->cx, tensor_string(t, i));
        }
        head.data = strings;
    } else if (t->deferred) {
        tensor_hold(out->plan->cx, &head);
    } else if (dtype_size(t->dtype)) {
        span numbers = {(size_t)head.stored * dtype_size(t->dtype), t->data};
        head.data = text_copy(out->plan->cx, numbers).data;
    }
    list_write(out, &head, (list_style){.is_flat = true, .quotes_64_bits = in_quotes});
}

static void open_entry(json_out *out, const tensor *t) {
    json_out_item(out);
    json_out_open(out, '{');
    if (t->is_named) {
        json_put_string(out, "name", t->name);
    } else {
        json_put_text(out, "name", NULL);
    }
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

findings inspect_whole(workspace *work, context *scratch, const tensor *t) {
    context *cx = &work->cx;
    findings found = {t, *t, .summary = summary_start(t)};
    found.bytes = t->lacks_values && dtype_size(t->dtype) == 0 ? 0 : tensor_content_size(t);
    if (!option_is_true(&work->options, OPTION_STATS)) {
        return found;
    }
    found.in_quotes = option_quotes_64_bits(cx, &work->options, t);
    text_facts_add(&found.text, t);
    if (has_statistics(t->dtype)) {
        statistics stats;
        tensor_statistics(cx, t, &stats);
        summary_add_statistics(cx, t, &stats, found.in_quotes, &found.summary);
    }
    if (found.summary.has_stats && t->row_lengths) {
        find_rows(scratch, &work->read, t, &found.summary);
    }
    if (document_count(&work->read.doc) == 1) {
        summary_add_corners(cx, t, 0, &found.summary);
    }
    return found;
}

void inspect_put_entry(workspace *work, json_out *out, const findings *found) {
    context *cx = &work->cx;
    const tensor *t = found->t;
    span label = t->label ? t->label->find(t->label) : span_of("");
    tenconv_summary summary = found->summary;
    summary.label = label.size ? (const char *)text_copy(cx, label).data : NULL;
    summary.label_size = summary.label ? label.size : 0;
    vector_add(cx, &work->summaries, &summary, sizeof summary);
    open_entry(out, t);
    json_put_text(out, "dtype", t->dtype->name);
    json_put_text(out, "encoding", t->encoding ? t->encoding->name : NULL);
    if (label.size) {
        json_put_string(out, "label", label);
    } else {
        json_put_text(out, "label", NULL);
    }
    json_put_shape(out, "shape", t->shape);
    json_put_int(out, "count", (int64_t)t->count);
    json_out_key(out, "bytes");
    if (t->lacks_values && dtype_size(t->dtype) == 0) {
        plan_text(out->plan, "null");
    } else {
        put_digits(out->plan, found->bytes);
    }
    json_put_text(out, "storage",
                  t->proto ? tenconv_option_at(OPTION_STORAGE)->values[t->proto_storage] : NULL);
    json_out_key(out, "head");
    if (option_is_true(&work->options, OPTION_STATS)) {
        write_head(out, &found->head, found->in_quotes);
    } else {
        plan_text(out->plan, "null");
    }
    write_text_facts(out, &found->text);
    write_stats(out, &found->summary);
    json_out_close(out, '}');
    if (t->proto) {
        proto_warn_unknown(cx, t->proto);
    }
}

void inspect_foreign(workspace *work, json_out *out, const tensor *listed, const char *problem) {
    static const char *const unknown[] = {"dtype", "encoding", "label", "shape", "count",
                                          "bytes", "storage",  "head",  "text",  "stats"};
    context *cx = &work->cx;
    tenconv_summary summary = summary_start(listed);
    summary.problem = problem;
    vector_add(cx, &work->summaries, &summary, sizeof summary);
    open_entry(out, listed);
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        json_put_text(out, unknown[i], NULL);
    }
    json_put_text(out, "problem", problem);
    json_out_close(out, '}');
}
