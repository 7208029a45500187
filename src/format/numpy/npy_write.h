/* Writes a NumPy array, as numpy.save would. */
#ifndef TENCONV_FORMAT_NUMPY_NPY_WRITE_H
#define TENCONV_FORMAT_NUMPY_NPY_WRITE_H

#include "format/format.h"

extern const dtype_labels npy_labels;

/* Appends the header to `header`, which is empty, and gives the bytes that follow it. */
bool npy_prepare(const writing *w, const tensor *t, plan *header, number_run *values);

#endif
