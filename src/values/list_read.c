/* Settles the dtype and the shape of values that are given as lists. */
#include "tensor/dtype_names.h"
#include "tensor/padding.h"
#include "values/dtype_read.h"
#include "values/nesting.h"
#include "values/nulls.h"

bool list_read_dtype(json *j, tensor *t) {
    json_token token;
    int32_t value = 0;
    if (!json_read_dtype(j, &token, &value)) {
        return false;
    }
    if (!dtype_of(value)) {
        return reject(j->cx, TENCONV_INVALID_DTYPE, token.at, "%s: give a name such as \"float32\"",
                      dtype_explain_number(value, LANGUAGE_ANY).text);
    }
    tensor_set_dtype(t, value);
    return true;
}

static bool read_dim(json *j, int64_t *dim) {
    json_token token;
    if (!json_read_token(j, &token)) {
        return false;
    }
    return json_store_number(j, &token, (number_target){NUMBER_INT64, "a dim"}, dim) ||
           (forgive(j->cx) &&
            reject(j->cx, TENCONV_INVALID_SHAPE, token.at,
                   "a shape is a list of whole numbers that fit an int64, but this "
                   "one has %s",
                   json_describe(&token).text));
}

bool list_read_shape(json *j, shape *form) {
    int64_t dims[MAX_RANK];
    json_level level = {.count = 1};
    if (!json_at_array(j, true)) {
        return read_dim(j, dims) && shape_copy(j->cx, form, dims, 1);
    }
    bool going = json_open(j, &level);
    while (going && json_next_element(j, &level)) {
        going = level.count > MAX_RANK ? shape_too_deep(j->cx, j->at)
                                       : read_dim(j, &dims[level.count - 1]);
        if (!going) {
            fault_in_index(j->cx, level.count - 1);
        }
    }
    return !failed(j->cx) && shape_copy(j->cx, form, dims, (size_t)level.count);
}

/* Reads the lists, again with a wider dtype for as long as a value asks for one. */
static bool read_leaves(context *cx, nesting *n, tensor *t) {
    for (;;) {
        size_t size = leaf_size(n->leaves.type);
        uint64_t allowed = cx->job->max_tensor - least(cx->job->tensor_bytes, cx->job->max_tensor);
        n->capacity = least(n->source->values.most, allowed / least(size, 8));
        n->data = allocate(cx, n->capacity, size);
        if (!n->data || nesting_walk(n) || failed(cx)) {
            return !failed(cx);
        }
        arena_release(&cx->memory, n->data, (size_t)n->capacity * size);
        if (!n->leaves.retry && !nulls_plan(cx, n, t)) {
            return false;
        }
        leaf_start(&n->leaves, n->leaves.retry);
    }
}

/* Takes the innermost lists as complex numbers. */
static bool fold_pairs(context *cx, nesting *n) {
    if (n->count && (n->rank == 0 || n->dims[n->rank - 1] != 2)) {
        return reject(cx, TENCONV_INVALID_VALUE, n->source->values.at,
                      "each %s value is a list of two numbers, [real, imaginary]",
                      n->leaves.type->name);
    }
    n->rank -= n->count != 0;
    n->count /= 2;
    return true;
}

/* Whether lists with no values are how the start of `form` is nested. */
static bool is_empty_start(shape found, shape form) {
    bool is_empty = found.rank && found.dims[found.rank - 1] == 0;
    return is_empty && found.rank < form.rank &&
           shape_matches((shape){form.dims, found.rank}, found);
}

static bool settle_shape(context *cx, const nesting *n, const shape *declared, tensor *t) {
    const uint8_t *at = n->source->values.at;
    shape found = {n->dims, n->rank};
    shape form = declared ? *declared : found;
    if (shape_matches(found, form)) {
        return tensor_set_dims(cx, t, found.dims, found.rank, at);
    }
    if (!shape_resolve(cx, &form, at, n->count) || !tensor_set_shape(cx, t, form, at)) {
        return false;
    }
    if (t->count != n->count) {
        return reject(cx, TENCONV_COUNT_MISMATCH, at,
                      "there %s %" PRIu64 " value%s, but the shape %s holds %" PRIu64
                      ": give every value, or correct the shape",
                      n->count == 1 ? "is" : "are", n->count, plural(n->count),
                      shape_phrase(form).text, t->count);
    }
    if (found.rank > 1 && !is_empty_start(found, form)) {
        return reject(
            cx, TENCONV_INVALID_SHAPE, at,
            "the lists are nested as %s, but the shape is %s: nest them to match, or give "
            "one flat list",
            shape_phrase(found).text, shape_phrase(form).text);
    }
    return true;
}

