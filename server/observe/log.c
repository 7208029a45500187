#include "server/observe/log.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/clock.h"
#include "server/observe/log_queue.h"

/* Every value is short, and holds nothing that JSON would have to escape. */
typedef struct log_line {
    log_style style;
    size_t size;
    char text[1024];
} log_line;

static void add(log_line *line, const char *key, const char *value, const char *quote) {
    char *end = line->text + line->size;
    size_t room = sizeof line->text - line->size;
    int size = line->style == LOG_STYLE_JSON
                   ? snprintf(end, room, "%s\"%s\":%s%s%s", line->size ? "," : "{", key, quote,
                              value, quote)
                   : snprintf(end, room, "%s%s=%s", line->size ? " " : "", key, value);
    line->size += (size_t)size;
}

static void add_text(log_line *line, const char *key, const char *value) {
    if (value && *value) {
        add(line, key, value, "\"");
    }
}

static void add_number(log_line *line, const char *key, uint64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    add(line, key, digits, "");
}

static void add_times(log_line *line, uint64_t duration) {
    struct timespec now;
    struct tm parts;
    char text[48];
    clock_gettime(CLOCK_REALTIME, &now);
    size_t size = strftime(text, sizeof text, "%FT%T", gmtime_r(&now.tv_sec, &parts));
    snprintf(text + size, sizeof text - size, ".%03ldZ", now.tv_nsec / (long)MILLISECOND);
    add_text(line, "time", text);
    snprintf(text, sizeof text, "%" PRIu64 ".%03" PRIu64, duration / MILLISECOND,
             duration / 1000 % 1000);
    add(line, "ms", text, "");
}

void log_request(log_style style, const request_record *record) {
    if (style == LOG_STYLE_OFF) {
        return;
    }
    log_line line = {.style = style};
    add_times(&line, record->duration);
    add_text(&line, "client", record->client);
    add_text(&line, "method", record->method.text);
    add_text(&line, "path", record->path.text);
    add_number(&line, "status", record->status);
    add_text(&line, "code", record->code ? tenconv_code_at(record->code)->name : NULL);
    add_text(&line, "from", record->from ? record->from->name : NULL);
    add_text(&line, "to", record->to ? record->to->name : NULL);
    add_number(&line, "bytes_in", record->bytes_in);
    add_number(&line, "bytes_out", record->bytes_out);
    if (record->cut) {
        add(&line, "cut", "true", "");
    }
    if (style == LOG_STYLE_JSON) {
        line.text[line.size++] = '}';
    }
    line.text[line.size++] = '\n';
    log_queue_add(line.text, line.size);
}
