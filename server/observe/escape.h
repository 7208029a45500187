/* A client's bytes, made fit for a message or a log. */
#ifndef SERVER_OBSERVE_ESCAPE_H
#define SERVER_OBSERVE_ESCAPE_H

#include "common/text.h"

typedef struct escaped_text {
    char text[128];
} escaped_text;

/* Shortened, with %XX for all but visible ASCII. */
escaped_text percent_escape(span text);

#endif