static const span *pad_for(const tensor_hints *hints, const dtype *type) {
    return type->kind == KIND_FLOAT  ? hints->pad_floats
           : dtype_is_integer(type)  ? hints->pad_integers
           : type->kind == KIND_BOOL ? hints->pad_bools
                                     : hints->pad_text;
}

static const dtype *first_guess(const list_source *source, const tensor_hints *hints) {
    const column_facts *column = list_column(source);
    const dtype *known = !column                      ? NULL
                         : source->rows->dtype_so_far ? source->rows->dtype_so_far
                                                      : survey_dtype(&column->survey, hints);
    bool looks_real = source->values.has_reals && !source->values.has_strings;
    return known ? known : looks_real ? infer_first_float(hints, false) : dtype_of(DTYPE_INT32);
}

static bool has_known_holes(const column_facts *column) {
    return column && (column->has_lists ? column->survey.nulls.count : column->absent.count);
}

static bool read_all_leaves(context *cx, nesting *n, const tensor_hints *hints, tensor *t) {
    const list_source *source = n->source;
    bool has_messages = t->dtype && dtype_holds_messages(t->dtype);
    n->leaves = (leaf_reader){.null_is_nan = source->null_is_nan,
                              .strings_are_base64 = source->strings_are_base64,
                              .is_inferred = !t->dtype,
                              .knows_kind = list_column(source) != NULL,
                              .hints = hints,
                              .fills_nulls = !source->null_is_nan && !has_messages};
    leaf_start(&n->leaves, t->dtype ? t->dtype : first_guess(source, hints));
    if (has_known_holes(list_column(source))) {
        if (!nulls_plan(cx, n, t)) {
            return false;
        }
        leaf_start(&n->leaves, n->leaves.retry);
    }
    bool is_read = read_leaves(cx, n, t);
    if (is_read && n->is_ragged && n->will_pad && !pad_for(hints, n->leaves.type)) {
        n->is_ragged = n->will_pad = false; /* the option is for another kind of tensor */
        is_read = read_leaves(cx, n, t);
    }
    if (!is_read) {
        nulls_advise(cx, n);
    }
    return is_read;
}

static bool pad_rows(context *cx, const nesting *n, tensor *t) {
    uint64_t rows = VECTOR_COUNT(n->lengths, int64_t);
    tensor lengths = {
        .dtype = dtype_of(DTYPE_INT64), .count = rows, .stored = rows, .data = n->lengths.data};
    return tensor_pad(cx, t, &lengths, *pad_for(n->leaves.hints, t->dtype));
}

static bool read_values(context *cx, const list_source *source, const shape *declared,
                        const tensor_hints *hints, tensor *t, list_holes *met) {
    int64_t dims[MAX_LEVELS]; /* apart from `n`, so that they are not cleared for each tensor */
    json_level levels[MAX_LEVELS];
    const column_facts *column = list_column(source);
    bool is_plain =
        !t->dtype || !(t->dtype->kind == KIND_COMPLEX || dtype_holds_messages(t->dtype));
    list_source own = *source; /* whose reader may be kept from listing */
    own.reader.cx = cx;
    nesting n = {.source = &own, .name = t->name, .dims = dims, .levels = levels};
    n.is_ragged = column && column->is_ragged && is_plain;
    n.may_pad = !declared && is_plain && !n.is_ragged;
    n.will_pad = n.may_pad &&
                 (hints->pad_floats || hints->pad_integers || hints->pad_bools || hints->pad_text);
    if (!read_all_leaves(cx, &n, hints, t)) {
        return false;
    }
    if (!t->dtype) {
        bool is_known = n.count || n.leaves.filling.type || (column && column->survey.kind);
        infer_conclude(cx, t, is_known ? n.leaves.type : dtype_of(DTYPE_FLOAT32), hints,
                       "no dtype was given");
    }
    if (n.is_ragged) {
        n.dims[0] = (int64_t)n.count;
        n.rank = 1;
    }
    if ((t->dtype->kind == KIND_COMPLEX && !fold_pairs(cx, &n)) ||
        !settle_shape(cx, &n, declared, t)) {
        fault_in_key(cx, source->key);
        return false;
    }
    t->data = n.data;
    t->stored = n.count;
    *met = (list_holes){n.nulls, n.leaves.filling};
    return !(n.is_ragged && n.will_pad) || pad_rows(cx, &n, t);
}

bool list_read(context *cx, const list_source *source, const shape *declared,
               const tensor_hints *hints, tensor *t) {
    list_holes met;
    if (!read_values(cx, source, declared, hints, t, &met)) {
        return false;
    }
    const column_facts *column = list_column(source);
    holes_warn(cx, column && !column->has_lists ? &column->absent : &met.found, &met.filling);
    return true;
}

bool list_read_batch(context *cx, const list_source *source, const tensor_hints *hints, tensor *t,
                     list_holes *met) {
    return read_values(cx, source, NULL, hints, t, met);
}
