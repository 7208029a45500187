/* inspect: a report of a document's tensors. */
#include "format/metadata.h"
#include "operation/operation.h"
#include "operation/visit.h"
#include "read/list.h"
#include "tensor/statistics.h"
#include "values/list.h"
#include "values/proto.h"
#include "values/weight.h"

enum { HEAD_VALUES = 16 };

static void print_extreme(const tensor *t, const uint64_t *value, bool in_quotes, char text[32]) {
    phrase shown = {{0}};
    const char *mark =
        in_quotes && t->dtype->bits == 64 && t->dtype->kind != KIND_FLOAT ? "\"" : "";
    phrase_add(&shown, "%s%s%s", mark, number_phrase(t->dtype->number, value).text, mark);
    memcpy(text, shown.text, 32);
}

static tenconv_summary summarise(context *cx, const tensor *t, bool in_quotes) {
    tenconv_summary summary = {.name = t->is_named ? (const char *)t->name.data : NULL,
                               .name_size = t->is_named ? t->name.size : 0,
                               .dtype = t->dtype->name,
                               .dims = t->shape.dims,
                               .rank = t->shape.rank,
                               .count = t->count,
                               .has_stats = dtype_size(t->dtype) && t->dtype->kind != KIND_COMPLEX,
                               .min = "null",
                               .max = "null"};
    if (!summary.has_stats) {
        return summary;
    }
    statistics stats;
    tensor_statistics(cx, t, &stats);
    if (stats.finite) {
        print_extreme(t, &stats.min, in_quotes, summary.min);
        print_extreme(t, &stats.max, in_quotes, summary.max);
    }
    summary.finite = stats.finite;
    summary.mean = stats.mean;
    summary.std = stats.std;
    summary.nan = stats.nan;
    summary.inf = stats.inf;
    summary.zeros = stats.zeros;
    memcpy(summary.histogram, stats.histogram, sizeof summary.histogram);
    return summary;
}

static void put_real(json_out *out, const char *key, const double *value) {
    json_out_key(out, key);
    if (value) {
        plan_number(out->plan, NUMBER_FLOAT64, value, NON_FINITE_QUOTED);
    } else {
        plan_text(out->plan, "null");
    }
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
    if (dtype_size(t->dtype)) { /* the plan borrows numbers, and outlives the tensor */
        span numbers = {(size_t)head.stored * dtype_size(t->dtype), t->data};
        head.data = text_copy(out->plan->cx, numbers).data;
    }
    list_write(out, &head, (list_style){.is_flat = true, .quotes_64_bits = in_quotes});
}

static void write_tensor(task *work, json_out *out, const tensor *t) {
    bool in_quotes = option_quotes_64_bits(&work->options, t);
    tenconv_summary summary = summarise(&work->cx, t, in_quotes);
    vector_add(&work->cx, &work->summaries, &summary, sizeof summary);
    json_out_item(out);
    json_out_open(out, '{');
    if (t->is_named) {
        json_put_string(out, "name", t->name);
    } else {
        json_put_text(out, "name", NULL);
    }
    json_put_text(out, "dtype", t->dtype->name);
    json_put_shape(out, "shape", t->shape);
    json_put_int(out, "count", (int64_t)t->count);
    json_out_key(out, "bytes");
    put_digits(out->plan, tensor_content_size(t));
    json_put_text(out, "storage",
                  t->proto ? tenconv_option_at(OPTION_STORAGE)->values[t->proto_storage] : NULL);
    json_out_key(out, "head");
    write_head(out, t, in_quotes);
    write_stats(out, &summary);
    json_out_close(out, '}');
    if (t->proto) {
        proto_warn_unknown(&work->cx, t->proto);
    }
}

static void write_tensors(task *work, json_out *out) {
    context *cx = &work->cx;
    const opened *o = &work->read;
    size_t count = document_count(&o->doc);
    float start = cx->stage_end;
    float share = (1 - start) / (float)greatest(count, 1);
    float loading = format_is_text(o->reading.format) ? 0.5F : 0;
    visit v = visit_start(work);
    for (size_t i = 0; i < count && !failed(cx); i++) {
        tensor t;
        progress_stage(cx, start + share * ((float)i + loading));
        if (visit_load(o, i, &t)) {
            progress_stage(cx, start + share * (float)(i + 1));
            document_focus(cx, &o->doc, &t);
            write_tensor(work, out, &t);
        }
        cx->subject = NULL;
        visit_release(&v);
    }
}

static void write_warnings(const context *cx, json_out *out) {
    json_out_key(out, "warnings");
    json_out_open(out, '[');
    for (size_t i = 0; i < cx->warning_count; i++) {
        json_out_item(out);
        json_out_open(out, '{');
        json_put_text(out, "code", tenconv_code_at(cx->warnings[i].code)->name);
        json_put_text(out, "detail", cx->warnings[i].detail);
        json_out_close(out, '}');
    }
    json_out_close(out, ']');
}

static void write_report(task *work) {
    context *cx = &work->cx;
    const document *doc = &work->read.doc;
    json_out out = {.plan = &work->plan,
                    .is_pretty = option_is_true(&work->options, OPTION_PRETTY)};
    json_out_open(&out, '{');
    json_put_text(&out, "format", work->answer.from->name);
    if (work->read.reading.format->has_records) {
        json_put_int(&out, "records", (int64_t)doc->record_count);
    }
    json_out_key(&out, "metadata");
    metadata_write_object(&out, doc);
    json_out_key(&out, "tensors");
    json_out_open(&out, '[');
    write_tensors(work, &out);
    json_out_close(&out, ']');
    write_warnings(cx, &out); /* last, since writing a head may add one */
    json_out_close(&out, '}');
    json_out_finish(&out);
}

static bool check_options(task *work) {
    if (option_format(&work->options, OPTION_TO)) {
        return reject(&work->cx, TENCONV_BAD_OPTION, NULL,
                      "inspect writes no tensor, so it takes no \"to\"");
    }
    return option_is_true(&work->options, OPTION_CHECK) ||
           reject(&work->cx, TENCONV_BAD_OPTION, NULL,
                  "inspect needs the values, which check=false does not read: convert to protojson "
                  "with it");
}

static bool inspect(task *work) {
    if (check_options(work) && task_detect(work) && opened_list(&work->read)) {
        write_report(work);
    }
    return !failed(&work->cx);
}

const operation operation_inspect = {
    .info = {"inspect", "Show a document's tensors and their statistics.", ROLES("file")},
    .takes = FOR_READING | FOR_MODELS | FOR_INSPECTING,
    .run = inspect,
};
