#include "format/tables/split.h"

#include "format/tables/cells.h"
#include "format/tables/gather.h"
#include "json/value.h"

static size_t split_width(const split_reader *split) {
    return VECTOR_COUNT(split->order, json_column *);
}

static bool open_list(json *j, json_level *level, const char *expected) {
    json_token token;
    return json_read_token(j, &token) &&
           (token.kind == TOKEN_LIST ? json_open(j, level) : json_refuse_kind(j, &token, expected));
}

static bool add_name(split_reader *split, span name, const uint8_t *at) {
    json_table *table = split->table;
    context *cx = table->reader.cx;
    json_column *c = table_column_named(table, name, at);
    if (c && c->last_header == table->files.size) {
        return reject(cx, TENCONV_DUPLICATE_FIELD, at,
                      "two columns are called %s: give each a name of its own", quote(name).text);
    }
    if (c) {
        c->last_header = table->files.size;
    }
    return c && vector_add(cx, &split->order, (const void *)&c, sizeof(json_column *));
}

static bool read_names(split_reader *split, json j) {
    json_level level;
    json_token name;
    bool going = open_list(&j, &level, "a list of the columns' names");
    while (going && json_next(&j, &level) && json_read_token(&j, &name)) {
        going = name.kind == TOKEN_STRING || name.kind == TOKEN_NUMBER
                    ? add_name(split, name.text, name.at)
                    : json_refuse_kind(&j, &name, "a string or a number as a column's name");
    }
    if (failed(j.cx)) {
        fault_in_key(j.cx, span_of("columns"));
    }
    return !failed(j.cx);
}

static uint64_t count_cells(json row) {
    json_level level = {0};
    json_extent passed;
    row.is_quiet = true;
    if (json_peek(&row) != '[' && json_peek(&row) != '(') {
        return 1;
    }
    for (bool going = json_open(&row, &level); going && json_next(&row, &level);) {
        going = json_skim(&row, &passed);
    }
    return level.count;
}

/* With no names, the first row says how many columns there are. */
static bool number_columns(split_reader *split, json row) {
    uint64_t count = count_cells(row);
    for (uint64_t i = 0; i < count && !failed(row.cx); i++) {
        add_name(split, name_of_number(row.cx, i), row.at);
    }
    return !failed(row.cx);
}

static bool refuse_length(const split_reader *split, json row, uint64_t number) {
    uint64_t count = count_cells(row);
    return reject(row.cx, TENCONV_RAGGED, row.at,
                  "%s[%" PRIu64 "] has %" PRIu64 " value%s, but there %s %zu column%s: give one "
                  "for each, and null for one that is missing",
                  printable(split->table->key).text, number, count, plural(count),
                  split_width(split) == 1 ? "is" : "are", split_width(split),
                  plural(split_width(split)));
}

/* The row of a table with one column may be its bare value. */
static bool add_cells(const split_reader *split, json *j, uint64_t number) {
    json_column *const *order = VECTOR_ITEMS(split->order, json_column *);
    size_t width = split_width(split);
    int first = json_peek(j);
    const json row = *j;
    if (first != '[' && first != '(') {
        return width == 1 ? cell_add(order[0], j) : refuse_length(split, row, number);
    }
    json_level level;
    bool going = json_open(j, &level);
    while (going && json_next(j, &level) && level.count <= width) {
        going = cell_add(order[level.count - 1], j);
    }
    return !failed(j->cx) && (level.count == width || refuse_length(split, row, number));
}

/* Each file's labels count from 0 or 1, or go on from those of the file before. */
static void check_label(split_reader *split, span label, bool is_first) {
    bool is_json = false;
    uint64_t number = 0;
    split->index_matters = number_classify(label, &is_json) != NUMERAL_INTEGER ||
                           number_parse(NUMBER_UINT64, label, &number) != NUMBER_OK ||
                           (number != split->next_label && !(is_first && number <= 1));
    split->next_label = number + 1;
}

static bool refuse_index(const json *labels, const char *which) {
    return reject(labels->cx, TENCONV_RAGGED, labels->at,
                  "\"index\" has %s labels than \"data\" has rows: give one for each, or none",
                  which);
}

static bool add_label(split_reader *split, json *labels, json_level *level) {
    if (!json_next(labels, level)) {
        return !failed(labels->cx) && refuse_index(labels, "fewer");
    }
    const uint8_t *at = labels->at;
    if (!cell_add(split->index, labels)) {
        return false;
    }
    if (!split->index_matters) {
        check_label(split, span_between(at, labels->at), level->count == 1);
    }
    return true;
}

static bool open_index(split_reader *split, json *labels, json_level *level) {
    if (!split->index &&
        (split->index = table_add_column(split->table, span_of("index"), labels->at))) {
        split->index->is_index = true;
    }
    return split->index && open_list(labels, level, "a list of the rows' labels");
}

bool split_add_file(split_reader *split, const json *j, split_members at) {
    json_table *table = split->table;
    json rows = json_at(j, at.data);
    json labels = json_at(j, at.index);
    json_level level, of_labels;
    split->order.size = 0;
    bool going = table_enter_file(table, &rows) &&
                 (!at.columns || read_names(split, json_at(j, at.columns))) &&
                 (!at.index || open_index(split, &labels, &of_labels)) &&
                 open_list(&rows, &level, "a list of rows");
    while (going && json_next(&rows, &level)) {
        const uint8_t *row = rows.at;
        going =
            (at.columns || level.count > 1 || number_columns(split, rows)) &&
            add_cells(split, &rows, level.count - 1) &&
            (!at.index || add_label(split, &labels, &of_labels)) &&
            table_end_row(table->reader.cx, table, row, split_width(split) + (at.index != NULL));
    }
    return !failed(j->cx) &&
           (!at.index || !json_next(&labels, &of_labels) || refuse_index(&labels, "more"));
}

void split_finish(split_reader *split) {
    if (!split->index || split->index_matters) {
        return;
    }
    split->index->is_dropped = true;
    if (split->table->end_row) {
        add_warning(split->table->reader.cx, TENCONV_DROPPED_DETAILS,
                    "the index only counts the rows, so it is left out");
    }
}
