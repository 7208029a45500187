/* The tensors of one tag in a TensorBoard log, loaded whole or a batch of points at a time. */
#ifndef FORMAT_RECORDS_EVENT_SERIES_H
#define FORMAT_RECORDS_EVENT_SERIES_H

#include "format/records/event.h"

/* Adds its values, stacked if they agree or else each by itself, and then its steps. */
void series_list(const reading *r, const event_series *series);

/* Once all are listed. A row is a point of each series, and the shorter ones end early. */
bool series_offer_batches(const reading *r, const event_log *log, uint64_t input_bytes);

#endif
