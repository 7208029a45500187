#include "cli/summaries.h"

#include "cli/table.h"
#include "common/streams.h"
#include "common/terminal.h"

#include <inttypes.h>
#include <string.h>

static void add_shape(table *rows, const tenconv_summary *summary) {
    char text[128] = "[";
    size_t i = 0;
    for (; i < summary->rank && strlen(text) < 64; i++) {
        snprintf(text + strlen(text), 32, "%s%" PRId64, i ? ", " : "", summary->dims[i]);
    }
    snprintf(text + strlen(text), 32, "%s]", i < summary->rank ? ", ..." : "");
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
    }
}

static void add_rows(table *rows, const void *job) {
    const tenconv_summary *summary = NULL;
    for (size_t i = 0; (summary = tenconv_summary_at(job, i)); i++) {
        table_cell(rows, summary->name ? summary->name : "-",
                   summary->name ? summary->name_size : 1);
        table_text(rows, summary->dtype);
        add_shape(rows, summary);
        if (summary->has_stats) {
            add_statistics(rows, summary);
        }
        table_end_row(rows);
    }
}

void print_summaries(const tenconv_job *job) {
    static const char *const titles[] = {"NAME", "DTYPE", "SHAPE", "MIN", "MAX",       "MEAN",
                                         "STD",  "ZEROS", "NAN",   "INF", "HISTOGRAM", NULL};
    size_t count = 0;
    while (tenconv_summary_at(job, count)) {
        count++;
    }
    FILE *out = standard_output();
    fprintf(out, "%s, %zu tensor%s\n", tenconv_answer_of(job)->from->name, count,
            count == 1 ? "" : "s");
    tenconv_metadatum entry;
    for (size_t i = 0; tenconv_metadatum_at(job, i, &entry); i++) {
        print_safely(out, entry.key, entry.key_size);
        fputs(": ", out);
        print_safely(out, entry.value, entry.value_size);
        putc('\n', out);
    }
    if (count) {
        putc('\n', out);
        table_print(titles, add_rows, job);
    }
}
