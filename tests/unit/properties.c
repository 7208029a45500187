/* What must hold for every input, for the round-trip tests and the fuzzers alike. */
#include "support.h"

#include "api/job.h"
#include "read/load.h"
#include "values/list.h"

#include <math.h>

/* The values as flat JSON, which tells all values apart but NaNs. */
static span values_text(context *cx, const tensor *t) {
    plan text = {.cx = cx};
    vector bytes = {0};
    REQUIRE(list_write(&(json_out){.plan = &text}, t, (list_style){.is_flat = true}));
    REQUIRE(pump_all(&(pump){0}, &text, &bytes));
    return vector_span(bytes);
}

/* safetensors may change the order, to align its tensors. */
static const tensor *partner_of(const tensor *t, size_t index, const opened *after) {
    bool may_be_moved = strcmp(opened_format(after)->info.name, "safetensors") == 0;
    for (size_t i = 0; may_be_moved && i < document_count(&after->doc); i++) {
        if (span_equal(document_tensor(&after->doc, i)->name, tensor_name(t))) {
            return document_tensor(&after->doc, i);
        }
    }
    return document_tensor(&after->doc, index);
}

static void require_same(tenconv_job *before, const tenconv_job *after, bool keeps_empty_shapes) {
    REQUIRE(document_count(&before->work.read.doc) == document_count(&after->work.read.doc));
    for (size_t i = 0; i < document_count(&before->work.read.doc); i++) {
        const tensor *a = document_tensor(&before->work.read.doc, i);
        const tensor *b = partner_of(a, i, &after->work.read);
        REQUIRE(dtype_plain(a->dtype) == dtype_plain(b->dtype) && a->count == b->count);
        REQUIRE(shape_matches(a->shape, b->shape) || (a->count == 0 && !keeps_empty_shapes));
        REQUIRE(a->count > 1 << 20 ||
                span_equal(values_text(&before->work.cx, a), values_text(&before->work.cx, b)));
    }
}

/* raw, csv and the serving bodies carry no dtype. False if a name cannot be put in an option. */
static bool supply_what_is_lost(tenconv_job *reader, const tenconv_job *writer, bool keeps_names,
                                bool lacks_shape) {
    for (size_t i = 0; i < document_count(&writer->work.read.doc); i++) {
        const tensor *t = document_tensor(&writer->work.read.doc, i);
        char text[8192] = "";
        bool has_name = t->is_named && keeps_names;
        if (has_name && (t->name.size > 1000 || memchr(t->name.data, 0, t->name.size) ||
                         (t->name.size && span_end(t->name)[-1] == ':'))) {
            return false;
        }
        snprintf(text, sizeof text, "%.*s%s%s", has_name ? (int)t->name.size : 0,
                 has_name ? (const char *)t->name.data : "", has_name ? ":" : "", t->dtype->name);
        tenconv_set(reader, "dtype", text);
        text[0] = 0;
        for (size_t d = 0; lacks_shape && d < t->shape.rank; d++) {
            snprintf(text + strlen(text), 32, "%" PRId64 ",", t->shape.dims[d]);
        }
        if (lacks_shape) {
            tenconv_set(reader, "shape", text);
        }
    }
    return true;
}

bool reshapes_tensors(const tenconv_format_info *info) {
    static const char *const prefixes[] = {"request-log", "csv",     "jsonl",    "bytes",
                                           "example",     "records", "dataframe"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (span_starts(span_of(info->name), prefixes[i])) {
            return true;
        }
    }
    return false;
}

