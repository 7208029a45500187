/* One value of one row: passing over it, and what it shows of its column. */
#ifndef FORMAT_TABLES_CELLS_H
#define FORMAT_TABLES_CELLS_H

#include "format/tables/json_table.h"
#include "json/plain_scan.h"

/* Notes that `count` rows from `row` on have no value. `at` is the place of the first. */
bool cell_add_absent(context *cx, json_column *c, uint64_t row, uint64_t count, const uint8_t *at);

/* The number of items in the list at `j`. */
uint64_t cell_length(json j);

/* cell_add's own. */
bool cell_add_any(json_column *c, json *j);

/* Passes over the value at `j`, as the column's in the current row. Most are a short number or
 * string like those before them, which say nothing new. */
static inline bool cell_add(json_column *c, json *j) {
    const uint8_t *at = j->at;
    bracket_scan scan = {0};
    c->next_row = c->table->row + 1;
    const uint8_t *after = c->facts.has_scalars && c->values.at && at < j->end && *at != '['
                               ? scan_short_value(at, j->end, &scan)
                               : NULL;
    if (!after || (scan.has_reals && !c->values.has_reals) ||
        (*at == '"' ? !c->values.has_strings || !c->facts.survey.is_settled
                    : c->facts.survey.kind == LEAVES_QUOTED_NAN)) {
        return cell_add_any(c, j);
    }
    j->at = after;
    c->values.most++;
    return !c->keeps_cells || vector_add(j->cx, &c->cells, (const void *)&at, sizeof at);
}

#endif
