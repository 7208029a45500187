#include "cli/summaries.h"

#include "cli/corners.h"
#include "cli/table.h"
#include "common/streams.h"
#include "common/terminal.h"

#include <inttypes.h>
#include <string.h>

static void add_shape(table *rows, const int64_t *dims, size_t rank) {
    char text[128] = "[";
    size_t i = 0;
    for (; i < rank && strlen(text) < 64; i++) {
        snprintf(text + strlen(text), 32, "%s%" PRId64, i ? ", " : "", dims[i]);
    }
    snprintf(text + strlen(text), 32, "%s]", i < rank ? ", ..." : "");
    table_text(rows, text);
}

static void add_unquoted(table *rows, const char *text) {
    size_t quotes = *text == '"';
    table_cell(rows, text + quotes, strlen(text) - 2 * quotes);
}

static void add_real(table *rows, double value) {
    char text[32];
    snprintf(text, sizeof text, "%.6g", value);
    table_text(rows, text);
}

static void add_count(table *rows, uint64_t count) {
    char text[32];
    snprintf(text, sizeof text, "%" PRIu64, count);
    table_text(rows, text);
}

/* One character for every two bins; a bin that is not empty always shows. */
static void add_histogram(table *rows, const uint64_t *bins) {
    static const char *const bars[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    uint64_t tallest = 1;
    for (size_t i = 0; i < TENCONV_HISTOGRAM_BINS; i += 2) {
        tallest = bins[i] + bins[i + 1] > tallest ? bins[i] + bins[i + 1] : tallest;
    }
    char text[TENCONV_HISTOGRAM_BINS * 2];
    char *end = text;
    for (size_t i = 0; i < TENCONV_HISTOGRAM_BINS; i += 2) {
        uint64_t count = bins[i] + bins[i + 1];
        end = stpcpy(end, bars[count ? 1 + (size_t)((double)count / (double)tallest * 7) : 0]);
    }
    table_text(rows, text);
}

/* `row` is NULL unless the tensor is a ragged column. */
static void add_mark(table *rows, const char *what, const tenconv_summary *summary, uint64_t at,
                     const uint64_t *row) {
    char text[sizeof(index_text) + 64];
    snprintf(text, sizeof text, row ? "! first %s at %s, in row %" PRIu64 : "! first %s at %s",
             what, index_of_element(summary, at).text, row ? *row : 0);
    table_text(rows, text);
}

static void add_name(table *rows, const char *name, size_t size) {
    table_cell(rows, name ? name : "-", name ? size : 1);
}

static void add_dtype(table *rows, const tenconv_summary *summary) {
    char text[128];
    snprintf(text, sizeof text, "%s from %s", summary->dtype,
             summary->encoding ? summary->encoding : "");
    table_text(rows, summary->encoding ? text : summary->dtype);
}

static void add_statistics(table *rows, const tenconv_summary *summary) {
    if (summary->finite) {
        add_unquoted(rows, summary->min);
        add_unquoted(rows, summary->max);
        add_real(rows, summary->mean);
        add_real(rows, summary->std);
    }
    for (int i = 0; i < 4 && !summary->finite; i++) {
        table_text(rows, "-");
    }
    add_count(rows, summary->zeros);
    add_count(rows, summary->nan);
    add_count(rows, summary->inf);
    if (summary->finite) {
        add_histogram(rows, summary->histogram);
    } else {
        table_text(rows, "");
    }
    if (summary->nan) {
        add_mark(rows, "NaN", summary, summary->nan_at[0], summary->nan_rows);
    }
    if (summary->inf) {
        add_mark(rows, "infinity", summary, summary->inf_at[0], summary->inf_rows);
    }
}

typedef struct tensor_rows {
    table *rows;
    bool has_labels;
} tensor_rows;

static void add_row(void *context, const tenconv_summary *summary) {
    const tensor_rows *to = context;
    table *rows = to->rows;
    add_name(rows, summary->name, summary->name_size);
    if (summary->problem) {
        table_text(rows, "?");
        table_text(rows, "?");
    } else {
        add_dtype(rows, summary);
        add_shape(rows, summary->dims, summary->rank);
    }
    if (to->has_labels) {
        add_name(rows, summary->label, summary->label_size);
    }
    if (summary->has_stats) {
        add_statistics(rows, summary);
    }
    table_end_row(rows);
}

/* The tensors of a job, and what any of them has to show. */
typedef struct tensor_list {
    tenconv_job *job;
    uint64_t count;
    bool has_labels, has_stats, has_details;
    table rows; /* measured with labels, since each pass over a large set reads it again */
} tensor_list;

static void note_tensor(void *context, const tenconv_summary *summary) {
    tensor_list *all = context;
    all->count++;
    all->has_labels |= summary->label != NULL;
    all->has_stats |= summary->has_stats;
    all->has_details |= summary->problem || summary->corners;
    add_row(&(tensor_rows){&all->rows, true}, summary);
}

static void add_rows(table *rows, const void *source) {
    const tensor_list *all = source;
    tenconv_each_summary(all->job, add_row, &(tensor_rows){rows, all->has_labels});
}

static void print_tensors(tensor_list *all) {
    static const char *const of_stats[] = {"MIN",   "MAX", "MEAN", "STD",
                                           "ZEROS", "NAN", "INF",  "HISTOGRAM"};
    const char *titles[TABLE_MAX_COLUMNS] = {"NAME", "DTYPE", "SHAPE"};
    size_t count = 3;
    if (all->has_labels) {
        titles[count++] = "LABEL";
    } else {
        table_drop_column(&all->rows, count);
    }
    if (all->has_stats) {
        memcpy(titles + count, of_stats, sizeof of_stats);
    }
    table_print_measured(&all->rows, titles, add_rows, all);
}

static void add_ports(table *rows, const void *job) {
    tenconv_signature one;
    tenconv_port port;
    for (size_t i = 0; tenconv_signature_at(job, i, &one); i++) {
        add_name(rows, one.name, one.name_size);
        for (size_t j = 0; tenconv_port_at(job, i, j, &port); j++) {
            if (j) {
                table_end_row(rows);
                table_text(rows, "");
            }
            table_text(rows, j < one.input_count ? "input" : "output");
            table_cell(rows, port.name, port.name_size);
            table_text(rows, *port.dtype ? port.dtype : "?");
            if (port.has_shape) {
                add_shape(rows, port.dims, port.rank);
            } else {
                table_text(rows, "?");
            }
        }
        table_end_row(rows);
    }
}

static void print_signatures(const tenconv_job *job) {
    static const char *const titles[] = {"SIGNATURE", "KIND", "NAME", "DTYPE", "SHAPE", NULL};
    if (tenconv_signature_at(job, 0, &(tenconv_signature){0})) {
        putc('\n', standard_output());
        table_print(titles, add_ports, job);
    }
}

/* What has no room in the table. */
static void print_details(void *out, const tenconv_summary *summary) {
    if (summary->problem) {
        putc('\n', out);
        print_safely(out, summary->name, summary->name_size);
        fputs(": ", out);
        print_safely(out, summary->problem, strlen(summary->problem));
        putc('\n', out);
    }
    if (summary->corners) {
        putc('\n', out);
        print_corners(summary);
    }
}

void print_summaries(tenconv_job *job) {
    tensor_list all = {.job = job};
    if (tenconv_each_summary(job, note_tensor, &all) != TENCONV_OK) {
        return;
    }
    uint64_t count = all.count;
    FILE *out = standard_output();
    fprintf(out, "%s, %" PRIu64 " tensor%s", tenconv_answer_of(job)->from->name, count,
            count == 1 ? "" : "s");
    int64_t records = tenconv_record_count(job);
    if (records >= 0) {
        fprintf(out, ", %" PRId64 " record%s", records, records == 1 ? "" : "s");
    }
    putc('\n', out);
    tenconv_metadatum entry;
    for (size_t i = 0; tenconv_metadatum_at(job, i, &entry); i++) {
        print_safely(out, entry.key, entry.key_size);
        fputs(": ", out);
        print_safely(out, entry.value, entry.value_size);
        putc('\n', out);
    }
    print_signatures(job);
    if (count) {
        putc('\n', out);
        print_tensors(&all);
    }
    if (all.has_details) {
        tenconv_each_summary(job, print_details, out);
    }
}
