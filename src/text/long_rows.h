/* number_read_rows for a job: with its progress, and on its threads. */
#ifndef TEXT_LONG_ROWS_H
#define TEXT_LONG_ROWS_H

#include "base/context.h"
#include "number/rows.h"

/* For tests. The first numbers are read alone, to see that the run is long; blocks follow. */
enum { LONG_ROWS_FIRST = 8192, LONG_ROWS_BLOCK = 128 * 1024 };

/* As number_read_rows, but it may also stop after any of many numbers, so that the caller can look
 * for a cancel. What it reads does not depend on the threads. */
size_t long_rows_read(context *cx, number_type type, span *text, number_rows *rows, size_t limit,
                      uint8_t *out, bool *lost);

#endif
