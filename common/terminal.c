#include "common/terminal.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#include "common/streams.h"

size_t print_safely(FILE *file, const char *text, size_t size) {
    size_t columns = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        bool starts_c1 =
            byte == 0xc2 && i + 1 < size && ((unsigned char)text[i + 1] & 0xe0) == 0x80;
        if (byte < 0x20 || byte == 0x7f || starts_c1) {
            i += starts_c1;
            columns += 4;
            if (file) {
                fprintf(file, "\\x%02x", (unsigned char)text[i]);
            }
            continue;
        }
        columns += (byte & 0xc0) != 0x80;
        if (file) {
            putc(byte, file);
        }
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
