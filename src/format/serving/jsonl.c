/* jsonl: JSON Lines, each of which is one row of a serving request's "instances". */
#include "format/evidence.h"
#include "format/key_survey.h"
#include "format/serving/layouts.h"
#include "format/tables/lines.h"
#include "tensor/portions.h"
#include "tensor/ragged.h"

static bool write_jsonl(writing *w) {
    row_style style = {.has_names = document_has_names(w->doc), .is_lines = true};
    if (w->doc->place) { /* each line has a row of every tensor */
        const tensor *first = document_first(w->doc);
        w->rounds = first->shape.rank ? tensor_row_count(first) : 0;
    }
    return write_as_rows(w, &(json_out){.plan = w->out}, style);
}

enum { LONG_LINE = 64 * 1024 };

static bool at_row(json *j) {
    return json_peek(j) == '[' || json_peek(j) == '{';
}

/* Finding the end of a long line costs more than either of these ways to rule it out. */
static bool may_be_rows(json j) {
    if (j.end - j.at < LONG_LINE || memchr(j.at, '\n', LONG_LINE)) {
        return true;
    }
    key_survey found = survey_keys(j);
    json_extent passed;
    return !has_detecting_key(&found) && json_skim(&j, &passed) && at_row(&j);
}

/* An object that is indented, with another after it. A large one is no row. */
static bool has_indented_rows(json j) {
    j.end = j.at + least((size_t)(j.end - j.at), LONG_LINE);
    json first = j;
    if (!json_skim(&j, &(json_extent){0})) {
        return false;
    }
    j.at += json_peek(&j) == ',';
    if (json_peek(&j) != '{') {
        return false;
    }
    key_survey found = survey_keys(first);
    return !has_detecting_key(&found);
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    if (seen->first != '[' && seen->first != '{') {
        return CLAIM_NONE;
    }
    json j = evidence_json(seen, NULL);
    json_peek(&j);
    if (opens_indented_row(j)) {
        return sure_if(has_indented_rows(j));
    }
    if (!may_be_rows(j)) {
        return CLAIM_NONE;
    }
    json line = rest_of_line(&j, line_end_of(seen->text->bytes));
    json next = json_at(&j, line.end);
    json skimmed = line;
    json_extent passed;
    if (!at_row(&next) || !json_skim(&skimmed, &passed)) {
        return CLAIM_NONE;
    }
    key_survey found = survey_keys(line);
    if (has_detecting_key(&found) || !json_skip(&line)) {
        return CLAIM_NONE;
    }
    bool is_object = seen->first == '{';
    line.at += is_object && json_peek(&line) == ',';
    return sure_if((is_object && json_peek(&line) == '{') || json_finish(&line));
}

const format format_jsonl = {
    .info = {.name = "jsonl",
             .media_type = "application/jsonl",
             .extensions = {".jsonl", ".ndjson"},
             .summary = "JSON Lines, a row on each",
             .many = true,
             .chosen_by = {"application/jsonl", "application/x-ndjson"},
             READ_AND_WRITTEN},
    .syntax = SYNTAX_JSON,
    .has_records = true,
    .joins_shards = true,
    .lacks_dtypes = true,
    .probe = probe,
    .list = lines_list,
    .write = write_jsonl,
    .writes_batches = true,
    .writes_portions = true,
};
