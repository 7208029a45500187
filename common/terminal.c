#include "common/terminal.h"

#include <stdarg.h>
#include <string.h>

#include "base/shown.h"
#include "common/streams.h"

size_t print_safely(FILE *file, const char *text, size_t size) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t columns = 0;
    size_t written = 0; /* what needs no escape goes out in one piece */
    for (size_t at = 0; at < size;) {
        if (bytes[at] >= ' ' && bytes[at] < 0x7f) {
            columns++, at++;
            continue;
        }
        shown_character shown = show_character(bytes + at, bytes + size);
        if (file && shown.is_escape) {
            fwrite(text + written, 1, at - written, file);
            fputs(shown.text, file);
            written = at + shown.size;
        }
        columns += shown.is_escape ? strlen(shown.text) : 1;
        at += shown.size;
    }
    if (file && written < size) {
        fwrite(text + written, 1, size - written, file);
    }
    return columns;
}

exit_status complain(exit_status status, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fputs("tenconv: ", standard_error());
    print_safely(standard_error(), line, strlen(line));
    putc('\n', standard_error());
    return status;
}
