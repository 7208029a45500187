/* embeddings: the answer of OpenAI's /v1/embeddings, and of the many servers that follow it. */
#include "base/sort.h"
#include "format/evidence.h"
#include "format/metadata.h"
#include "format/serving/embedding_rows.h"
#include "format/serving/skipped.h"
#include "json/value.h"

typedef struct item {
    int64_t index;
    const uint8_t *values;
} item;

typedef struct listing_state {
    const reading *r;
    embedding_rows *rows;
    vector items;
    bool lacks_index; /* some item does */
} listing_state;

static bool read_index(json *j, listing_state *s, item *one) {
    json_token token;
    json ahead = *j;
    s->lacks_index |= !json_read_token(&ahead, &token) ||
                      (token.kind != TOKEN_NUMBER && token.kind != TOKEN_STRING) ||
                      number_parse(NUMBER_INT64, token.text, &one->index) != NUMBER_OK;
    return json_skip(j);
}

static bool read_values(json *j, item *one) {
    json_token token;
    json_extent values;
    if (!is_quote(json_peek(j)) && !json_at_array(j, false)) {
        return json_read_token(j, &token) &&
               json_refuse_kind(j, &token, "an embedding as a list of numbers, or in base64");
    }
    one->values = j->at;
    return json_skim(j, &values);
}

static bool skip_other(const reading *r, json *j, span key) {
    json_extent value;
    return json_skim(j, &value) && skip_member(r, j, key, &value);
}

static bool read_item(json *j, listing_state *s) {
    json_token key;
    json_level level;
    item one = {0};
    bool has_index = false;
    if (!json_read_token(j, &key)) {
        return false;
    }
    const uint8_t *at = key.at;
    bool going = key.kind == TOKEN_OBJECT
                     ? json_open(j, &level)
                     : json_refuse_kind(j, &key, "an object with the key \"embedding\"");
    while (going && json_next_key(j, &level, &key)) {
        bool is_values = same_key(key.text, "embedding");
        bool is_index = same_key(key.text, "index");
        if ((is_values && one.values) || (is_index && has_index)) {
            return json_refuse_duplicate(j->cx, &key);
        }
        has_index |= is_index;
        going = is_values                      ? read_values(j, &one)
                : is_index                     ? read_index(j, s, &one)
                : same_key(key.text, "object") ? json_skip(j)
                                               : skip_other(s->r, j, key.text);
        if (!going) {
            fault_in_key(j->cx, key.text);
        }
    }
    s->lacks_index |= !has_index;
    return !failed(j->cx) &&
           (one.values || reject(j->cx, TENCONV_INVALID_VALUE, at,
                                 "this item has no \"embedding\": give each one, or remove it")) &&
           vector_add(j->cx, &s->items, &one, sizeof one);
}

static bool read_items(json *j, listing_state *s) {
    json_token token;
    json_level level;
    if (!json_read_token(j, &token)) {
        return false;
    }
    s->rows->reader = *j;
    bool going = token.kind == TOKEN_LIST
                     ? json_open(j, &level)
                     : json_refuse_kind(j, &token, "a list of objects with the key \"embedding\"");
    while (going && json_next(j, &level)) {
        if (!(going = read_item(j, s))) {
            fault_in_index(j->cx, level.count - 1);
        }
    }
    return !failed(j->cx);
}

static int compare_indexes(const void *first, const void *second) {
    int64_t a = ((const item *)first)->index;
    int64_t b = ((const item *)second)->index;
    return (a > b) - (a < b);
}

/* Some servers give every item the index 0, and answers that were joined count anew. */
static bool put_in_order(context *cx, const listing_state *s) {
    const item *items = VECTOR_ITEMS(s->items, item);
    size_t count = VECTOR_COUNT(s->items, item);
    const size_t *order = sort_indices(cx, items, count, sizeof *items, compare_indexes);
    const uint8_t **places = order ? allocate(cx, count, sizeof *places) : NULL;
    bool has_own = !s->lacks_index;
    for (size_t i = 1; places && has_own && i < count; i++) {
        has_own = items[order[i - 1]].index != items[order[i]].index;
    }
    for (size_t i = 0; places && i < count; i++) {
        places[i] = items[has_own ? order[i] : i].values;
    }
    s->rows->places = places;
    s->rows->count = count;
    return places != NULL;
}

static bool read_member(json *j, listing_state *s, const json_token *key) {
    json_extent value;
    bool is_model = same_key(key->text, "model");
    bool is_data = same_key(key->text, "data");
    if ((is_data && s->rows->reader.at) || (is_model && metadata_count(s->r->doc))) {
        return json_refuse_duplicate(j->cx, key);
    }
    if (is_data && !read_items(j, s)) {
        fault_in_key(j->cx, key->text);
    } else if (is_model) {
        return json_skim(j, &value) && metadata_read_member(s->r, j, &value, "model");
    } else if (same_key(key->text, "object") || same_key(key->text, "usage")) {
        return json_skip(j);
    }
    return is_data ? !failed(j->cx) : skip_other(s->r, j, key->text);
}

static bool read_embeddings(const reading *r) {
    json j = json_start(r->cx, r->input);
    listing_state s = {r, .rows = allocate_zeroed(r->cx, 1, sizeof *s.rows)};
    json_token key;
    json_level level;
    bool is_object = s.rows && json_peek(&j) == '{';
    bool going = is_object && json_open(&j, &level);
    while (going && json_next_key(&j, &level, &key)) {
        going = read_member(&j, &s, &key);
    }
    if (failed(r->cx) || !s.rows || !s.rows->reader.at) {
        return reject(r->cx, TENCONV_INVALID_VALUE, r->input.data,
                      "embeddings are an object whose \"data\" lists them: give a server's whole "
                      "answer");
    }
    r->doc->is_set = true;
    return json_finish(&j) && put_in_order(r->cx, &s) &&
           document_add(r->cx, r->doc,
                        &(tensor){.name = span_of("embedding"),
                                  .is_named = true,
                                  .at = s.rows->reader.at,
                                  .load = embedding_rows_load,
                                  .reader_data = s.rows});
}

static bool is_embedding_key(span key) {
    return same_key(key, "embedding");
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    const uint8_t *data = evidence_early_key(seen, "data").value;
    json j = evidence_json(seen, data);
    json_level level;
    return sure_if(data && json_peek(&j) == '[' && json_open(&j, &level) &&
                   json_has_key(j, is_embedding_key));
}

const format format_embeddings = {
    .info = {.name = "embeddings",
             .media_type = MEDIA_JSON,
             .summary = "An embeddings server's answer, as OpenAI's API has it",
             .many = true,
             READ_ONLY},
    .syntax = SYNTAX_JSON,
    .probe = probe,
    .list = read_embeddings,
    .has_flat_lists = true, /* but some models give an embedding for each token */
};
