#include "format/serving/rows_read.h"

#include "json/members.h"

/* One name of the rows, and where each row has its value. */
typedef struct column {
    span name;
    json_extent values;
    vector rows;
} column;

static size_t row_count(const column *c) {
    return VECTOR_COUNT(c->rows, const uint8_t *);
}

/* Makes a column of each name in the first row, or one for all of a row without names. */
static bool make_columns(row_reader *rows, json j) {
    json_level level;
    json_token key;
    json_extent passed;
    rows->r->doc->is_set = rows_at_names(&j);
    if (!rows->r->doc->is_set) {
        return vector_add(j.cx, &rows->columns, &(column){0}, sizeof(column));
    }
    bool going = json_open(&j, &level);
    while (going && json_next_key(&j, &level, &key)) {
        going = json_skim(&j, &passed) &&
                vector_add(j.cx, &rows->columns, &(column){.name = key.text}, sizeof(column));
    }
    return !failed(j.cx) && name_index_build(j.cx, &rows->names, rows->columns.data,
                                             VECTOR_COUNT(rows->columns, column), sizeof(column));
}

static bool refuse_name(const row_reader *rows, const uint8_t *at, const char *verb, span name) {
    return reject(rows->r->cx, TENCONV_RAGGED, at,
                  "%s[%zu] %s the name %s, unlike the first row: every row needs the same names",
                  printable(rows->key).text, rows->count, verb, quote(name).text);
}

static bool add_value(json *j, column *c) {
    json_extent value;
    if (!json_skim(j, &value)) {
        return false;
    }
    c->values.at = c->values.at ? c->values.at : value.at;
    c->values.most += value.most;
    c->values.has_reals |= value.has_reals;
    c->values.has_strings |= value.has_strings;
    return vector_add(j->cx, &c->rows, &value.at, sizeof value.at);
}

static bool add_named_values(const row_reader *rows, json *j) {
    column *columns = VECTOR_ITEMS(rows->columns, column);
    const uint8_t *at = j->at;
    json_level level;
    json_token key;
    if (!rows_at_names(j)) {
        return reject(j->cx, TENCONV_RAGGED, at,
                      "%s[%zu] is not an object from names to values, but the first row is",
                      printable(rows->key).text, rows->count);
    }
    bool going = json_open(j, &level);
    while (going && json_next_key(j, &level, &key)) {
        size_t found = name_index_find(&rows->names, key.text);
        going = found == SIZE_MAX ? refuse_name(rows, key.at, "has", key.text)
                : row_count(&columns[found]) > rows->count ? json_refuse_duplicate(j->cx, &key)
                                                           : add_value(j, &columns[found]);
    }
    for (size_t i = 0; i < rows->names.count && !failed(j->cx); i++) {
        if (row_count(&columns[i]) == rows->count) {
            refuse_name(rows, at, "lacks", columns[i].name);
        }
    }
    return !failed(j->cx);
}

bool rows_add(row_reader *rows, json *j) {
    if (rows->count == 0 && !make_columns(rows, *j)) {
        return false;
    }
    if (!(rows->r->doc->is_set ? add_named_values(rows, j)
                               : add_value(j, VECTOR_ITEMS(rows->columns, column)))) {
        fault_in_index(j->cx, rows->count);
        fault_in_key(j->cx, rows->key);
        return false;
    }
    rows->count++;
    return !failed(j->cx);
}

bool rows_finish(const row_reader *rows, const json *j) {
    for (size_t i = 0; i < VECTOR_COUNT(rows->columns, column) && !failed(j->cx); i++) {
        const column *c = VECTOR_ITEMS(rows->columns, column) + i;
        tensor t = {.name = c->name, .is_named = rows->r->doc->is_set, .at = c->values.at};
        listed_tensor listed = {.list = {.reader = *j,
                                         .values = c->values,
                                         .key = rows->key,
                                         .rows = VECTOR_ITEMS(c->rows, const uint8_t *),
                                         .row_count = rows->count},
                                .index = SIZE_MAX};
        listed_add(rows->r, &t, &listed);
    }
    return !failed(j->cx);
}

bool rows_read_list(const reading *r, json *j, json_level *level, span key) {
    row_reader rows = {.r = r, .key = key};
    while (rows_add(&rows, j) && json_next(j, level)) {
    }
    return rows_finish(&rows, j);
}
