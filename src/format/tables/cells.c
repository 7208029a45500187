#include "format/tables/cells.h"

#include "base/ascii.h"
#include "json/array.h"

bool cell_add_absent(context *cx, json_column *c, uint64_t row, uint64_t count, const uint8_t *at) {
    if (!c->table->is_listed) {
        holes_note(&c->facts.absent, row, at);
        c->facts.absent.count += count - 1;
    }
    c->values.most += count;
    if (!c->keeps_cells) {
        return true;
    }
    uint64_t bytes = count * sizeof at;
    uint8_t *room = vector_room(cx, &c->cells, bytes);
    if (room) {
        memset(room, 0, (size_t)bytes);
        vector_keep(&c->cells, room + bytes);
    }
    return room != NULL;
}

/* As json_skim, but it undoes no escapes, which would take memory for each string. */
static bool skim_cell(json *j, json_extent *value) {
    int first = json_peek(j);
    bracket_scan scan = {0};
    const uint8_t *after = scan_short_value(j->at, j->end, &scan);
    *value = (json_extent){j->at, scan.commas + 1, .has_reals = scan.has_reals,
                           .has_strings = first == '"'};
    if (after) {
        j->at = after;
        return true;
    }
    if (first == 'n' && span_starts(span_between(j->at, j->end), "null") &&
        ends_plain_number(j->at + strlen("null"), j->end)) {
        j->at += strlen("null");
        return value->is_null = true;
    }
    return first == '"' ? literal_scan_string(j->cx, &j->at, j->end, &(string_literal){0})
                        : json_skim(j, value);
}

typedef struct list_outline {
    uint64_t length;
    bool is_nested;
} list_outline;

/* Faults are left for the reading of the values to find. */
static list_outline count_items(json j) {
    json_level level;
    json_extent passed;
    bool is_nested = false;
    j.is_quiet = true;
    for (bool going = json_open(&j, &level); going && json_next_element(&j, &level);) {
        is_nested = json_at_array(&j, false);
        going = !is_nested && skim_cell(&j, &passed);
    }
    forgive(j.cx);
    return (list_outline){level.count, is_nested};
}

static bool is_plain_edge(uint8_t byte) {
    return is_digit(byte) || is_letter(byte) || byte == '"' || byte == '-';
}

/* Of the list that `after` has just skimmed. Its commas tell its length, unless it is empty, ends
 * in one, or holds objects; those are looked for only where the length is not the `usual`. */
static list_outline outline_list(const json *after, const json_extent *value, uint64_t usual) {
    const uint8_t *first = value->at + 1;
    const uint8_t *last = after->at - 2;
    for (; first < last && (*first == ' ' || *first == '\n'); first++) {
    }
    for (; first < last && (*last == ' ' || *last == '\n'); last--) {
    }
    bool is_plain = *value->at == '[' && is_plain_edge(*first) && is_plain_edge(*last) &&
                    (value->most == usual || !memchr(first, '{', (size_t)(last - first)));
    return is_plain ? (list_outline){value->most, false} : count_items(json_at(after, value->at));
}

uint64_t cell_length(json j) {
    json_extent value;
    return skim_cell(&j, &value) ? outline_list(&j, &value, 0).length : 0;
}

static void note_list(json_column *c, const json *after, const json_extent *value) {
    if (!c->is_nested) {
        list_outline found = outline_list(after, value, c->width);
        c->is_nested = found.is_nested;
        c->is_uneven |= c->facts.has_lists && found.length != c->width;
        c->width = c->facts.has_lists ? c->width : found.length;
    }
    c->facts.has_lists = true;
}

/* What the first sight of a value tells of its column. */
static void note_facts(json_column *c, const json *after, const json_extent *value) {
    json j = json_at(after, value->at);
    j.is_quiet = true;
    if (*value->at == '[' || json_at_array(&j, false)) {
        note_list(c, after, value);
    } else {
        c->facts.has_scalars = true;
    }
    leaf_survey *survey = &c->facts.survey;
    bool has_only_digits = !value->has_reals && !value->has_strings;
    if (!survey->is_settled && !(has_only_digits && survey->kind == LEAVES_INTEGERS)) {
        survey_leaves(j, c->table->row, survey);
    }
}

bool cell_add_any(json_column *c, json *j) {
    const json_table *table = c->table;
    json_extent value;
    if (!skim_cell(j, &value)) {
        return false;
    }
    if (value.is_null && !table->is_request) {
        return cell_add_absent(j->cx, c, table->row, 1, value.at);
    }
    if (!table->is_listed) {
        note_facts(c, j, &value);
    }
    c->values.at = c->values.at ? c->values.at : value.at;
    c->values.most += value.most;
    c->values.has_reals |= value.has_reals;
    c->values.has_strings |= value.has_strings;
    return !c->keeps_cells ||
           vector_add(j->cx, &c->cells, (const void *)&value.at, sizeof value.at);
}
