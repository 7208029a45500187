#ifndef NUMBER_X86_WRITE_UINT8_H
#define NUMBER_X86_WRITE_UINT8_H

#include "number/gaps.h"

/* The kernel write_rows, for uint8. It leaves short rows and long gaps. */
size_t write_uint8(const uint8_t *values, size_t count, gap_writer *gaps, uint8_t **out);

#endif
