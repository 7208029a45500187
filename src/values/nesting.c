#include "values/nesting.h"

#include "base/remedy.h"
#include "values/plain_leaves.h"

/* The number of the first row that has a value. */
static uint64_t first_present(const list_rows *rows) {
    size_t index = 0;
    while (index + 1 < rows->count && !rows->cells[index]) {
        index++;
    }
    return rows->first + index;
}

/* "values[1][0]": the path of the current item of `depth` levels, or of the first one. */
static phrase path_of(const nesting *n, size_t depth, bool of_first) {
    phrase path = printable(n->source->key.size || n->source->rows ? n->source->key : n->name);
    for (size_t i = 0; i < depth; i++) {
        uint64_t first = i == 0 && n->source->rows ? first_present(n->source->rows) : 0;
        phrase_add(&path, "[%" PRIu64 "]", of_first ? first : n->levels[i].count - 1);
        if (i == 0 && n->source->rows && n->name.size) {
            phrase_add(&path, ".%s", printable(n->name).text);
        }
    }
    return path;
}

/* Gives the error, if there is one, the path of the current item. */
static bool blame(const nesting *n) {
    context *cx = n->j.cx;
    for (size_t i = n->depth; failed(cx) && i--;) {
        if (i == 0 && n->source->rows) {
            fault_in_key(cx, n->name);
        }
        if (n->levels[i].count) {
            fault_in_index(cx, n->levels[i].count - 1);
        }
    }
    if (failed(cx)) {
        fault_in_key(cx, n->source->key);
    }
    return false;
}

static bool refuse_depth(const nesting *n, const uint8_t *at, bool is_list) {
    return reject(n->j.cx, TENCONV_RAGGED, at,
                  "%s is %s, but %s is %s: all values must be nested equally deep",
                  path_of(n, n->depth, false).text, is_list ? "a list" : "a single value",
                  path_of(n, n->depth, true).text, is_list ? "a single value" : "a list");
}

static bool open_level(nesting *n) {
    if (n->has_rank && n->depth == n->rank) {
        return refuse_depth(n, n->j.at, true);
    }
    if (n->depth == MAX_LEVELS) {
        return shape_too_deep(n->j.cx, n->j.at);
    }
    if (!n->has_rank) {
        n->dims[n->depth] = -1;
    }
    if (!json_open(&n->j, &n->levels[n->depth])) {
        return false;
    }
    n->depth++;
    return true;
}

/* For a list that has ended with another `count` than the first of its level. */
static bool meet_other_length(nesting *n, uint64_t count) {
    context *cx = n->j.cx;
    const dtype *type = n->leaves.type;
    bool can_pad = n->may_pad && n->rank == 2 && n->depth == 1;
    if (can_pad && n->will_pad) {
        n->is_ragged = true;
        n->leaves.retry = type;
        return false;
    }
    report(cx, TENCONV_RAGGED, n->j.at - 1,
           "%s has %" PRIu64 " element%s, but %s has %" PRId64 ": pad the rows to one length",
           path_of(n, n->depth, false).text, count, plural(count), path_of(n, n->depth, true).text,
           n->dims[n->depth]);
    if (can_pad && type->kind == KIND_STRING) {
        fault_add(cx, ", as " ADVISED_OWN("pad=") " does with empty text");
        remedy_set_own(cx, "pad", "");
    } else if (can_pad) {
        fault_add(cx, ", as " ADVISED("pad=0") " does");
        remedy_set(cx, "pad", "0");
    }
    return false;
}

static bool close_level(nesting *n) {
    if (!n->has_rank) { /* the first list to end is empty */
        n->rank = n->depth;
        n->has_rank = true;
    }
    uint64_t count = n->levels[--n->depth].count;
    if (n->levels[n->depth].closer != ']') {
        n->run.last_end = NULL; /* this gap could not end a row that [ opens */
    }
    if (n->is_ragged && n->depth == 1) {
        return !n->will_pad || vector_add(n->j.cx, &n->lengths, &count, sizeof count);
    }
    int64_t *dim = &n->dims[n->depth];
    if (*dim >= 0 && (uint64_t)*dim != count) {
        return meet_other_length(n, count);
    }
    *dim = (int64_t)count;
    return true;
}

