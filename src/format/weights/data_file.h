/* The files that hold a model's weights. Each is opened when a tensor first needs it. */
#ifndef FORMAT_WEIGHTS_DATA_FILE_H
#define FORMAT_WEIGHTS_DATA_FILE_H

#include "source/source.h"

/* sibling_open, but only while *kept is NULL. The file then lasts as long as `from`. */
const source *data_file_open(context *cx, const source **kept, const source *from, span path,
                             const uint8_t *at);

/* Gives `size` bytes from `offset` on, or fails if the file ends before that. */
bool data_file_range(context *cx, const source *file, uint64_t offset, uint64_t size, span *bytes);

/* Fails if the file is only what Git LFS leaves in its place. */
bool data_file_check_fetched(context *cx, const source *file);

#endif
