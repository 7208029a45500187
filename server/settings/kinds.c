#include "server/settings/kinds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "common/units.h"

static bool copy_text(span text, char *member) {
    return snprintf(member, SETTING_TEXT_SIZE, "%.*s", (int)text.size, span_chars(text)) <
           SETTING_TEXT_SIZE;
}

static bool read_address(const char *text, void *member) {
    char trimmed[SETTING_TEXT_SIZE];
    return copy_text(trim_spaces(span_of(text)), trimmed) && address_parse(trimmed, member);
}

static bool read_count(const char *text, void *member) {
    return parse_count(text, member);
}

static bool read_size(const char *text, void *member) {
    return parse_bytes(text, member);
}

static bool read_duration(const char *text, void *member) {
    return parse_duration(text, member);
}

static bool read_mode(const char *text, void *member) {
    span digits = trim_spaces(span_of(text));
    uint64_t mode = strtoull(span_chars(digits), NULL, 8);
    *(uint64_t *)member = mode;
    return digits.size >= 3 && strspn(span_chars(digits), "01234567") == digits.size && mode > 0 &&
           mode <= 0777;
}

/* An empty name is refused: an unset shell variable must not switch the token or TLS off. */
static bool read_file_name(const char *text, void *member) {
    return *text && copy_text(span_of(text), member);
}

/* Anything else could never equal what a browser sends. */
static bool is_origin(span text) {
    const uint8_t *separator = memmem(text.data, text.size, "://", 3);
    if (!separator) {
        return same_in_any_case(text, "*") || same_in_any_case(text, "loopback") ||
               same_in_any_case(text, "null");
    }
    span host = skip_bytes(text, (size_t)(separator - text.data) + 3);
    for (size_t i = 0; i < host.size; i++) {
        if (strchr("/*?#@\";", host.data[i]) || (signed char)host.data[i] <= ' ') {
            return false;
        }
    }
    return separator > text.data && host.size > 0;
}

static bool read_origins(const char *text, void *member) {
    char *list = member;
    size_t size = 0;
    *list = '\0';
    for (span rest = trim_spaces(span_of(text)); rest.size > 0;) {
        span origin = list_next(&rest, ',');
        /* As copied from a browser's address bar. */
        origin.size -= origin.size > 0 && origin.data[origin.size - 1] == '/';
        if (!is_origin(origin) || size + origin.size + 2 > SETTING_TEXT_SIZE) {
            return false;
        }
        size += (size_t)sprintf(list + size, "%.*s,", (int)origin.size, span_chars(origin));
    }
    return true;
}

static bool read_log_style(const char *text, void *member) {
    static const char *const names[] = {"text", "json", "off"};
    for (log_style style = LOG_STYLE_TEXT; style <= LOG_STYLE_OFF; style++) {
        if (same_in_any_case(trim_spaces(span_of(text)), names[style])) {
            *(log_style *)member = style;
            return true;
        }
    }
    return false;
}

const setting_kind KIND_ADDRESS = {
    "ADDRESS", "HOST:PORT with a known host, [IPv6]:PORT or unix:PATH", read_address};
const setting_kind KIND_COUNT = {"N", "a whole number", read_count};
const setting_kind KIND_SIZE = {"SIZE", "a size such as 65536, 64KiB, 256MiB or 1.5GiB", read_size};
const setting_kind KIND_DURATION = {"TIME", "a time such as 500ms, 30s or 2m", read_duration};
const setting_kind KIND_MODE = {"MODE", "three octal digits that let somebody in, such as 660",
                                read_mode};
const setting_kind KIND_ORIGINS = {
    "LIST", "a list of origins such as https://app.example.com, loopback or *", read_origins};
const setting_kind KIND_FILE = {"FILE", "a file's name", read_file_name};
const setting_kind KIND_LOG_STYLE = {"text|json|off", "text, json or off", read_log_style};