tenconv_code check_round_trip(const char *query, span input, const tenconv_format_info *to) {
    tenconv_job *writer = new_exact_job(NULL);
    tenconv_set(writer, "to", to->name);
    outcome written = run_job(writer, query, input, 1500);
    tenconv_code code = written.code;
    tenconv_job *reader = new_exact_job(NULL);
    bool is_raw = span_starts(span_of(to->name), "raw");
    bool is_table = strcmp(to->name, "jsonl") == 0 || strcmp(to->name, "dataframe") == 0;
    bool is_serving = span_starts(span_of(to->name), "serving") || is_table;
    bool is_csv = strcmp(to->name, "csv") == 0;
    bool is_set = writer->work.read.doc.is_set;
    bool is_ragged_lines = false; /* whose lengths are not read back if they are all equal */
    for (size_t i = 0; is_table && i < document_count(&writer->work.read.doc); i++) {
        is_ragged_lines |= document_tensor(&writer->work.read.doc, i)->is_row_lengths;
    }
    /* A table of text is read back as its columns, and not as one matrix. */
    const tensor *only =
        is_csv && !is_set && !code ? document_tensor(&writer->work.read.doc, 0) : NULL;
    bool is_text_matrix = only && only->dtype->kind == KIND_STRING && only->shape.rank == 2;
    if (code == TENCONV_OK && !is_ragged_lines &&
        (!(is_raw || is_serving || is_csv) ||
         supply_what_is_lost(reader, writer, !is_raw && !only,
                             is_raw || (only && !is_text_matrix)))) {
        tenconv_set(reader, "from", to->name);
        set_options(reader, is_raw ? "decode=none" : "");
        set_options(reader, !is_csv ? "" : is_set ? "separator=comma&header=true" : "header=false");
        outcome read = run_job(reader, "op=inspect", answer_of(&written), 4096);
        if (read.code != TENCONV_OK) {
            fprintf(stderr, "%s with %s is not read back: %s\n", to->name, query,
                    tenconv_error(reader)->detail);
        }
        REQUIRE(read.code == TENCONV_OK && !strstr(read.warnings, "nonstandard_syntax"));
        if (is_csv ? !is_text_matrix : !reshapes_tensors(to)) {
            REQUIRE(!strstr(read.warnings, "lost_precision"));
            REQUIRE(opened_load_all(&reader->work.read, (purpose){0})); /* inspect keeps none */
            require_same(writer, reader, !is_serving);
        }
        outcome_free(&read);
    } else {
        tenconv_job_free(reader);
    }
    outcome_free(&written);
    return code;
}

static const tenconv_format_info *draw_written_format(uint64_t *seed) {
    for (;;) {
        const tenconv_format_info *drawn = tenconv_format_at(draw(seed) % 128);
        if (drawn && drawn->can_write) {
            return drawn;
        }
    }
}

static void require_same_summary(const tenconv_summary *a, const tenconv_summary *b) {
    double tolerance = 1e-9 * fabs(a->mean) + 1e-9 * a->std;
    REQUIRE(b && fabs(a->mean - b->mean) <= tolerance && fabs(a->std - b->std) <= tolerance);
    REQUIRE(a->corner_rows == b->corner_rows && a->corner_columns == b->corner_columns);
    for (size_t i = 0; i < a->corner_rows * a->corner_columns; i++) {
        REQUIRE(a->corners[i].at == b->corners[i].at &&
                strcmp(a->corners[i].text, b->corners[i].text) == 0);
    }
}

/* But for the sums, whose last digits depend on how they were grouped, and the warnings, which may
 * tell their losses in another order. */
static bool is_same_report(const char *a, const char *b) {
    while (*a == *b && *a && strncmp(a, "\"warnings\":[", 12) != 0) {
        bool is_sum = strncmp(a, "\"mean\":", 7) == 0 || strncmp(a, "\"std\":", 6) == 0;
        a += is_sum ? strcspn(a, ",") : 1;
        b += is_sum ? strcspn(b, ",") : 1;
    }
    return *a == *b;
}

/* Of a set in portions, only the first names are searched for the one that was meant. */
static const char *without_guess(const tenconv_problem *error) {
    const char *names = strstr(error->detail, "he names are ");
    return error->code == TENCONV_NO_SUCH_TENSOR && names ? names : error->detail;
}

