/* The message Every, to and from a syntax that is named by a letter. */
#ifndef TESTS_PROTOBUF_SYNTAX_H
#define TESTS_PROTOBUF_SYNTAX_H

#include "every.pb-c.h"
#include "protobuf/syntaxes.h"

enum { AS_BINARY = 'b', AS_JSON = 'j', AS_PRETTY_JSON = 'p', AS_TEXT = 't' };

/* Free it with arena_free(&cx->memory). */
void start_context(context *cx, job_state *job);

/* NULL after an error. */
Every__Every *read_every(context *cx, const dialect *rules, int syntax, span input);

span write_every(context *cx, const dialect *rules, int syntax, const Every__Every *m);

#endif
