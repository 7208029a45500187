#include "format/tables/lines.h"

#include "base/attempt.h"
#include "base/remedy.h"
#include "format/shards.h"
#include "format/tables/columns.h"
#include "format/tables/gather.h"
#include "format/tables/line_batches.h"

typedef struct line_reader {
    json_table *table;
    json j; /* of the whole file */
    int line_end;
    bool is_indented;
    const uint8_t *row_end; /* how far the current row may reach */
    uint64_t end;           /* the number of the first row that is not wanted */
} line_reader;

bool opens_indented_row(json j) {
    if (json_peek(&j) != '{') {
        return false;
    }
    for (j.at++; j.at < j.end && *j.at == ' '; j.at++) {
    }
    return j.at < j.end && (*j.at == '\n' || *j.at == '\r');
}

/* A reader of the next row, which is at `lines->j`. */
static json start_row(line_reader *lines) {
    if (lines->j.at >= lines->row_end) {
        lines->row_end =
            lines->is_indented ? lines->j.end : rest_of_line(&lines->j, lines->line_end).end;
    }
    json row = lines->j;
    row.end = lines->row_end;
    return row;
}

/* Rows that were cut out of a list keep their commas, and `cat` joins the last line of a file that
 * does not end one to the next file's first. */
static bool finish_row(line_reader *lines, json *row) {
    int next = json_peek(row);
    if (next == ',' && lines->table->has_names) {
        json_nonstandard(row, "a comma after a row");
        row->at++;
        next = json_peek(row);
    }
    if (next == '{' && lines->table->has_names) {
        json_nonstandard(row, lines->is_indented ? "rows that take several lines"
                                                 : "two rows on one line");
    } else if (next != JSON_END) {
        return json_unexpected(row, "the end of the line after one row");
    }
    lines->j.at = row->at;
    return !failed(row->cx);
}

/* A row that is not wanted may be damaged; the rest of its line then goes with it. */
static bool pass_row(line_reader *lines) {
    json row = start_row(lines);
    json_extent passed;
    row.is_quiet = true;
    bool is_whole = (json_peek(&row) == '{' && json_skim(&row, &passed));
    if (!is_whole && (lines->is_indented ? failed(row.cx) : !forgive(row.cx))) {
        return false;
    }
    row.at += is_whole && json_peek(&row) == ',';
    lines->j.at = is_whole && json_peek(&row) == '{' ? row.at : row.end;
    lines->table->first_row = lines->table->end_row = ++lines->table->row;
    return true;
}

/* Whether the row at `lines->j` is the start of one, and nothing follows it. */
static bool is_cut_short(line_reader *lines) {
    json row = start_row(lines);
    row.is_quiet = true;
    if (lines->is_indented || row.end != lines->j.end || (*row.at != '{' && *row.at != '[')) {
        return false;
    }
    attempt before;
    attempt_start(row.cx, &before);
    bool is_cut = !json_skim(&row, &(json_extent){0});
    attempt_drop(&before);
    return is_cut;
}

static bool advise(line_reader *lines, uint64_t row) {
    context *cx = lines->j.cx;
    uint64_t first = lines->table->first_row;
    if (cx->job->error.is_final || row == first) {
        return false;
    }
    if (is_cut_short(lines)) {
        fault_add(cx, ". The file ends inside this row: copy all of it, or read the whole rows "
                      "with " ADVISED("partial=true"));
        remedy_set(cx, "partial", "true");
        return false;
    }
    phrase range = {{0}};
    phrase_add(&range, "%" PRIu64 ":%" PRIu64, first, row);
    fault_add(cx, ". " ADVISED("record=%s") " reads the rows before this one", range.text);
    remedy_set(cx, "record", range.text);
    return false;
}

static bool take_rows(line_reader *lines) {
    json_table *table = lines->table;
    json *j = &lines->j;
    bool may_be_cut = table->request->allows_cut;
    for (bool is_first = true; table->row < lines->end && json_peek(j) != JSON_END;
         is_first = false) {
        uint64_t number = table->row;
        if (may_be_cut && is_cut_short(lines)) {
            add_warning(j->cx, TENCONV_CUT_SHORT,
                        "a file ends inside row %" PRIu64 " (from 0), which is left out", number);
            break;
        }
        json row = start_row(lines);
        if ((is_first && !table_enter_file(table, j)) || !table_add_row(table, &row) ||
            !finish_row(lines, &row)) {
            return advise(lines, number);
        }
        line_batches_watch(table);
    }
    return !failed(j->cx);
}

static bool read_file(line_reader *lines, span text) {
    const read_request *asked = lines->table->request;
    json *j = &lines->j;
    *j = json_at(&lines->table->reader, text.data);
    j->end = span_end(text);
    lines->line_end = line_end_of(text);
    lines->row_end = text.data;
    lines->is_indented = json_peek(j) == '{' && opens_indented_row(*j);
    uint64_t first = asked->picks_record ? least(asked->record, lines->end) : 0;
    while (lines->table->row < first && json_peek(j) != JSON_END) {
        if (!pass_row(lines) || !may_go_on(j->cx)) {
            return false;
        }
    }
    return take_rows(lines);
}

static bool check_rows(const reading *r, const line_reader *lines) {
    const json_table *table = lines->table;
    const read_request *asked = r->request;
    if (asked->picks_record && !asked->picks_range && table->end_row == table->first_row) {
        report(r->cx, TENCONV_NO_SUCH_TENSOR, NULL,
               "there is no row %" PRIu64 ": the table has %" PRIu64 ", and the first is row 0",
               asked->record, table->row);
        remedy_drop(r->cx, "record");
        return false;
    }
    return table->row || lines->end == 0 ||
           reject(r->cx, TENCONV_MALFORMED, lines->j.at,
                  "there are no rows: give one on each line");
}

bool lines_list(const reading *r) {
    json reader = {.cx = r->cx, .has_bare_non_finite = true};
    line_reader lines = {table_start(r, &reader, span_of("rows")),
                         .end = r->request->picks_record ? r->request->record_end : UINT64_MAX};
    if (!lines.table) {
        return false;
    }
    reading file;
    for (size_t next = 0; lines.table->row < lines.end && shard_next(r, &next, &file);) {
        if (read_file(&lines, file.input) && file.source->end == ENDS_EARLY &&
            lines.table->row < lines.end) {
            report(r->cx, TENCONV_MALFORMED, lines.j.at,
                   "the input is only the start of a file, and ends before the last row that is "
                   "wanted: give all of it");
        }
    }
    if (failed(r->cx) || !check_rows(r, &lines) || !table_list(r, lines.table)) {
        return false;
    }
    r->doc->record_count = r->request->picks_record ? RECORDS_UNCOUNTED : lines.table->row;
    r->doc->batches = line_batches_offer(lines.table);
    return true;
}
