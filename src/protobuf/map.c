#include "protobuf/map.h"

#include "base/sort.h"

typedef struct noted_map {
    message *owner;
    const field *f;
} noted_map;

/* The bytes of a string, or of a number. */
static span key_of(const message *entry) {
    const field *key = entry->descriptor->fields;
    number_run run = field_is_number(key) ? field_numbers(entry, key) : field_bytes(entry, key, 0);
    return (span){(size_t)run_size(&run), run.data};
}

/* Any order will do that puts equal keys side by side. */
static int compare_entries(const void *first, const void *second) {
    span a = key_of(*(message *const *)first);
    span b = key_of(*(message *const *)second);
    return a.size != b.size ? (a.size < b.size ? -1 : 1) : memcmp(a.data, b.data, a.size);
}

static size_t *order_of(context *cx, message *const *entries, size_t count) {
    return sort_indices(cx, entries, count, sizeof(message *), compare_entries);
}

bool map_complete_entry(context *cx, message *entry) {
    const field *value = &entry->descriptor->fields[1];
    return value->type != PROTOBUF_C_TYPE_MESSAGE || field_enter(cx, entry, value);
}

static bool settle(context *cx, message *m, const field *f) {
    size_t count = field_count(m, f);
    message **entries = (message **)field_items(m, f);
    const size_t *order = count > 1 ? order_of(cx, entries, count) : NULL;
    for (size_t i = 1; order && i < count; i++) {
        if (compare_entries(&entries[order[i - 1]], &entries[order[i]]) == 0) {
            entries[order[i - 1]] = NULL;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (entries[i] && map_complete_entry(cx, entries[i])) {
            entries[kept++] = entries[i];
        }
    }
    field_clear(m, f);
    return field_adopt(cx, m, f, entries, kept) && !failed(cx);
}

bool maps_note(context *cx, vector *maps, message *m, const field *f) {
    return vector_add(cx, maps, &(noted_map){m, f}, sizeof(noted_map));
}

bool maps_settle(context *cx, vector maps) {
    for (size_t i = 0; i < VECTOR_COUNT(maps, noted_map); i++) {
        const noted_map *map = VECTOR_ITEMS(maps, noted_map) + i;
        if (!settle(cx, map->owner, map->f)) {
            return false;
        }
    }
    return true;
}

bool map_check_keys(context *cx, const message *m, const field *f) {
    size_t count = field_count(m, f);
    message *const *entries = field_items(m, f);
    const size_t *order = count > 1 ? order_of(cx, entries, count) : NULL;
    for (size_t i = 1; order && i < count; i++) {
        const message *entry = entries[order[i]];
        const field *key = entry->descriptor->fields;
        if (compare_entries(&entries[order[i - 1]], &entries[order[i]]) == 0) {
            span bytes = key_of(entry);
            phrase shown = field_is_number(key) ? number_phrase(field_target(key).type, bytes.data)
                                                : quote(bytes);
            return reject(cx, TENCONV_DUPLICATE_FIELD, *field_place(entry, key),
                          "%s has the key %s twice: keep one", f->name, shown.text);
        }
    }
    return !failed(cx);
}
