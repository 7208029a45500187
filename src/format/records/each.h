/* Sets in which each record has tensors of its own. */
#ifndef FORMAT_RECORDS_EACH_H
#define FORMAT_RECORDS_EACH_H

#include "format/records/framing.h"

/* Adds the tensors of some records to `r->doc`, under names that no other record's have. */
typedef bool record_lister(const reading *r, record_run records);

/* Lists them all, or if they are more than the request wants at once, offers them in portions. */
bool records_list_each(const reading *r, record_run records, record_lister *list);

#endif
