#include "protobuf/find_item.h"

#include "protobuf/pbtxt.h"
#include "json/array.h"
#include "json/skim.h"

const uint8_t *find_item_in_json(context *cx, span text, const field *f, size_t index) {
    json j = json_start(cx, text);
    j.is_quiet = true;
    json_level level = {.closer = '}'};
    json_token key;
    if (!field_repeats(f) || !json_next_key(&j, &level, &key)) {
        return NULL;
    }
    if (!json_at_array(&j, true)) {
        return j.at;
    }
    bool going = json_open(&j, &level);
    while (going && json_next_element(&j, &level)) {
        if (level.count > index) {
            json_peek(&j);
            return j.at;
        }
        going = json_skip(&j);
    }
    return NULL;
}

/* Passes one value, and gives its place if `*before`, which it counts down, was 0. */
static const uint8_t *count_item(pbtxt *p, size_t *before) {
    span word;
    pbtxt_peek(p);
    const uint8_t *at = p->at;
    return pbtxt_read_word(p, "a number", &word) && (*before)-- == 0 ? at : NULL;
}

/* A list may come in parts, with other fields between them. */
const uint8_t *find_item_in_text(context *cx, span text, const field *f, size_t index) {
    pbtxt p = {cx, text.data, span_end(text)};
    const uint8_t *found = NULL;
    span name;
    while (field_repeats(f) && !found && pbtxt_next_field(&p, PBTXT_END, false, &name)) {
        if (!same_key(name, f->name)) {
            pbtxt_skip_value(&p, 0);
        } else if (pbtxt_take(&p, ':') && !pbtxt_take(&p, '[')) {
            found = count_item(&p, &index);
        } else {
            for (bool is_first = true; !found && pbtxt_next_item(&p, is_first); is_first = false) {
                found = count_item(&p, &index);
            }
        }
    }
    return found;
}
