#include "format/tables/gather.h"

#include "base/arena_mark.h"
#include "format/tables/cells.h"
#include "text/chunks.h"
#include "json/members.h"

/* A member of the row before, which the next is expected to repeat. */
typedef struct member {
    span lead; /* all the bytes before its value, from the value before it or the row's start */
    json_column *column;
} member;

json_table *table_start(const reading *r, const json *reader, span key) {
    json_table *table = allocate(r->cx, 1, sizeof *table);
    if (table) {
        *table = (json_table){.request = r->request, .doc = r->doc, .reader = *reader, .key = key};
    }
    return table;
}

bool table_enter_file(json_table *table, const json *j) {
    row_file file = {span_between(j->at, j->end), table->row};
    table->first_at = table->first_at ? table->first_at : j->at;
    table->text_bytes += file.text.size;
    return vector_add(j->cx, &table->files, &file, sizeof file);
}

static bool count_absent(json_table *table, uint64_t count, const uint8_t *at) {
    table->absent_keys += table->is_listed ? 0 : count;
    return table->absent_keys <= FREE_ABSENT_KEYS + ABSENT_KEYS_PER_BYTE * table->text_bytes ||
           reject(table->reader.cx, TENCONV_TOO_LARGE, at,
                  "the rows so far have %zu different keys, and most lack most of them. A table "
                  "may lack %d values, and %d more for each of its bytes: give the rows the same "
                  "keys, with what differs as their values",
                  table_width(table), FREE_ABSENT_KEYS, ABSENT_KEYS_PER_BYTE);
}

json_column *table_add_column(json_table *table, span name, const uint8_t *at) {
    context *cx = table->reader.cx;
    if (table_width(table) == TABLE_MOST_COLUMNS && !table->is_request) {
        report(cx, TENCONV_TOO_LARGE, at,
               "a table has at most %d columns: give a row's values as one list",
               TABLE_MOST_COLUMNS);
        return NULL;
    }
    json_column *c = allocate(cx, 1, sizeof *c);
    if (!c || !vector_add(cx, &table->columns, (const void *)&c, sizeof(json_column *))) {
        return NULL;
    }
    *c = (json_column){name, at, table, .keeps_cells = !table->drops_cells};
    uint64_t before = table->row - table->first_row;
    return before == 0 || (count_absent(table, before, at) &&
                           cell_add_absent(cx, c, table->first_row, before, table->first_at))
               ? c
               : NULL;
}

static bool refuse_name(const json_table *table, const uint8_t *at, const char *verb, span name) {
    return reject(table->reader.cx, TENCONV_RAGGED, at,
                  "%s[%" PRIu64 "] %s the name %s, unlike the first row: every row needs the same "
                  "names",
                  printable(table->key).text, table->row, verb, quote(name).text);
}

json_column *table_column_named(json_table *table, span name, const uint8_t *at) {
    context *cx = table->reader.cx;
    size_t number = name_set_enter(cx, &table->names, name);
    if (number < VECTOR_COUNT(table->named, json_column *)) {
        return VECTOR_ITEMS(table->named, json_column *)[number];
    }
    if (number == SIZE_MAX ||
        (table->is_request && table->row && !refuse_name(table, at, "has", name))) {
        return NULL;
    }
    json_column *c = table_add_column(table, name, at);
    return c && vector_add(cx, &table->named, (const void *)&c, sizeof(json_column *)) ? c : NULL;
}

static bool add_absent_keys(context *cx, json_table *table, const uint8_t *at, size_t present) {
    bool going = table->is_request || count_absent(table, table_width(table) - present, at);
    for (size_t i = 0; going && i < table_width(table); i++) {
        json_column *c = table_column_at(table, i);
        if (c->next_row <= table->row) {
            going = table->is_request ? refuse_name(table, at, "lacks", c->name)
                                      : cell_add_absent(cx, c, table->row, 1, at);
        }
    }
    return going;
}

bool table_end_row(context *cx, json_table *table, const uint8_t *at, size_t present) {
    if (present < table_width(table) && !add_absent_keys(cx, table, at, present)) {
        return false;
    }
    table->row++;
    if (!table->is_listed) {
        VECTOR_ITEMS(table->files, row_file)
        [VECTOR_COUNT(table->files, row_file) - 1].end_row = table->end_row = table->row;
    }
    return !failed(table->reader.cx);
}

