#include "cli/arguments.h"

#include "cli/terminal.h"
#include "tenconv.h"

#include <stdarg.h>
#include <string.h>

static const char *take(arguments *args) {
    args->count--;
    return *args->items++;
}

bool arguments_next(arguments *args) {
    if (args->count > 0 && !args->after_dashes && strcmp(*args->items, "--") == 0) {
        args->after_dashes = true;
        take(args);
    }
    if (args->count <= 0) {
        return false;
    }
    const char *item = args->written = take(args);
    bool is_negative_number = item[0] == '-' && item[1] >= '0' && item[1] <= '9';
    bool is_flag = !args->after_dashes && item[0] == '-' && item[1] && !is_negative_number;
    args->operand = is_flag ? NULL : item;
    args->attached = NULL;
    size_t size = 0;
    for (item += is_flag ? 1 + (item[1] == '-') : strlen(item); *item && *item != '='; item++) {
        if (size + 1 < sizeof args->flag) {
            args->flag[size++] = (char)(*item == '-' ? '_' : *item);
        }
    }
    args->flag[size] = 0;
    args->attached = *item ? item + 1 : NULL;
    return true;
}

bool arguments_is(const arguments *args, const char *flag) {
    return strcmp(args->flag, flag) == 0;
}

const char *arguments_value(arguments *args) {
    if (!args->attached && args->count == 0) {
        usage_error(args, "%s needs a value", args->written);
        return NULL;
    }
    return args->attached ? args->attached : take(args);
}

const char *arguments_switch(arguments *args) {
    bool has_value =
        args->attached ||
        (args->count && (strcmp(*args->items, "true") == 0 || strcmp(*args->items, "false") == 0));
    return has_value ? arguments_value(args) : "true";
}

int usage_error(const arguments *args, const char *format, ...) {
    char text[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    fputs("tenconv: ", stderr);
    print_safely(stderr, text, strlen(text));
    fprintf(stderr, "\nSee: tenconv %s%s--help\n", args->command, *args->command ? " " : "");
    return STATUS_USAGE;
}

int refuse_flag(const arguments *args, const char *const *flags, size_t count) {
    const char *meant = tenconv_nearest(args->flag, flags, count);
    if (!meant) {
        return usage_error(args, "there is no flag %s", args->written);
    }
    return usage_error(args, "there is no flag %s: did you mean %s?", args->written,
                       flag_of(meant).text);
}
