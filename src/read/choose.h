/* Which files of a folder are its document, and when it must not be just some of them. */
#ifndef TENCONV_READ_CHOOSE_H
#define TENCONV_READ_CHOOSE_H

#include "format/format.h"

/* Whether the format that found `main` in the folder would leave out files that may hold values. */
bool would_pass_over_files(const folder *all, const folder_file *main);

/* For a folder in no format: sets *weights to its one file of weights, or their index, if
 * the rest are a model's other files, or else to NULL. Fails if it holds several models. `from` may
 * be NULL. */
bool choose_weights(context *cx, folder *all, const format *from, const folder_file **weights);

#endif
