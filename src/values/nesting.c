#include "values/nesting.h"

/* "values[1][0]": the path of the current item of `depth` levels, or of the first one. */
static phrase path_of(const nesting *n, size_t depth, bool of_first) {
    phrase path = show(n->source->key.size ? n->source->key : n->name);
    for (size_t i = 0; i < depth; i++) {
        phrase_add(&path, "[%" PRIu64 "]", of_first ? 0 : n->levels[i].count - 1);
        if (i == 0 && n->source->rows) {
            phrase_add(&path, ".%s", show(n->name).text);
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
    return fail(n->j.cx, TENCONV_RAGGED, at,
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

static bool close_level(nesting *n) {
    if (!n->has_rank) { /* the first list to end is empty */
        n->rank = n->depth;
        n->has_rank = true;
    }
    uint64_t count = n->levels[--n->depth].count;
    if (n->levels[n->depth].closer != ']') {
        n->run.last_end = NULL; /* this gap could not end a row that [ opens */
    }
    int64_t *dim = &n->dims[n->depth];
    if (*dim >= 0 && (uint64_t)*dim != count) {
        return fail(n->j.cx, TENCONV_RAGGED, n->j.at - 1,
                    "%s has %" PRIu64 " element%s, but %s has %" PRId64
                    ": pad the rows to one length",
                    path_of(n, n->depth, false).text, count, plural(count),
                    path_of(n, n->depth, true).text, *dim);
    }
    *dim = (int64_t)count;
    return true;
}

static bool read_leaf(nesting *n) {
    json_token token;
    if (!json_read_token(&n->j, &token)) {
        return false;
    }
    if (n->has_rank && n->depth != n->rank) {
        return refuse_depth(n, token.at, false);
    }
    n->rank = n->depth;
    n->has_rank = true;
    if (n->count == n->capacity) { /* which max_tensor has set */
        return charge_tensor(n->j.cx, saturating_add(n->j.cx->max_tensor, 1));
    }
    if (!leaf_store(&n->leaves, &n->j, &token, n->count,
                    n->data + n->count * leaf_size(n->leaves.type))) {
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

/* At a value of the innermost level, reads as many as the fast path takes; `closed` lists ended
 * since the last. It goes from row to row, but leaves the end of each list above to the walk. */
static bool run_ahead(nesting *n, size_t closed) {
    json_level *row = &n->levels[n->depth - 1];
    json_level *outer = n->depth > 1 && row[-1].closer == ']' ? row - 1 : NULL;
    number_rows *rows = &n->run.rows;
    bool is_quoted_guess = n->leaves.is_inferred && n->run.last_in_quotes;
    if (!is_quoted_guess && (closed == 0 || (closed == 1 && outer))) {
        json_run_learn(&n->run, &n->j, closed ? &rows->row_end : &rows->between);
    }
    rows->length = (uint64_t)n->dims[n->depth - 1]; /* -1 is a row that does not end */
    rows->column = row->count - 1;
    if (rows->column >= rows->length) {
        return false;
    }
    uint64_t rows_left = 1;
    if (outer && (uint64_t)n->dims[n->depth - 2] >= outer->count) {
        rows_left += (uint64_t)n->dims[n->depth - 2] - outer->count;
    }
    uint64_t column = rows->column;
    uint64_t limit =
        least(saturating_mul(rows_left, rows->length) - column - 1, n->capacity - n->count);
    const dtype *type = n->leaves.type;
    size_t taken = json_run_read(&n->run, &n->j, (number_target){type->number, type->name}, limit,
                                 n->data + n->count * leaf_size(type));
    if (taken) {
        n->count += taken;
        row->count = rows->column;
        row->after_comma = rows->column != 0;
        if (outer) {
            outer->count += (column + taken) / rows->length;
        }
    }
    return taken != 0;
}

/* Reads one whole value inside `base` open levels. */
static bool walk_value(nesting *n, size_t base) {
    json *j = &n->j;
    bool takes_empty = !dtype_holds_messages(n->leaves.type);
    size_t closed = 0;
    for (;;) {
        if (json_is_array(j, takes_empty)) {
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

bool nesting_walk(nesting *n) {
    const list_source *source = n->source;
    n->count = n->rank = n->depth = 0;
    n->has_rank = false;
    n->run = (json_run){0};
    n->j = json_at(&source->reader, source->values.at);
    if (!source->rows) {
        return walk_value(n, 0) || blame(n);
    }
    n->depth = 1;
    n->dims[0] = (int64_t)source->row_count;
    for (size_t i = 0; i < source->row_count; i++) {
        n->levels[0] = (json_level){.count = i + 1};
        n->j.at = source->rows[i];
        n->run.last_end = NULL;
        if (!walk_value(n, 1)) {
            return blame(n);
        }
    }
    return true;
}
