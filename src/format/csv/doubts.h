/* Tables that have two readings: the errors and warnings that name both. */
#ifndef FORMAT_CSV_DOUBTS_H
#define FORMAT_CSV_DOUBTS_H

#include "format/csv/table.h"

/* Refuses decimal marks that may also mark thousands. `is_string` has an entry for each column. */
bool csv_check_marks(const csv_table *table, const bool *is_string);

/* For a header, and for a separator, that no option gave. */
bool csv_check_header(const csv_table *table);
void csv_check_separator(const csv_table *table);

#endif
