#ifndef FORMAT_CSV_PROBE_H
#define FORMAT_CSV_PROBE_H

#include "format/evidence.h"

claim csv_probe(const format *self, evidence *seen);

#endif
