/* The lexer of protobuf's text format. */
#ifndef PROTOBUF_PBTXT_H
#define PROTOBUF_PBTXT_H

#include "text/literal.h"

enum { PBTXT_END = -1 };

typedef struct pbtxt {
    context *cx;
    const uint8_t *at;
    const uint8_t *end;
} pbtxt;

/* Starts after the marker that C++ prints first, if there is one. */
pbtxt pbtxt_start(context *cx, span content);

/* Moves to the next token, and returns its first byte or PBTXT_END. */
int pbtxt_peek(pbtxt *p);

/* Passes the next token if it is `mark`. */
bool pbtxt_take(pbtxt *p, int mark);

bool pbtxt_unexpected(pbtxt *p, const char *expected);

/* Moves to the next field of a message that `closer` ends, and reads its name. False after the
 * closer, and on an error. */
bool pbtxt_next_field(pbtxt *p, int closer, bool is_first, span *name);

/* Enters a message, and gives the mark that will end it. */
bool pbtxt_open(pbtxt *p, unsigned depth, int *closer);

/* Moves to the next item of a list whose [ has been passed. False after the ], and on an error. */
bool pbtxt_next_item(pbtxt *p, bool is_first);

/* An identifier or a number, with its sign. */
bool pbtxt_read_word(pbtxt *p, const char *expected, span *word);

bool pbtxt_read_number(pbtxt *p, number_target target, void *out);

/* One string, or several that stand side by side. */
bool pbtxt_read_string(pbtxt *p, span *bytes);

/* Passes what follows a field's name. `depth` counts the messages that are being skipped. */
bool pbtxt_skip_value(pbtxt *p, unsigned depth);

#endif
