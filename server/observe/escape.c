#include "server/observe/escape.h"

#include <stdio.h>

escaped_text percent_escape(span text) {
    escaped_text escaped;
    char *out = escaped.text;
    const char *last = escaped.text + sizeof escaped.text - sizeof "%XX...";
    for (; text.size > 0 && out <= last; text = skip_bytes(text, 1)) {
        unsigned char byte = text.data[0];
        if (byte > ' ' && byte < 0x7f && byte != '"' && byte != '\\') {
            *out++ = (char)byte;
        } else {
            out += snprintf(out, sizeof "%XX", "%%%02X", byte);
        }
    }
    size_t dots = text.size > 0 ? 3 : 0;
    memset(out, '.', dots);
    out[dots] = '\0';
    return escaped;
}
