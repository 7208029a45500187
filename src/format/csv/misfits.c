#include "format/csv/misfits.h"

#include "base/ascii.h"
#include "base/remedy.h"
#include "text/characters.h"

typedef struct misfit {
    csv_cell cell; /* the first */
    unsigned kind;
    const csv_table *table;
    size_t column;
    bool is_below_top; /* it or another is not in the first row */
} misfit;

/* Finds the cells of these kinds; with none, the bools among numbers or numbers among bools. */
static void find_misfit(const csv_run *file, size_t column, unsigned *kinds, misfit *found) {
    csv_cursor c = csv_run_start(file);
    for (uint64_t row = file->first_row; !found->is_below_top && csv_next_row(&c); row++) {
        csv_cell cell;
        for (size_t i = 0; csv_next_cell(&c, &cell); i++) {
            bool is_ours = column == CSV_ALL_COLUMNS ? csv_is_kept(file->table, i) : i == column;
            unsigned kind = is_ours ? csv_kind_of(&c, &cell) : 0;
            *kinds = *kinds || !(kind & CELL_VALUE) ? *kinds
                     : kind == CELL_BOOL            ? CELL_NUMBER
                                                    : CELL_BOOL;
            if (kind & *kinds) {
                *found = found->kind ? *found : (misfit){cell, kind, file->table, i, false};
                found->is_below_top |= row > 0;
            }
        }
    }
}

/* Adds to the error's sentence, and offers a remedy that is likelier than those before. */
static void advise_option(context *cx, const char *when, const char *option, const char *value) {
    fault_add(cx, "%s, pass " ADVISED("%s=%s"), when, option, value);
    remedy_set(cx, option, value);
    remedy_prefer(cx);
}

static void advise_dtype(context *cx, const char *when, const char *name) {
    fault_add(cx, "%s " ADVISED_OWN("dtype=%s"), when, name);
    remedy_set_own(cx, "dtype", name);
}

static bool repeats_name(const misfit *found) {
    const csv_frame *frame = &found->table->frame;
    csv_cursor c = csv_cursor_at(frame, frame->top.at);
    csv_cell name = {0};
    for (size_t i = 0; i <= found->column; i++) {
        csv_next_cell(&c, &name);
    }
    return frame->has_header && span_equal(name.text, found->cell.text);
}

static void advise_on_text(const csv_values *v, const misfit *found) {
    const csv_frame *frame = &found->table->frame;
    context *cx = frame->body.cx;
    span text = found->cell.text;
    bool is_marked = text.size && is_digit(span_end(text)[-1]) && found->kind != CELL_PADDED;
    if (!frame->has_header && !found->is_below_top && frame->chosen.header == HEADER_AUTO &&
        !csv_may_be_value(text)) {
        advise_option(cx, ". If the first row names the columns", "header", "true");
    }
    if (found->kind == CELL_PADDED && !(v->kinds & CELL_TEXT)) {
        advise_dtype(cx, ". Digits with a leading zero are text, unless a dtype is given, such as",
                     v->kinds & (CELL_REAL | CELL_HOLE) ? "float64" : "int64");
        if (frame->body.separator == ',' && found->table->width == 2 && found->column == 1) {
            advise_option(cx, "; for one column with decimal commas", "separator", "none");
        }
    } else if (repeats_name(found)) {
        fault_add(cx, ". If files were joined with their headers, leave them apart for the option "
                      "combine to join");
    } else if (csv_is_missing_word(text)) {
        fault_add(cx, ". A word for a missing value has no quotes");
    } else if (!is_marked && found->kind == CELL_TEXT) {
        fault_add(cx, ". For a missing value, leave the cell empty, or write NA");
    } else if (is_marked && text.data[0] >= 0x80) {
        fault_add(cx, ". It starts with %s", text_describe(text.data, span_end(text)).text);
    } else if (is_marked && (is_digit(text.data[0]) || text.data[0] == '-')) {
        fault_add(cx, ". A number has no mark or space for thousands, and no decimal comma where "
                      "commas or spaces separate the cells");
    }
}

static bool refuse_misfit(const csv_values *v, unsigned kinds) {
    const csv_runs *files = &v->part->sheet->files;
    context *cx = v->part->sheet->cx;
    misfit found = {0};
    for (unsigned i = 0, sought = kinds; i < files->count; i++) {
        const csv_run *file = &files->items[i];
        find_misfit(file, csv_column_in(file->table, v->part->column), &sought, &found);
    }
    if (!found.table) {
        return false; /* the job was cancelled */
    }
    phrase cell = quote(found.cell.text);
    if (kinds == CELL_CODE || kinds == CELL_SPARE_ZERO) {
        report(cx, TENCONV_INVALID_VALUE, found.cell.at, "%s is in quotes, so it may be %s",
               cell.text,
               kinds == CELL_SPARE_ZERO ? "a version, whose last zero counts, or a number"
               : found.kind & CELL_REAL ? "a code, or a number with an exponent"
                                        : "a telephone number, or an integer with a sign");
        advise_dtype(cx, ": for the one, pass", "string");
        advise_dtype(cx, ", and for the other",
                     v->kinds & (CELL_REAL | CELL_HOLE) ? "float64" : "int64");
        return false;
    }
    if (kinds) {
        report(cx, TENCONV_INVALID_VALUE, found.cell.at, "%s is %s, in a column of %s: correct it",
               cell.text, found.kind == CELL_LIST ? "a list" : "text",
               v->type->kind == KIND_BOOL ? "bools" : "numbers");
    } else {
        report(cx, TENCONV_INVALID_VALUE, found.cell.at,
               "%s stands among %s, but a tensor's values are all of one kind%s: make them so",
               cell.text, found.kind == CELL_BOOL ? "numbers" : "bools",
               csv_part_width(v->part) > 1
                   ? ", and only under a header is each column a tensor of its own"
                   : "");
    }
    advise_dtype(cx, ", or read the cells as text with", "string");
    advise_on_text(v, &found);
    return false;
}

bool csv_check_kinds(const csv_values *v) {
    unsigned misfits = CELL_TEXT | CELL_LIST | (v->is_inferred ? CELL_PADDED : 0);
    if (v->is_text || v->part->lists) {
        return true;
    }
    if (v->kinds & misfits) {
        return refuse_misfit(v, misfits);
    }
    if (v->is_inferred && v->kinds & CELL_BOOL && v->kinds & CELL_NUMBER) {
        return refuse_misfit(v, 0);
    }
    bool has_versions = csv_part_width(v->part) == 1 && (v->kinds & CELL_VERSIONS) == CELL_VERSIONS;
    unsigned doubtful = v->kinds & CELL_CODE ? CELL_CODE : has_versions ? CELL_SPARE_ZERO : 0;
    return !v->is_inferred || !doubtful || refuse_misfit(v, doubtful);
}
