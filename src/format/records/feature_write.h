#ifndef FORMAT_RECORDS_FEATURE_WRITE_H
#define FORMAT_RECORDS_FEATURE_WRITE_H

#include "format/format.h"
#include "format/records/feature.h"

/* Makes `values` the tensor as string, float32 or int64, with all of its numbers stored, and gives
 * its kind; FEATURE_NONE on failure. Warns if the dtype is lost, or a rank above `most_rank`. */
feature_kind feature_from_tensor(const writing *w, const tensor *t, size_t most_rank,
                                 tensor *values);

#endif
