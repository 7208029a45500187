#include "format/csv/open.h"

#include "format/csv/commas.h"
#include "format/csv/empties.h"
#include "format/csv/header.h"
#include "format/csv/join.h"
#include "format/csv/pick.h"
#include "format/csv/prints.h"
#include "format/csv/separator.h"
#include "format/shards.h"

/* The places of rows may take this part of max_tensor. A larger table may be read in batches. */
enum { PLACES_SHARE = 16 };

/* The files, while they are opened. */
typedef struct opening {
    const reading *r;
    vector files;    /* of csv_run */
    uint64_t rows;   /* so far, with those that were passed over */
    uint64_t passed; /* of those */
} opening;

static csv_choices choices_of(const read_request *request) {
    bool is_string = request->dtype && dtype_of(request->dtype)->kind == KIND_STRING;
    return (csv_choices){request->separator,
                         request->header,
                         request->empty,
                         .is_all_strings = is_string,
                         .is_all_numbers = request->dtype && !is_string,
                         .strings = request->has_named_strings ? request : NULL};
}

static bool check_top(const csv_frame *frame) {
    context *cx = frame->body.cx;
    const uint8_t *scale = frame->chosen.header == HEADER_TRUE ? NULL : csv_find_scale(frame);
    if (scale) {
        return reject(cx, TENCONV_INVALID_VALUE, scale,
                      "this line is libtorch's scale for the numbers below it, so they are not "
                      "the values: save the tensor to a file, or multiply them by it");
    }
    if (frame->title) {
        span line = span_between(frame->title, csv_past_line(frame->title, frame->top.at));
        add_warning(cx, TENCONV_DROPPED_DETAILS,
                    "the title above the table, which starts %s, is left out",
                    quote(trim_spaces(line)).text);
    }
    return true;
}

static uint64_t rows_still_wanted(const opening *o) {
    const read_request *request = o->r->request;
    return request->picks_record ? request->record_end - least(o->rows, request->record_end)
                                 : UINT64_MAX;
}

static bool survey(opening *o, csv_table *table) {
    const read_request *request = o->r->request;
    const csv_frame *frame = &table->frame;
    uint64_t places = o->r->cx->job->max_tensor / PLACES_SHARE / sizeof(uint8_t *);
    table->most_places = places - least(places, o->rows - o->passed);
    uint64_t passed = 0;
    bool may_stop = !csv_has_strings(&frame->chosen) && frame->chosen.empty != EMPTY_KEEP &&
                    (frame->has_header || request->wanted != LIST_ONE);
    bool is_done = request->picks_record
                       ? csv_survey_picked(table, request->record - least(o->rows, request->record),
                                           rows_still_wanted(o), &passed)
                       : csv_survey(table, may_stop);
    o->passed += passed;
    o->rows += passed + table->rows;
    return is_done;
}

/* One with nothing but comments and empty rows adds none. */
static bool add_file(opening *o, span text) {
    context *cx = o->r->cx;
    csv_choices chosen = choices_of(o->r->request);
    if (o->files.size) {
        csv_follow_first(&VECTOR_ITEMS(o->files, csv_run)->table->frame, text, &chosen);
    }
    csv_table *table = allocate_zeroed(cx, 1, sizeof *table);
    if (!table || !csv_find_first_frame(cx, text, chosen, rows_still_wanted(o), &table->frame)) {
        return false;
    }
    table->knows_separator =
        chosen.separator != SEPARATOR_AUTO || csv_declared_separator(text).size;
    return !table->frame.top.count ||
           (check_top(&table->frame) && survey(o, table) &&
            (!table->kept ||
             vector_add(cx, &o->files, &(csv_run){table, .cx = cx}, sizeof(csv_run))));
}

static bool settle_files(csv_sheet *sheet) {
    csv_runs *files = &sheet->files;
    if (!csv_check_header(csv_first_table(sheet)) || !csv_join_columns(sheet)) {
        return false;
    }
    for (csv_run *file = files->items; file < files->items + files->count; file++) {
        csv_table *table = file->table;
        if (!(table->knows_separator || csv_check_separator(table)) || !csv_settle_empties(table)) {
            return false;
        }
        *file = (csv_run){
            table,       span_between(table->frame.body.at, table->frame.body.end), files->rows,
            table->rows, .places = VECTOR_ITEMS(table->places, const uint8_t *),    .cx = file->cx};
        files->rows += table->rows;
    }
    return true;
}

static bool check_picked(const opening *o) {
    const read_request *request = o->r->request;
    bool picks_one = request->picks_record && !request->picks_range;
    return !picks_one || o->rows > request->record ||
           reject(o->r->cx, TENCONV_NO_SUCH_TENSOR, NULL,
                  "there is no row %" PRIu64 ": the table has %" PRIu64
                  " row%s, and the first is row 0",
                  request->record, o->rows, plural(o->rows));
}

csv_sheet *csv_open_sheet(const reading *r) {
    opening o = {.r = r};
    reading file;
    for (size_t next = 0;
         (!o.files.size || rows_still_wanted(&o)) && shard_next(r, &next, &file);) {
        add_file(&o, file.input);
    }
    source_focus(r->cx, r->source);
    if (!o.files.data) {
        report(r->cx, TENCONV_MALFORMED, r->input.data,
               "the table has no cell filled: only comments and empty rows");
        return NULL;
    }
    csv_sheet *sheet =
        !failed(r->cx) && check_picked(&o) ? allocate(r->cx, 1, sizeof *sheet) : NULL;
    if (!sheet) {
        return NULL;
    }
    *sheet = (csv_sheet){
        .cx = r->cx,
        .request = r->request,
        .files = {.items = VECTOR_ITEMS(o.files, csv_run), .count = VECTOR_COUNT(o.files, csv_run)},
        .rows_before = o.passed};
    return settle_files(sheet) ? sheet : NULL;
}
