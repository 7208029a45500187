#include "operation/inspect_entry.h"

#include "option/options.h"
#include "tensor/deferred.h"
#include "values/list.h"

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

void inspect_put_head(json_out *out, const findings *found) {
    const tensor *t = &found->head;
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
    list_write(out, &head, (list_style){.is_flat = true, .quotes_64_bits = found->in_quotes});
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

void inspect_put_entry(json_out *out, const findings *found, bool has_stats) {
    const tensor *t = found->t;
    span label = {found->summary.label_size, (const uint8_t *)found->summary.label};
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
    if (has_stats) {
        inspect_put_head(out, found);
    } else {
        plan_text(out->plan, "null");
    }
    write_text_facts(out, &found->text);
    write_stats(out, &found->summary);
    json_out_close(out, '}');
}

void inspect_put_foreign(json_out *out, const tensor *listed, const char *problem) {
    static const char *const unknown[] = {"dtype", "encoding", "label", "shape", "count",
                                          "bytes", "storage",  "head",  "text",  "stats"};
    open_entry(out, listed);
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        json_put_text(out, unknown[i], NULL);
    }
    json_put_text(out, "problem", problem);
    json_out_close(out, '}');
}
