#include "common/units.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/text.h"

typedef struct unit {
    const char *name;
    uint64_t scale;
} unit;

static const unit BYTE_UNITS[] = {
    {"", 1},          {"B", 1},        {"bytes", 1},          {"KiB", KIB},
    {"Ki", KIB},      {"K", KIB},      {"kB", 1000},          {"MiB", MIB},
    {"Mi", MIB},      {"M", MIB},      {"MB", 1000000},       {"GiB", GIB},
    {"Gi", GIB},      {"G", GIB},      {"GB", 1000000000},    {"TiB", KIB *GIB},
    {"Ti", KIB *GIB}, {"T", KIB *GIB}, {"TB", 1000000000000}, {NULL, 0}};
static const unit TIME_UNITS[] = {{"", SECOND},       {"ms", MILLISECOND},  {"s", SECOND},
                                  {"m", 60 * SECOND}, {"min", 60 * SECOND}, {"h", 3600 * SECOND},
                                  {NULL, 0}};
static const unit NO_UNITS[] = {{"", 1}, {NULL, 0}};

static bool parse_scaled(const char *text, const unit *units, uint64_t *result) {
    const char *start = span_chars(trim_spaces(span_of(text)));
    char *end;
    long double number = strtold(start, &end);
    size_t length = (size_t)(end - start);
    if (length == 0 || strspn(start, "0123456789.eE+") < length) {
        return false;
    }
    span name = trim_spaces(span_of(end));
    while (units->name && !same_in_any_case(name, units->name)) {
        units++;
    }
    /* To much of the world "1.000" is a thousand, and nothing here counts fractions. */
    if (!units->name || (units->scale == 1 && memchr(start, '.', length))) {
        return false;
    }
    long double scaled = roundl(number * (long double)units->scale);
    if (scaled >= 0x1p63L) {
        return false;
    }
    *result = (uint64_t)scaled;
    return true;
}

bool parse_bytes(const char *text, uint64_t *bytes) {
    return parse_scaled(text, BYTE_UNITS, bytes);
}

bool parse_duration(const char *text, uint64_t *nanoseconds) {
    return parse_scaled(text, TIME_UNITS, nanoseconds);
}

bool parse_count(const char *text, uint64_t *count) {
    return parse_scaled(text, NO_UNITS, count);
}

bool parse_boolean(const char *text, bool *value) {
    bool is_true = strcmp(text, "true") == 0;
    if (!is_true && strcmp(text, "false") != 0) {
        return false;
    }
    *value = is_true;
    return true;
}

size_text format_bytes(uint64_t bytes) {
    static const char *const names[] = {"bytes", "KiB", "MiB", "GiB"};
    size_t power = 0;
    while (power < 3 && bytes > 0 && bytes % KIB == 0) {
        bytes /= KIB;
        power++;
    }
    size_text result;
    snprintf(result.text, sizeof result.text, "%" PRIu64 " %s", bytes, names[power]);
    return result;
}
