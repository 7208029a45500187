#include "format/serving/rows_read.h"

#include "text/chunks.h"
#include "json/members.h"
#include "json/plain_scan.h"

/* One name of the rows, and where each row has its value. */
typedef struct column {
    span name;
    json_extent values;
    vector rows;
} column;

/* A member of a row: all the bytes before its value, from the value before it or the row's start.
 */
typedef struct member {
    span lead;
    column *column;
} member;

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

static inline bool note_value(context *cx, column *c, json_extent value) {
    c->values.at = c->values.at ? c->values.at : value.at;
    c->values.most += value.most;
    if (value.has_reals) {
        c->values.has_reals = true;
    }
    if (value.has_strings) {
        c->values.has_strings = true;
    }
    return vector_add(cx, &c->rows, &value.at, sizeof value.at);
}

static inline bool add_value(json *j, column *c) {
    const uint8_t *at = j->at;
    bracket_scan scan = {0};
    const uint8_t *after = scan_short_value(at, j->end, &scan);
    if (!after) {
        json_extent value;
        return json_skim(j, &value) && note_value(j->cx, c, value);
    }
    j->at = after;
    return note_value(
        j->cx, c,
        (json_extent){at, scan.commas + 1, .has_reals = scan.has_reals, .has_strings = *at == '"'});
}

/* Takes the members for as long as their leads are those of the row before, which the lexer has
 * checked. Returns how many. */
static size_t add_expected(const row_reader *rows, json *j) {
    const member *members = VECTOR_ITEMS(rows->members, member);
    size_t count = 0;
    for (size_t most = VECTOR_COUNT(rows->members, member); count < most; count++) {
        span lead = members[count].lead;
        if (lead.size > (size_t)(j->end - j->at) || !starts_as(j->at, lead)) {
            break;
        }
        j->depth += count == 0;
        j->at += lead.size;
        if (!add_value(j, members[count].column)) {
            return count + 1;
        }
    }
    return count;
}

static bool add_members(row_reader *rows, json *j, json_level *level, const uint8_t *lead) {
    column *columns = VECTOR_ITEMS(rows->columns, column);
    json_token key;
    rows->members.size = (size_t)level->count * sizeof(member);
    for (; !failed(j->cx) && json_next_key(j, level, &key); lead = j->at) {
        size_t found = name_index_find(&rows->names, key.text);
        if (found == SIZE_MAX) {
            return refuse_name(rows, key.at, "has", key.text);
        }
        if (row_count(&columns[found]) > rows->count) {
            return json_refuse_duplicate(j->cx, &key);
        }
        member seen = {span_between(lead, j->at), &columns[found]};
        if (!add_value(j, seen.column) || !vector_add(j->cx, &rows->members, &seen, sizeof seen)) {
            return false;
        }
    }
    /* What follows such a first key decides whether the object is a row at all. */
    if (rows->members.size && same_key(VECTOR_ITEMS(rows->members, member)->column->name, "b64")) {
        rows->members.size = 0;
    }
    return !failed(j->cx);
}

static bool add_named_values(row_reader *rows, json *j) {
    const uint8_t *at = j->at;
    json_level level = {.count = add_expected(rows, j), .closer = '}'};
    if (level.count && level.count == rows->names.count && !failed(j->cx) && j->at < j->end &&
        *j->at == '}') {
        j->at++;
        j->depth--;
        return true;
    }
    const uint8_t *lead = j->at;
    if (level.count == 0 && !rows_at_names(j)) {
        return reject(j->cx, TENCONV_RAGGED, at,
                      "%s[%zu] is not an object from names to values, but the first row is",
                      printable(rows->key).text, rows->count);
    }
    if ((level.count == 0 && !json_open(j, &level)) || !add_members(rows, j, &level, lead)) {
        return false;
    }
    const column *columns = VECTOR_ITEMS(rows->columns, column);
    for (size_t i = 0; i < rows->names.count; i++) {
        if (row_count(&columns[i]) == rows->count) {
            return refuse_name(rows, at, "lacks", columns[i].name);
        }
    }
    return true;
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
