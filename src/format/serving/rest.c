/* serving-request and serving-response: the bodies of TF Serving's REST API. */
#include "base/sort.h"
#include "format/dtypes.h"
#include "format/listed.h"
#include "format/metadata.h"
#include "format/serving/columns.h"

enum { ROWS, COLUMNS, SIGNATURE, OTHER, KEY_COUNT };

static const char *const request_keys[KEY_COUNT] = {"instances", "inputs", "signature_name",
                                                    "outputs"};
static const char *const response_keys[] = {"predictions", "outputs", "signature_name"};

/* One name of the rows, and where each row has its value. */
typedef struct column {
    span name;
    json_extent values;
    vector rows;
} column;

static size_t row_count(const column *c) {
    return VECTOR_COUNT(c->rows, const uint8_t *);
}

static bool at_names(json *j) {
    return json_peek(j) == '{' && !list_at_base64(j);
}

static bool read_columns(const reading *r, json *j, span parent) {
    json_level level;
    json_token key;
    bool going = json_open(j, &level);
    while (going && json_next_key(j, &level, &key)) {
        tensor t = {.name = key.text, .is_named = true, .at = key.at};
        listed_tensor listed = {
            .list.reader = *j, .parent = parent, .index = SIZE_MAX, .is_under_name = true};
        going = json_skim(j, &listed.list.values) && listed_add(r, &t, &listed);
    }
    return !failed(r->cx);
}

/* Makes a column of each name in the first row. */
static bool read_names(json j, vector *columns) {
    json_level level;
    json_token key;
    bool going = json_open(&j, &level);
    while (going && json_next_key(&j, &level, &key)) {
        json_extent passed;
        going = json_skim(&j, &passed) &&
                vector_add(j.cx, columns, &(column){.name = key.text}, sizeof(column));
    }
    return !failed(j.cx);
}

static bool refuse_row(const json *j, const uint8_t *at, span parent, size_t row, const char *verb,
                       span name) {
    return reject(j->cx, TENCONV_RAGGED, at,
                  "%s[%zu] %s the name %s, unlike the first row: every row needs the same names",
                  printable(parent).text, row, verb, quote(name).text);
}

static bool add_row(context *cx, column *c, const json_extent *value) {
    c->values.at = c->values.at ? c->values.at : value->at;
    c->values.most += value->most;
    c->values.has_reals |= value->has_reals;
    c->values.has_strings |= value->has_strings;
    return vector_add(cx, &c->rows, &value->at, sizeof value->at);
}

static bool read_row(json *j, const name_index *names, column *columns, span parent, size_t row) {
    const uint8_t *at = j->at;
    json_level level;
    json_token key;
    if (!at_names(j)) {
        return reject(j->cx, TENCONV_RAGGED, at,
                      "%s[%zu] is not an object from names to values, but the first row is",
                      printable(parent).text, row);
    }
    bool going = json_open(j, &level);
    while (going && json_next_key(j, &level, &key)) {
        json_extent value;
        size_t found = name_index_find(names, key.text);
        going = found == SIZE_MAX ? refuse_row(j, key.at, parent, row, "has", key.text)
                : row_count(&columns[found]) > row
                    ? json_refuse_duplicate(j->cx, &key)
                    : json_skim(j, &value) && add_row(j->cx, &columns[found], &value);
    }
    for (size_t i = 0; i < names->count && !failed(j->cx); i++) {
        if (row_count(&columns[i]) == row) {
            refuse_row(j, at, parent, row, "lacks", columns[i].name);
        }
    }
    return !failed(j->cx);
}

/* `j` is at the first row. */
static bool read_named_rows(const reading *r, json *j, json_level *level, span parent) {
    vector list = {0};
    name_index names;
    if (!read_names(*j, &list) ||
        !name_index_build(r->cx, &names, list.data, VECTOR_COUNT(list, column), sizeof(column))) {
        return false;
    }
    column *columns = VECTOR_ITEMS(list, column);
    do {
        if (!read_row(j, &names, columns, parent, (size_t)level->count - 1)) {
            fault_in_index(r->cx, level->count - 1);
            fault_in_key(r->cx, parent);
        }
    } while (!failed(r->cx) && json_next(j, level));
    for (size_t i = 0; i < names.count && !failed(r->cx); i++) {
        const column *c = &columns[i];
        listed_add(r, &(tensor){.name = c->name, .is_named = true, .at = c->values.at},
                   &(listed_tensor){{*j, c->values, parent, VECTOR_ITEMS(c->rows, const uint8_t *),
                                     row_count(c)},
                                    .index = SIZE_MAX});
    }
    return !failed(r->cx);
}

