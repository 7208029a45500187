/* Why text that starts as JSON does is in no format. */
#ifndef FORMAT_UNDETECTED_JSON_H
#define FORMAT_UNDETECTED_JSON_H

#include "base/context.h"

/* Always fails: with the fault in its syntax, or with what its keys lack. */
bool refuse_json(context *cx, span content);

/* After a reader has failed. If it met an unknown key, and the object is a server's error, a body
 * without tensors, or has only a misspelling of a key that detects a format, makes that the error.
 * Returns false. */
bool blame_top_keys(context *cx, span content);

/* After an error in `content`, which was not read as a table: if it looks like one whose keys have
 * misled detection, offers the format that reads it. */
void offer_table_format(context *cx, span content);

/* json_blame_syntax, unless the text is a print that only starts as JSON does. */
void blame_json_syntax(context *cx, span text);

#endif