/* Where the next leaf goes; NULL if none may stand here. */
static uint8_t *place_leaf(nesting *n, const uint8_t *at) {
    if (n->has_rank && n->depth != n->rank) {
        refuse_depth(n, at, false);
        return NULL;
    }
    n->rank = n->depth;
    n->has_rank = true;
    if (n->count == n->capacity) { /* which max_tensor has set */
        charge_tensor(n->j.cx, saturating_add(n->j.cx->job->max_tensor, 1));
        return NULL;
    }
    return n->data + n->count * leaf_size(n->leaves.type);
}

static bool read_leaf(nesting *n) {
    json_token token;
    uint8_t *out = json_read_token(&n->j, &token) ? place_leaf(n, token.at) : NULL;
    if (!out) {
        return false;
    }
    bool is_missing = token.kind == TOKEN_NULL && n->leaves.fills_nulls;
    if (is_missing) {
        holes_note(&n->nulls, n->depth ? n->levels[0].count - 1 : 0, token.at);
    }
    if (!(is_missing ? leaf_fill(&n->leaves, n->j.cx, out)
                     : leaf_store(&n->leaves, &n->j, &token, n->count, out))) {
        return false;
    }
    n->count++;
    json_run_passed(&n->run, &n->j, &token);
    return true;
}

/* The number layer takes 1.0 for an integer, which would hide that a guess is wrong. */
static bool may_run(const nesting *n) {
    const dtype *type = n->leaves.type;
    bool is_safe = !n->leaves.is_inferred || type->kind == KIND_FLOAT ||
                   (type->kind == KIND_BOOL) == n->source->values.has_reals;
    return is_safe && dtype_size(type) && n->has_rank && n->depth == n->rank && n->depth &&
           n->levels[n->depth - 1].closer == ']';
}

/* The levels that the fast path counts through: the innermost whose lists have more than one item.
 */
typedef struct run_levels {
    size_t count;
    size_t at[JSON_RUN_GAPS];
} run_levels;

/* Finds those whose gaps are known, having learned the gap that `closed` lists ended in. */
static run_levels find_run_levels(nesting *n, size_t closed) {
    bool is_quoted_guess = n->leaves.is_inferred && n->run.last_in_quotes;
    run_levels found = {0};
    for (size_t i = n->depth; i-- && found.count < JSON_RUN_GAPS;) {
        if (n->levels[i].closer != ']' || n->levels[i].count > (uint64_t)n->dims[i]) {
            break;
        }
        if (n->dims[i] == 1) {
            continue;
        }
        if (i + closed + 1 == n->depth && !is_quoted_guess) {
            json_run_learn(&n->run, &n->j, found.count);
        }
        found.at[found.count++] = i;
    }
    size_t known = 0;
    while (known < found.count && n->run.gaps[known].size) {
        known++;
    }
    found.count = known;
    return found;
}

/* At a value of the innermost level, reads as many as the fast path takes; `closed` lists ended
 * since the last. The last value of the outermost level that it counts through is left to the walk.
 */