bool check_in_batches_of(unsigned batch_bytes, const char *query, span input) {
    char batched_query[512];
    snprintf(batched_query, sizeof batched_query, "%s&batch_bytes=%u", query, batch_bytes);
    outcome whole = run_query(query, input);
    outcome parts = run_job(new_exact_job(NULL), batched_query, input, 1 + batch_bytes % 97);
    const tenconv_problem *expected = tenconv_error(whole.job);
    const tenconv_problem *found = tenconv_error(parts.job);
    bool is_same = whole.code == TENCONV_TOO_LARGE || !whole.code == !found->code;
    if (whole.code == TENCONV_OK) {
        is_same &= strlen(whole.warnings) == strlen(parts.warnings) &&
                   (strstr(query, "op=inspect") ? is_same_report(whole.bytes, parts.bytes)
                                                : span_equal(answer_of(&whole), answer_of(&parts)));
    } else if (whole.code != TENCONV_TOO_LARGE && strstr(query, "&tensor=") &&
               !(strstr(query, "unpack") && strstr(query, "cast"))) {
        /* Of faults in several tensors or steps, batches name the one in the earliest rows. */
        is_same &= strcmp(without_guess(expected), without_guess(found)) == 0 &&
                   expected->offset == found->offset;
    }
    if (!is_same) {
        fprintf(stderr, "%s\nwhole: %s %s %s\nparts: %s %s %s\n", batched_query, expected->detail,
                whole.warnings, whole.bytes, found->detail, parts.warnings, parts.bytes);
    }
    REQUIRE(is_same);
    for (size_t i = 0; tenconv_summary_at(whole.job, i); i++) {
        require_same_summary(tenconv_summary_at(whole.job, i), tenconv_summary_at(parts.job, i));
    }
    bool has_succeeded = whole.code == TENCONV_OK;
    outcome_free(&whole);
    outcome_free(&parts);
    return has_succeeded;
}

static void check_batches(const char *from, span input, uint64_t *seed) {
    static const char *const variations[] = {"",
                                             "record=1:",
                                             "slice=1::2",
                                             "slice=:-1",
                                             "missing=0",
                                             "pad=0",
                                             "cast=int8",
                                             "cast=float16",
                                             "unpack=pb",
                                             "unpack=json",
                                             "unpack=pb&slice=1:",
                                             "partial=true",
                                             "rename=*=x*",
                                             "finite=true",
                                             "exclude=1*",
                                             "match=[1-4a]*",
                                             "stack=s",
                                             "stack=s&cast=float32&slice=1::2"};
    static const char *const targets[] = {"to=jsonl", "to=jsonl", "to=csv", "to=json",
                                          "to=tfrecord"};
    for (int inspects = 0; inspects < 2; inspects++) {
        char query[256];
        snprintf(query, sizeof query, "max_tensor=1000000&from=%s&%s&%s", from,
                 inspects ? "op=inspect" : targets[draw(seed) % COUNT_OF(targets)],
                 variations[draw(seed) % COUNT_OF(variations)]);
        check_in_batches_of(1 + (unsigned)(draw(seed) % (input.size / 8 + 1)), query, input);
    }
}

/* The input as two files. Whatever the options, an answer or an error must come of it. */
static void check_as_two_files(const char *from, span input, uint64_t *seed) {
    static const char *const variations[] = {"combine=rows",
                                             "combine=rows&batch_bytes=16",
                                             "combine=rows&stack=s&cast=float32&finite=true",
                                             "combine=files&rename=*/*=*.*",
                                             "combine=files&exclude=b*&rename=*a*=*",
                                             "combine=files&stack=s&slice=:1",
                                             "combine=files&finite=true"};
    tenconv_job *job = new_exact_job(NULL);
    tenconv_set_max_tensor(job, 65536);
    set_options(job, variations[draw(seed) % COUNT_OF(variations)]);
    if (from) {
        tenconv_set(job, "from", from);
        set_options(job,
                    format_named(span_of(from))->has_records && draw(seed) % 2 ? "record=1:3" : "");
    }
    bool inspects = draw(seed) % 2;
    set_options(job, inspects ? "" : "to=jsonl");
    size_t second = draw(seed) % 2 ? input.size : draw(seed) % (input.size + 1);
    tenconv_add_input(job, &(tenconv_input){NULL, "a", input.data, .size = input.size});
    tenconv_add_input(job, &(tenconv_input){NULL, "b", input.data, .size = second});
    tenconv_code code = tenconv_run(job, inspects ? "inspect" : "convert");
    char piece[4096];
    for (size_t pieces = 0; !code && pieces < 256 && tenconv_read(job, piece, sizeof piece);) {
        pieces++;
    }
    /* Every error is known before the first byte. */
    REQUIRE(code != TENCONV_INTERNAL && tenconv_error(job)->code == code);
    tenconv_job_free(job);
}

