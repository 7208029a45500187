/* Binary Examples as a set of tensors, in two passes: listing counts the values of each feature,
 * and the first load copies those of all tensors that the document still has. */
#ifndef FORMAT_RECORDS_COLUMNS_H
#define FORMAT_RECORDS_COLUMNS_H

#include "format/records/framing.h"

/* A column for each feature, whose first dimension is the records. */
bool columns_list_records(const reading *r, record_run records);

/* A vector for each feature of one Example: the record of `in`, or if that is NULL the input. */
bool columns_list_one(const reading *r, const record_run *in);

#endif
