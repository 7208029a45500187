#include "common/text.h"

span span_or_empty(const char *text) {
    return span_of(text ? text : "");
}

const char *span_chars(span text) {
    return (const char *)text.data;
}

span skip_bytes(span text, size_t count) {
    count = count < text.size ? count : text.size;
    return (span){text.size - count, text.data + count};
}

bool starts_in_any_case(span text, const char *prefix) {
    size_t size = strlen(prefix);
    return text.size >= size && same_in_any_case((span){size, text.data}, prefix);
}

span list_next(span *rest, char separator) {
    size_t size = 0;
    for (bool quoted = false;
         size < rest->size && (quoted || rest->data[size] != (uint8_t)separator);) {
        quoted ^= rest->data[size++] == '"';
    }
    span item = {size, rest->data};
    *rest = skip_bytes(*rest, size + 1);
    return trim_spaces(item);
}

bool list_has(span list, const char *word) {
    while (list.size > 0) {
        if (same_in_any_case(list_next(&list, ','), word)) {
            return true;
        }
    }
    return false;
}
