#include "read/ragged.h"

#include "base/attempt.h"
#include "base/scratch.h"
#include "read/selector.h"
#include "tensor/deferred.h"
#include "tensor/ragged.h"

/* Whatever is worth a warning gets one when the tensor itself is loaded. */
static bool load_quietly(const opened *o, tensor *t, tensor_hints hints) {
    attempt before;
    attempt_start(o->cx, &before);
    document_focus(o->cx, &o->doc, t);
    bool is_loaded = t->load(o->cx, t, &hints);
    attempt_keep(&before);
    return is_loaded;
}

static tensor_hints hints_for(const opened *o, size_t index) {
    return option_hints(opened_option(o, index, OPTION_DTYPE, NULL),
                        opened_option(o, index, OPTION_SHAPE, NULL));
}

static bool load_stored_lengths(const opened *o, const ragged_column *column, tensor *lengths) {
    *lengths = column->listed_lengths;
    return load_quietly(o, lengths, option_hints(column->lengths_dtype, NULL));
}

bool ragged_load_lengths(const opened *o, const ragged_column *column, tensor *lengths) {
    return load_stored_lengths(o, column, lengths) && tensor_hold(o->cx, lengths);
}

static bool load_outline(const opened *o, const ragged_column *column, tensor *values) {
    *values = *document_tensor(&o->doc, column->values);
    tensor_hints hints = opened_may_have(o, column->values, OPTION_UNPACK)
                             ? option_hints(NULL, NULL) /* they are for its elements */
                             : hints_for(o, column->values);
    hints.wanted = LOAD_SHAPE;
    return load_quietly(o, values, hints);
}

const dtype *ragged_find_dtype(const opened *o, const ragged_column *column) {
    const dtype *known =
        column->type ? column->type : document_tensor(&o->doc, column->values)->looks_like;
    const option_value *given = opened_option(o, column->values, OPTION_DTYPE, NULL);
    if (known) {
        return given && !column->type ? dtype_of(given->dtype) : known;
    }
    tensor values;
    opened brief = opened_in(o, scratch_new(o->cx));
    load_outline(&brief, column, &values);
    forgive(o->cx);
    scratch_clear(brief.cx);
    return values.dtype;
}

/* One that cannot be read is no ragged column, and tells why when its turn comes. Lengths that are
 * only too large to hold are an error, or the values would be sliced as if they had no rows. */
static bool adds_up(const opened *o, ragged_column *column) {
    tensor values, lengths;
    opened brief = opened_in(o, scratch_new(o->cx));
    bool is_known = column->listed_lengths.is_row_lengths;
    bool may_add_up = load_outline(&brief, column, &values) && values.shape.rank == 1 &&
                      (is_known || (load_stored_lengths(&brief, column, &lengths) &&
                                    !lengths.lacks_values && may_be_lengths(&lengths)));
    column->type = values.dtype;
    forgive(o->cx);
    TENSOR_SCOPE(o->cx, &o->doc, &column->listed_lengths);
    bool does_add_up =
        may_add_up && (is_known || (tensor_hold(brief.cx, &lengths) &&
                                    values_in_rows(&lengths, 0, lengths.count) == values.count));
    scratch_clear(brief.cx);
    return does_add_up;
}

static void try_pair(opened *o, size_t values, size_t lengths) {
    if (values == SIZE_MAX || o->chosen[values].column || o->chosen[lengths].column) {
        return;
    }
    ragged_column *column = allocate(o->cx, 1, sizeof *column);
    if (!column) {
        return;
    }
    *column =
        (ragged_column){values, lengths, .listed_lengths = *document_tensor(&o->doc, lengths)};
    o->chosen[lengths].column = column; /* so that options with no name pass over them */
    o->chosen[lengths].is_lengths = true;
    column->lengths_dtype = opened_option(o, lengths, OPTION_DTYPE, NULL);
    bool needs_type = o->of_kinds && (o->of_kinds[OPTION_SLICE][SELECTS_FLOATS] ||
                                      o->of_kinds[OPTION_SLICE][SELECTS_INTEGERS]);
    bool is_pair = (column->listed_lengths.is_row_lengths && !needs_type) || adds_up(o, column);
    o->chosen[values].column = o->chosen[lengths].column = is_pair ? column : NULL;
    o->chosen[lengths].is_lengths = is_pair;
}

bool opened_pair_ragged(opened *o, const name_index *names) {
    /* Lengths that a reader made come before a real tensor that has their name. */
    for (size_t i = 1; i < document_count(&o->doc); i++) {
        if (document_tensor(&o->doc, i)->is_row_lengths) {
            try_pair(o, i - 1, i);
        }
    }
    for (size_t i = 0; i < document_count(&o->doc) && !failed(o->cx); i++) {
        span column;
        if (name_is_of_lengths(document_tensor(&o->doc, i)->name, &column)) {
            try_pair(o, find_named(&o->doc, names, column), i);
        }
    }
    return !failed(o->cx);
}
