/* Reads a REST body of the Open Inference Protocol, with its binary extension. */
#ifndef FORMAT_SERVING_OIP_READ_H
#define FORMAT_SERVING_OIP_READ_H

#include "format/format.h"

bool read_oip(const reading *r);

#endif