static bool read_tensors(const reading *r, json *j, const json_extent *value, span key,
                         bool is_rows) {
    json inside = *j;
    json_level level;
    if (is_rows && json_peek(j) != '[' && json_peek(j) != '(') {
        return reject(r->cx, TENCONV_INVALID_VALUE, j->at,
                      "%s is a list with one item for each row", quote(key).text);
    }
    r->doc->is_set =
        is_rows ? json_open(&inside, &level) && json_next(&inside, &level) && at_names(&inside)
                : at_names(j);
    if (r->doc->is_set) {
        return is_rows ? read_named_rows(r, &inside, &level, key) : read_columns(r, j, key);
    }
    return !failed(r->cx) &&
           listed_add(r, &(tensor){.at = value->at},
                      &(listed_tensor){{*j, *value, key, NULL, 0}, .index = SIZE_MAX});
}

static bool read_serving(const reading *r) {
    bool is_request = r->format->is_request;
    const char *const *keys = is_request ? request_keys : response_keys;
    json j = json_start(r->cx, r->input);
    j.has_bare_non_finite = true;
    json_extent members[KEY_COUNT] = {{0}};
    size_t chosen = ROWS;
    if (!json_read_members(&j, keys, is_request ? KEY_COUNT : COUNT_OF(response_keys), members) ||
        !json_finish(&j) || !json_choose_member(&j, keys, members, ROWS, COLUMNS, &chosen) ||
        !metadata_read_member(r, &j, &members[SIGNATURE], "signature")) {
        return false;
    }
    if (!members[chosen].at) {
        return reject(r->cx, members[OTHER].at ? TENCONV_UNKNOWN_FIELD : TENCONV_INVALID_VALUE,
                      members[OTHER].at,
                      "a %s has its values under \"%s\" or \"%s\", but this has neither%s",
                      r->format->info.name, keys[ROWS], keys[COLUMNS],
                      members[OTHER].at ? ", only \"outputs\"" : "");
    }
    j.at = members[chosen].at;
    return json_drop_member(&j, &members[OTHER], "the request's \"outputs\"") &&
           read_tensors(r, &j, &members[chosen], span_of(keys[chosen]), chosen == ROWS);
}

static bool write_values(const writing *w, json_out *out, const tensor *t) {
    if (t->dtype->kind == KIND_COMPLEX || dtype_holds_messages(t->dtype)) {
        return writing_refuse_dtype(w, t, false);
    }
    for (size_t i = 0; i + 1 < t->shape.rank; i++) {
        if (t->shape.dims[i] == 0) {
            add_warning(w->cx, TENCONV_DROPPED_DETAILS,
                        "lists cannot show the dims that follow the 0 in the shape %s",
                        shape_phrase(t->shape).text);
        }
    }
    return list_write(out, t,
                      (list_style){.shows_empty_rows = true, .non_finite = NON_FINITE_BARE});
}

static bool write_columns(const writing *w, json_out *out) {
    json_out_open(out, '{');
    for (size_t i = 0; i < document_count(w->doc); i++) {
        const tensor *t = document_tensor(w->doc, i);
        document_focus(w->cx, w->doc, t);
        if (document_count(w->doc) == 1 && same_key(t->name, "b64") && t->shape.rank == 0 &&
            t->dtype->kind == KIND_STRING) {
            return reject(w->cx, TENCONV_UNREPRESENTABLE, NULL,
                          "a lone string named b64 would be read as base64: give it another name");
        }
        json_out_name(out, t->name);
        if (!write_values(w, out, t)) {
            return false;
        }
    }
    json_out_close(out, '}');
    return true;
}

static bool write_serving(writing *w) {
    const char *const *keys = w->format->is_request ? request_keys : response_keys;
    json_out out = {.plan = w->out, .is_pretty = option_is_true(w->options, OPTION_PRETTY)};
    json_out_open(&out, '{');
    if (w->format->is_request) {
        metadata_take_member(w, &out, "signature", keys[SIGNATURE]);
    }
    json_out_key(&out, keys[COLUMNS]);
    bool is_written = w->doc->is_set || document_tensor(w->doc, 0)->is_named
                          ? write_columns(w, &out)
                          : write_values(w, &out, document_tensor(w->doc, 0));
    json_out_close(&out, '}');
    json_out_finish(&out);
    return is_written;
}

static claim probe(const format *self, evidence *seen) {
    return sure_if(evidence_mark(seen, self).value || serving_columns(self, seen));
}

const format format_serving_request = {
    .info = {.name = "serving-request",
             .media_type = MEDIA_JSON,
             .summary = "TF Serving's REST request",
             .many = true,
             READ_AND_WRITTEN},
    .syntax = SYNTAX_JSON,
    .probe = probe,
    .list = read_serving,
    .write = write_serving,
    KEYS("instances"),
    .is_request = true,
};

const format format_serving_response = {
    .info = {.name = "serving-response",
             .media_type = MEDIA_JSON,
             .summary = "TF Serving's REST response",
             .many = true,
             READ_AND_WRITTEN},
    .syntax = SYNTAX_JSON,
    .probe = probe,
    .list = read_serving,
    .write = write_serving,
    KEYS("predictions"),
};