bool check_any_input(const char *from, span input) {
    static const char *const variations[] = {"",
                                             "storage=fields",
                                             "storage=content",
                                             "pretty=true",
                                             "layout=flat&int64=string",
                                             "binary=true",
                                             "cast=float16",
                                             "cast=complex128&storage=fields",
                                             "cast=int8",
                                             "match=*[a-m]*&match=?",
                                             "slice=::-1",
                                             "slice=...,1::2&storage=fields",
                                             "slice=-1&cast=float64",
                                             "transpose=1,0",
                                             "slice=...,:3&transpose=2,0,1",
                                             "reshape=-1,2",
                                             "pad=0",
                                             "rename=*=x*",
                                             "formulas=keep",
                                             "model=m&model_version=2"};
    uint64_t seed = input.size;
    for (size_t i = 0; i < input.size; i++) {
        seed = seed * 31 + input.data[i];
    }
    if (from && format_named(span_of(from))->has_records) {
        check_batches(from, input, &(uint64_t){seed});
    }
    check_as_two_files(from, input, &(uint64_t){seed});
    char query[256];
    bool is_raw = from && span_starts(span_of(from), "raw");
    int used = snprintf(query, sizeof query, "max_tensor=65536&%s%s", from ? "from=" : "",
                        from ? from : "");
    if (is_raw || draw(&seed) % 8 == 0) {
        used += snprintf(query + used, 64, "&dtype=%d%s", (int)(draw(&seed) % 30 + 1),
                         draw(&seed) % 2 ? "&shape=-1,2" : "");
    }
    snprintf(query + used, 64, "&op=inspect");
    outcome seen = run_query(query, input);
    tenconv_code code = seen.code;
    /* inspect lists a column whose missing values cannot be filled, and convert refuses it. */
    span report = code == TENCONV_OK ? answer_of(&seen) : span_of("");
    bool has_holes =
        memmem(report.data, report.size, "\"problem\":", strlen("\"problem\":")) != NULL;
    outcome_free(&seen);
    REQUIRE(code != TENCONV_INTERNAL && code != TENCONV_BAD_OPTION);
    if (code == TENCONV_OK && draw(&seed) % 4 == 0) { /* what can be read can be listed */
        snprintf(query + used, 64, "&op=inspect&stats=false");
        outcome listed = run_query(query, input);
        REQUIRE(listed.code == TENCONV_OK);
        outcome_free(&listed);
    }
    for (int i = 0; code == TENCONV_OK && i < 2; i++) {
        const tenconv_format_info *to = draw_written_format(&seed);
        const char *variation = variations[draw(&seed) % COUNT_OF(variations)];
        snprintf(query + used, 64, "&%s", variation);
        tenconv_code written = check_round_trip(query, input, to);
        bool is_refused_cast =
            (strstr(variation, "cast") || strstr(variation, "pad")) &&
            (written == TENCONV_INVALID_DTYPE || written == TENCONV_INVALID_VALUE ||
             written == TENCONV_OUT_OF_RANGE);
        bool is_refused_shape = written == TENCONV_INVALID_SHAPE &&
                                (strstr(variation, "slice") || strstr(variation, "transpose") ||
                                 strstr(variation, "reshape"));
        REQUIRE(written == TENCONV_OK || written == TENCONV_UNREPRESENTABLE ||
                written == TENCONV_TOO_LARGE || written == TENCONV_AMBIGUOUS_TENSOR ||
                written == TENCONV_NO_SUCH_TENSOR || is_refused_cast || is_refused_shape ||
                (has_holes && written == TENCONV_INVALID_VALUE));
    }
    return code == TENCONV_OK;
}
