#include "json/array.h"

/* The rest of a typed array whose keys are out of order, as after a tool has sorted them as text.
 */
struct json_shuffle {
    uint64_t first, count;
    const uint8_t **values; /* by index, from `first` */
    const uint8_t *end;     /* after the closing bracket */
};

typedef struct element {
    uint64_t index;
    json_token key;
    const uint8_t *value;
} element;

/* UINT64_MAX for a key that is not an index. */
static uint64_t index_of(span key) {
    uint64_t index = 0;
    bool is_json = false;
    bool is_index = number_classify(key, &is_json) == NUMERAL_INTEGER && is_json &&
                    number_parse(NUMBER_UINT64, key, &index) == NUMBER_OK;
    return is_index ? index : UINT64_MAX;
}

bool json_at_array(json *j, bool takes_empty) {
    int first = json_peek(j);
    span key;
    if (first != '{') {
        return first == '[' || first == '(';
    }
    return json_first_key(j, &key) && (key.size ? index_of(key) != UINT64_MAX : takes_empty);
}

/* `j` is at the value of `key`, the first that is out of its place. */
static const struct json_shuffle *read_shuffle(json j, json_level level, json_token key) {
    uint64_t first = level.count - 1;
    vector found = {0};
    json_extent value;
    do {
        if (!json_skim(&j, &value) ||
            !vector_add(j.cx, &found, &(element){index_of(key.text), key, value.at},
                        sizeof(element))) {
            return NULL;
        }
    } while (json_next_key(&j, &level, &key));
    size_t count = VECTOR_COUNT(found, element);
    const uint8_t **values = allocate_zeroed(j.cx, count, sizeof *values);
    struct json_shuffle *shuffle = allocate(j.cx, 1, sizeof *shuffle);
    for (size_t i = 0; i < count && !failed(j.cx); i++) {
        const element *next = VECTOR_ITEMS(found, element) + i;
        if (next->index - first < count && !values[next->index - first]) {
            values[next->index - first] = next->value;
        } else {
            report(j.cx, TENCONV_INVALID_VALUE, next->key.at,
                   "an object that stands for an array has each key from \"0\" to \"%" PRIu64
                   "\" once, so %s does not belong",
                   first + count - 1, quote(next->key.text).text);
        }
    }
    if (failed(j.cx)) {
        return NULL;
    }
    *shuffle = (struct json_shuffle){first, count, values, j.at};
    return shuffle;
}

bool json_next_element(json *j, json_level *level) {
    json_token key;
    if (level->closer != '}') {
        return json_next(j, level);
    }
    if (!level->shuffle) {
        bool has_next = json_next_key(j, level, &key);
        if (!has_next || index_of(key.text) == level->count - 1) {
            return has_next;
        }
        level->shuffle = read_shuffle(*j, *level, key);
        if (!level->shuffle) {
            return false;
        }
        level->count--;
    }
    uint64_t next = level->count - level->shuffle->first;
    if (next == level->shuffle->count) {
        j->at = level->shuffle->end;
        j->depth--;
        return false;
    }
    j->at = level->shuffle->values[next];
    level->count++;
    return true;
}
