/* What stands between the cells. */
#ifndef FORMAT_CSV_SEPARATOR_H
#define FORMAT_CSV_SEPARATOR_H

#include "format/csv/cells.h"
#include "option/options.h"

/* A cursor at the start of the text. *last is where its last row starts, or its end. */
csv_cursor csv_start(context *cx, span text, separator_style style, const uint8_t **last);

#endif
