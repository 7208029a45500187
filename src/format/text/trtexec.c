#include "format/text/trtexec.h"

#include "format/evidence.h"
#include "format/listed.h"

enum { NAME, DIMENSIONS, VALUES, KEY_COUNT };

static const char *const keys[KEY_COUNT] = {"name", "dimensions", "values"};

/* "2x3", and nothing at all for a scalar. */
static bool read_dimensions(json j, shape *form) {
    int64_t dims[MAX_RANK];
    size_t rank = 0;
    span text;
    const uint8_t *at = j.at;
    if (!json_read_string(&j, &text)) {
        return false;
    }
    for (const uint8_t *start = text.size ? text.data : NULL; start; rank++) {
        const uint8_t *x = memchr(start, 'x', (size_t)(span_end(text) - start));
        if (rank == MAX_RANK) {
            return shape_too_deep(j.cx, at);
        }
        if (number_parse(NUMBER_INT64, span_between(start, x ? x : span_end(text)), &dims[rank]) !=
            NUMBER_OK) {
            return reject(
                j.cx, TENCONV_INVALID_SHAPE, at,
                "the dimensions are %s: write sizes with an x between them, as in \"2x3\"",
                quote(text).text);
        }
        start = x ? x + 1 : NULL;
    }
    return shape_copy(j.cx, form, dims, rank) && shape_count(j.cx, *form, at, &(uint64_t){0});
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const listed_tensor *listed = t->reader_data;
    shape form;
    if (hinted_dtype(hints)) {
        tensor_set_dtype(t, hinted_dtype(hints));
    }
    if (!read_dimensions(json_in(cx, &listed->list.reader, listed->shape_at), &form)) {
        fault_in_key(cx, span_of(keys[DIMENSIONS]));
        return listed_blame(cx, t, listed);
    }
    return list_read(cx, &listed->list, &form, hints, t) || listed_blame(cx, t, listed);
}

static bool add_item(const reading *r, json *j, size_t index) {
    json_extent members[KEY_COUNT];
    tensor t = {.at = j->at, .load = load};
    if (!json_read_members(j, keys, KEY_COUNT, members)) {
        return false;
    }
    for (size_t i = 0; i < KEY_COUNT; i++) {
        if (!json_given(&members[i])) {
            return reject(r->cx, TENCONV_INVALID_VALUE, t.at,
                          "this output has no \"%s\": give all that trtexec wrote", keys[i]);
        }
    }
    listed_tensor listed = {
        .list = {.reader = *j, .values = members[VALUES], .key = span_of(keys[VALUES])},
        .shape_at = members[DIMENSIONS].at,
        .index = index};
    return listed_read_name(j, &members[NAME], &t) && listed_add(r, &t, &listed);
}

bool trtexec_read(const reading *r, json *j) {
    json_level level;
    j->is_quiet = true; /* its nan and inf have no quotes */
    r->doc->is_set = true;
    bool going = json_open(j, &level);
    while (going && json_next(j, &level)) {
        if (!(going = add_item(r, j, (size_t)level.count - 1))) {
            fault_in_index(r->cx, level.count - 1);
        }
    }
    /* Whole numbers may be rounded floats too. */
    add_warning(r->cx, TENCONV_ROUNDED_PRINT,
                "trtexec writes six digits of a float, so these may not be the exact values");
    return !failed(r->cx);
}

static bool is_dimensions_key(span key) {
    return same_key(key, keys[DIMENSIONS]);
}

bool trtexec_is_at(json j) {
    json_level level;
    json_extent members[KEY_COUNT];
    j.is_quiet = true;
    bool is_there = json_peek(&j) == '[' && json_open(&j, &level) &&
                    json_has_key(j, is_dimensions_key) &&
                    json_read_members(&j, keys, KEY_COUNT, members) && members[NAME].at &&
                    members[VALUES].at && is_quote(*members[DIMENSIONS].at);
    return forgive(j.cx) && is_there;
}
