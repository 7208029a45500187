#include "json/run.h"

#include "text/long_rows.h"

void json_run_passed(json_run *run, const json *j, const json_token *token) {
    bool in_quotes = *token->at == '"' && token->text.size && is_digit(span_end(token->text)[-1]);
    bool is_bare = token->kind == TOKEN_NUMBER || token->kind == TOKEN_BOOL;
    run->last_in_quotes = in_quotes;
    run->last_end = in_quotes ? j->at - 1 : is_bare ? j->at : NULL;
}

static bool at_quote(const json *j) {
    return j->at < j->end && *j->at == '"';
}

void json_run_learn(json_run *run, const json *j, size_t index) {
    if (!run->last_end || run->last_in_quotes != at_quote(j)) {
        return;
    }
    if (run->in_quotes != run->last_in_quotes) {
        run->in_quotes = run->last_in_quotes;
        memset(run->gaps, 0, sizeof run->gaps);
    }
    run->gaps[index] = span_between(run->last_end, j->at + run->in_quotes);
}

size_t json_run_read(json_run *run, json *j, number_rows *rows, number_target target,
                     uint64_t limit, uint8_t *out) {
    if (limit == 0 || run->gaps[0].size == 0 || run->in_quotes != at_quote(j)) {
        return 0;
    }
    rows->between = run->gaps[0];
    rows->row_end = run->gaps[1];
    rows->block_end = run->gaps[2];
    span rest = span_between(j->at + run->in_quotes, j->end);
    bool lost = false;
    size_t count = long_rows_read(j->cx, target.type, &rest, rows, (size_t)limit, out, &lost);
    if (lost) {
        literal_warn_lost_in_run(j->cx, target);
    }
    if (count) {
        j->at = rest.data - run->in_quotes;
        run->last_end = NULL;
    }
    return count;
}

uint8_t *json_read_numbers(json *j, number_target target, size_t *count) {
    size_t width = number_traits_of(target.type)->size;
    json ahead = *j;
    json_extent extent;
    json_level level;
    uint8_t *numbers = json_skim(&ahead, &extent) ? allocate(j->cx, extent.most, width) : NULL;
    if (!numbers || !json_open(j, &level)) {
        return NULL;
    }
    json_run run = {0};
    number_rows one_row = {.length = UINT64_MAX};
    while (json_next_element(j, &level)) {
        uint64_t index = level.count - 1;
        if (level.closer != '}') {
            json_run_learn(&run, j, 0);
            size_t taken = json_run_read(&run, j, &one_row, target, extent.most - index,
                                         numbers + index * width);
            if (taken) {
                level.count = index + taken;
                level.after_comma = true;
                continue;
            }
        }
        json_token token;
        if (!json_read_token(j, &token) ||
            !json_store_number(j, &token, target, numbers + index * width)) {
            fault_in_index(j->cx, index);
            break;
        }
        json_run_passed(&run, j, &token);
    }
    *count = (size_t)level.count;
    return failed(j->cx) ? NULL : numbers;
}
