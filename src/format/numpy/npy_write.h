/* Writes a NumPy array, as numpy.save would. */
#ifndef FORMAT_NUMPY_NPY_WRITE_H
#define FORMAT_NUMPY_NPY_WRITE_H

#include "format/format.h"

/* `w->out` is empty, and `w->format` has the labels of npy. */
bool npy_write(const writing *w, const tensor *t);

#endif
