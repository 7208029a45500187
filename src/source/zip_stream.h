/* Lets minizip read an archive that is in memory. */
#ifndef TENCONV_SOURCE_ZIP_STREAM_H
#define TENCONV_SOURCE_ZIP_STREAM_H

#include "base/span.h"

#include <minizip/unzip.h>

typedef struct zip_stream {
    span bytes;
    uint64_t position;
} zip_stream;

/* NULL if it finds no list of members. `stream` must last until unzClose. */
unzFile zip_stream_open(zip_stream *stream);

#endif
