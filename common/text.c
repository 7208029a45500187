#include "common/text.h"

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
