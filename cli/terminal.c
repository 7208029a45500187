#include "cli/terminal.h"

#include <string.h>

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

flag_text flag_of(const char *name) {
    flag_text flag;
    snprintf(flag.text, sizeof flag.text, "%s%s", name[1] ? "--" : "-", name);
    for (char *at = flag.text; (at = strchr(at, '_'));) {
        *at = '-';
    }
    return flag;
}

void print_flag_help(const char *name, const char *value, const char *summary) {
    printf("  %s%s%s\n      %s\n", flag_of(name).text, value ? " " : "", value ? value : "",
           summary);
}

void table_cell(table *rows, const char *text, size_t size) {
    size_t *width = &rows->widths[rows->column++];
    if (rows->is_printing && size) {
        printf("%*s", (int)rows->owed, "");
        rows->owed = 0;
    }
    size_t columns = print_safely(rows->is_printing ? stdout : NULL, text, size);
    *width = columns > *width ? columns : *width;
    rows->owed += *width - columns + 2;
}

void table_text(table *rows, const char *text) {
    table_cell(rows, text, strlen(text));
}

void table_end_row(table *rows) {
    rows->column = rows->owed = 0;
    if (rows->is_printing) {
        putchar('\n');
    }
}

void table_print(const char *const *titles, void (*add_rows)(table *, const void *),
                 const void *source) {
    table rows = {0};
    for (int pass = 0; pass < 2; pass++) {
        rows.is_printing = pass == 1;
        for (const char *const *title = titles; *title; title++) {
            table_text(&rows, *title);
        }
        table_end_row(&rows);
        add_rows(&rows, source);
    }
}
