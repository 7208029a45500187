/* The brackets around the prints of a log, as far as they tell of a list of prints that also holds
 * numbers. Those would be lost among the words. */
#ifndef FORMAT_PRINT_NESTING_H
#define FORMAT_PRINT_NESTING_H

#include "base/span.h"

enum { LOG_LEVELS = 32 };

/* Start with {0}. */
typedef struct log_nesting {
    struct log_level {
        uint8_t opener; /* 0 unless it is a list or a tuple */
        bool is_item;   /* of the list around it */
        bool is_call;   /* or the members of a class */
        bool shows_shapes;
        bool has_print;
        const uint8_t *brace;             /* that opens it, if it is an object or a dict */
        const uint8_t *number, *ellipsis; /* the first item that is one; or NULL */
    } levels[LOG_LEVELS];
    size_t depth;
    uint8_t last;                     /* the last byte that was no blank */
    const uint8_t *number, *ellipsis; /* the first that was met in a list with a print; or NULL */
    size_t print_depth; /* that of the last print, while its brackets are open; else 0 */
    bool is_open;       /* the last line ended inside those */
    bool last_is_graph; /* the last word was a class of PyTorch Geometric */
} log_nesting;

/* Notes the word, the string or the sign that `rest` starts with. */
void log_nesting_note(log_nesting *n, span rest, bool follows_word);

void log_nesting_note_print(log_nesting *n);

/* Where the object or dict opens whose member starts now; or NULL. */
const uint8_t *log_nesting_brace(const log_nesting *n);

bool log_nesting_is_in_call(const log_nesting *n);

/* PyTorch Geometric prints the shapes of a graph's tensors as lists: Data(x=[34, 34]). */
bool log_nesting_shows_shapes(const log_nesting *n);

/* A list goes on in the next line only after a comma or its opening bracket. */
void log_nesting_end_line(log_nesting *n);

#endif