static bool run_ahead(nesting *n, size_t closed) {
    run_levels run = find_run_levels(n, closed);
    uint64_t dims[JSON_RUN_GAPS] = {0}; /* one that is not known yet, -1, never ends */
    uint64_t places[JSON_RUN_GAPS] = {0};
    uint64_t limit = 0;
    for (size_t k = run.count; k--;) {
        dims[k] = (uint64_t)n->dims[run.at[k]];
        places[k] = n->levels[run.at[k]].count - 1;
        limit = saturating_add(saturating_mul(limit, dims[k]), dims[k] - 1 - places[k]);
    }
    number_rows rows = {.length = run.count > 1 ? dims[0] : UINT64_MAX,
                        .column = places[0],
                        .block_rows = run.count > 2 ? dims[1] : 0,
                        .row = run.count > 2 ? places[1] : 0,
                        .must_keep = n->leaves.numbers.must_keep};
    const dtype *type = n->leaves.type;
    size_t taken =
        json_run_read(&n->run, &n->j, &rows, (number_target){type->number, type->name},
                      least(limit, n->capacity - n->count), n->data + n->count * leaf_size(type));
    if (taken == 0) {
        return false;
    }
    n->count += taken;
    uint64_t carry = taken;
    for (size_t k = 0; k < run.count; k++) {
        n->levels[run.at[k]].count = (places[k] + carry) % dims[k] + 1;
        carry = (places[k] + carry) / dims[k];
    }
    json_level *row = &n->levels[n->depth - 1]; /* whose next item the walk is yet to begin */
    row->after_comma = --row->count != 0;
    return true;
}

/* Reads one whole value inside `base` open levels. */
static bool walk_value(nesting *n, size_t base) {
    json *j = &n->j;
    bool takes_empty = !dtype_holds_messages(n->leaves.type);
    size_t closed = 0;
    for (;;) {
        if (n->leaves.type->kind == KIND_STRING) {
            plain_strings_read(n);
        }
        if (json_at_array(j, takes_empty)) {
            if (!open_level(n)) {
                return false;
            }
        } else if ((may_run(n) && run_ahead(n, closed)) || read_leaf(n)) {
            closed = 0;
        } else {
            return false;
        }
        while (n->depth > base && !json_next_element(j, &n->levels[n->depth - 1])) {
            if (failed(j->cx) || !close_level(n)) {
                return false;
            }
            closed++;
        }
        if (n->depth == base) {
            return true;
        }
    }
}

/* A row with no value is a missing value, or among lists an empty one. */
static bool walk_absent(nesting *n, const column_facts *column) {
    if (column->has_lists && column->has_scalars) {
        return true; /* the other rows will be refused */
    }
    if (column->has_lists) {
        n->j.at = column->absent.first_at + 1;
        n->dims[1] = n->has_rank ? n->dims[1] : -1;
        n->levels[n->depth++] = (json_level){.closer = ']'};
        return close_level(n);
    }
    uint8_t *out = place_leaf(n, NULL);
    return out && leaf_fill(&n->leaves, n->j.cx, out) && ++n->count;
}

static bool walk_rows(nesting *n, const list_rows *rows) {
    const row_file *file = file_of_row(rows->files, rows->file_count, rows->first);
    n->depth = 1;
    n->dims[0] = (int64_t)rows->count;
    for (size_t i = 0; i < rows->count; i++) {
        while (rows->first + i >= file->end_row) {
            file++;
        }
        n->levels[0] = (json_level){.count = rows->first + i + 1};
        n->j.at = rows->cells[i];
        n->j.end = span_end(file->text);
        n->run.last_end = NULL;
        if (!(n->j.at ? walk_value(n, 1) : walk_absent(n, rows->column)) || !may_go_on(n->j.cx)) {
            return false;
        }
        i += plain_rows_read(n, i + 1, (size_t)least(file->end_row - rows->first, rows->count));
    }
    if (!n->has_rank) { /* there are no rows */
        n->rank = 1;
    }
    return !failed(n->j.cx);
}

bool nesting_walk(nesting *n) {
    const list_source *source = n->source;
    n->count = n->depth = n->lengths.size = 0;
    n->has_rank = n->is_ragged;
    n->rank = n->is_ragged ? 2 : 0;
    n->dims[0] = n->dims[1] = -1;
    n->nulls = (holes){0};
    n->run = (json_run){0};
    n->j = json_at(&source->reader, source->values.at);
    return (source->rows ? walk_rows(n, source->rows) : walk_value(n, 0)) || blame(n);
}
