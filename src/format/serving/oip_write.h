/* Writes a REST body of the Open Inference Protocol. */
#ifndef FORMAT_SERVING_OIP_WRITE_H
#define FORMAT_SERVING_OIP_WRITE_H

#include "format/format.h"

bool write_oip(writing *w);

#endif
