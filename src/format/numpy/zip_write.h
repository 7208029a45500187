/* Plans a zip archive of stored members, as Python's zipfile writes it for numpy.savez. */
#ifndef TENCONV_FORMAT_NUMPY_ZIP_WRITE_H
#define TENCONV_FORMAT_NUMPY_ZIP_WRITE_H

#include "output/plan.h"

/* Start with {out, {cx}}. */
typedef struct zip_writer {
    plan *out;
    plan directory;
    uint64_t count;
} zip_writer;

/* Adds a member that holds `head`, which is copied, and then the values. */
void zip_add(zip_writer *zip, span name, span head, const number_run *values);

void zip_finish(zip_writer *zip);

#endif