/* Takes the members for as long as their leads are those of the row before, which the lexer has
 * checked. Returns how many. */
static size_t add_expected(const json_table *table, json *j) {
    const member *members = VECTOR_ITEMS(table->members, member);
    size_t count = 0;
    for (size_t most = VECTOR_COUNT(table->members, member); count < most; count++) {
        span lead = members[count].lead;
        if (lead.size > (size_t)(j->end - j->at) || !starts_as(j->at, lead)) {
            break;
        }
        j->depth += count == 0;
        j->at += lead.size;
        if (!cell_add(members[count].column, j)) {
            return count + 1;
        }
    }
    return count;
}

/* The column of the next key; NULL after the last. A key with escapes is copied, and a large table
 * cannot keep a copy for each row. */
static json_column *next_column(json_table *table, json *j, json_level *level) {
    context *cx = j->cx;
    arena_mark mark = arena_mark_now(&cx->memory);
    size_t before = table_width(table) + cx->job->warning_count;
    json_token key;
    json_column *c =
        json_next_key(j, level, &key) ? table_column_named(table, key.text, key.at) : NULL;
    if (c && c->next_row > table->row) {
        json_refuse_duplicate(cx, &key);
        return NULL;
    }
    if (c && table_width(table) + cx->job->warning_count == before) {
        arena_reuse_from(&cx->memory, mark);
    }
    return c;
}

static bool add_members(json_table *table, json *j, json_level *level, const uint8_t *lead) {
    table->members.size = (size_t)level->count * sizeof(member);
    for (json_column *c; !failed(j->cx) && (c = next_column(table, j, level)); lead = j->at) {
        member seen = {span_between(lead, j->at), c};
        if (!cell_add(c, j) || !vector_add(j->cx, &table->members, &seen, sizeof seen)) {
            return false;
        }
    }
    /* What follows such a first key decides whether the object is a row at all. */
    if (table->members.size &&
        same_key(VECTOR_ITEMS(table->members, member)->column->name, "b64")) {
        table->members.size = 0;
    }
    return !failed(j->cx);
}

/* rows_at_names, without keeping the copy that a key with escapes needs. */
static bool starts_named_row(json *j) {
    bool is_object = json_peek(j) == '{';
    arena_mark mark = arena_mark_now(&j->cx->memory);
    bool has_names = is_object && !list_at_base64(j);
    if (!failed(j->cx)) {
        arena_reuse_from(&j->cx->memory, mark);
    }
    return has_names;
}

static bool add_named_values(json_table *table, json *j) {
    const uint8_t *at = j->at;
    json_level level = {.count = add_expected(table, j), .closer = '}'};
    if (level.count && !failed(j->cx) && j->at < j->end && *j->at == '}') {
        j->at++;
        j->depth--;
        return table_end_row(j->cx, table, at, (size_t)level.count);
    }
    const uint8_t *lead = j->at;
    if (level.count == 0 && !starts_named_row(j)) {
        return reject(
            j->cx, TENCONV_RAGGED, at, "%s[%" PRIu64 "] is not an object from names to values, %s",
            printable(table->key).text, table->row,
            table->row > table->first_row ? "but the first row is" : "as a record must be");
    }
    return (level.count || json_open(j, &level)) && add_members(table, j, &level, lead) &&
           table_end_row(j->cx, table, at, (size_t)level.count);
}

static bool add_bare_value(json_table *table, json *j) {
    const uint8_t *at = j->at;
    return (table_width(table) || table_add_column(table, (span){0}, at)) &&
           cell_add(table_column_at(table, 0), j) && table_end_row(j->cx, table, at, 1);
}

bool table_add_row(json_table *table, json *j) {
    if (table->row == table->first_row) {
        table->has_names |= rows_at_names(j);
    }
    if ((table->has_names ? add_named_values : add_bare_value)(table, j)) {
        return true;
    }
    fault_in_index(j->cx, table->row);
    fault_in_key(j->cx, table->key);
    return false;
}

bool table_add_list(json_table *table, json *j) {
    json_level level;
    bool going = json_open(j, &level);
    while (going && json_next(j, &level)) {
        going = (level.count > 1 || table_enter_file(table, j)) && table_add_row(table, j);
    }
    return !failed(j->cx);
}
