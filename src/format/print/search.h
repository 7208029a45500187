/* Finds the prints among the words of a log, in one pass. */
#ifndef FORMAT_PRINT_SEARCH_H
#define FORMAT_PRINT_SEARCH_H

#include "format/print/code.h"
#include "format/print/gather.h"
#include "format/print/members.h"
#include "format/print/nesting.h"

enum { LOG_NAMES_KEPT = 12 };

typedef struct log_search {
    log_gatherer gatherer; /* has the pieces of the print that was last found */
    log_nesting nesting;
    log_members members;

    /* What was passed over. */
    span plain[LOG_NAMES_KEPT]; /* the first different labels of values that are no prints */
    size_t plain_count;         /* one more than are kept, if there were more */
    const uint8_t *unlabelled;  /* the first list of numbers with no label; or NULL */
    const uint8_t *code;        /* the first that would be a print, but is in code; or NULL */

    /* The rest is search.c's own. */
    const uint8_t *at;
    span line;
    span head;           /* of the line, up to its first print */
    const uint8_t *body; /* of the line, after any prefix */
    bool is_code;
    bool lacks_closer; /* the line has no ' that could end a string */
    log_listing listing;
    const uint8_t *resume; /* a line that a print has passed over; or NULL */
} log_search;

typedef struct log_print {
    log_start kind;
    span before;       /* in its line */
    span label;        /* its data is NULL if there is none */
    log_gathered text; /* not of a footer, whose reader finds its text */
} log_print;

static inline bool log_is_list(const log_print *found) {
    return found->kind == START_LIST || found->kind == START_TYPED;
}

void log_search_start(log_search *s, context *cx, const source *log);

/* False at the end of the log, and on an error. */
bool log_next_print(log_search *s, log_print *found);

#endif
