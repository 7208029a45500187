/* Pieces of header text, and the lists and parameters that HTTP builds from them. */
#ifndef SERVER_TEXT_H
#define SERVER_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Borrowed bytes, not NUL-terminated. */
typedef struct slice {
    const char *data;
    size_t size;
} slice;

/* NULL gives an empty slice. */
slice slice_of(const char *text);
slice slice_after(slice text, size_t count);
slice slice_trim(slice text);

/* Both ignore letter case. */
bool slice_is(slice text, const char *word);
bool slice_starts(slice text, const char *prefix);

/* Takes from `rest` what comes before the next separator outside double quotes, trimmed. */
slice slice_next(slice *rest, char separator);

/* Whether a list of words between commas has this one. */
bool list_has(slice list, const char *word);

/* Finds a parameter of a value such as `form-data; name="to"`, and takes off its quotes. */
bool find_parameter(slice header, const char *name, slice *value);

typedef struct shown_text {
    char text[128];
} shown_text;

/* A client's bytes, fit for a message or a log: shortened, with %XX for all but visible ASCII. */
shown_text show(slice text);

#endif
