#include "server/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

slice slice_of(const char *text) {
    return text ? (slice){text, strlen(text)} : (slice){"", 0};
}

slice slice_after(slice text, size_t count) {
    count = count < text.size ? count : text.size;
    return (slice){text.data + count, text.size - count};
}

slice slice_trim(slice text) {
    while (text.size > 0 && isspace((unsigned char)text.data[0])) {
        text = slice_after(text, 1);
    }
    while (text.size > 0 && isspace((unsigned char)text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

bool slice_is(slice text, const char *word) {
    return text.size == strlen(word) && slice_starts(text, word);
}

bool slice_starts(slice text, const char *prefix) {
    size_t size = strlen(prefix);
    return text.size >= size && strncasecmp(text.data, prefix, size) == 0;
}

slice slice_next(slice *rest, char separator) {
    size_t size = 0;
    for (bool quoted = false; size < rest->size && (quoted || rest->data[size] != separator);) {
        quoted ^= rest->data[size++] == '"';
    }
    slice item = {rest->data, size};
    *rest = slice_after(*rest, size + 1);
    return slice_trim(item);
}

bool list_has(slice list, const char *word) {
    while (list.size > 0) {
        if (slice_is(slice_next(&list, ','), word)) {
            return true;
        }
    }
    return false;
}

bool find_parameter(slice header, const char *name, slice *value) {
    slice_next(&header, ';');
    while (header.size > 0) {
        slice parameter = slice_next(&header, ';');
        if (slice_is(slice_next(&parameter, '='), name)) {
            slice text = slice_trim(parameter);
            bool quoted = text.size >= 2 && text.data[0] == '"' && text.data[text.size - 1] == '"';
            *value = quoted ? (slice){text.data + 1, text.size - 2} : text;
            return true;
        }
    }
    return false;
}

shown_text show(slice text) {
    shown_text shown;
    char *out = shown.text;
    const char *last = shown.text + sizeof shown.text - sizeof "%XX...";
    for (; text.size > 0 && out <= last; text = slice_after(text, 1)) {
        unsigned char byte = (unsigned char)text.data[0];
        if (byte > ' ' && byte < 0x7f && byte != '"' && byte != '\\') {
            *out++ = (char)byte;
        } else {
            out += snprintf(out, sizeof "%XX", "%%%02X", byte);
        }
    }
    size_t dots = text.size > 0 ? 3 : 0;
    memset(out, '.', dots);
    out[dots] = '\0';
    return shown;
}
