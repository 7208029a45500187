/* What a writer had no place for. */
#ifndef OPERATION_WRITE_LOSSES_H
#define OPERATION_WRITE_LOSSES_H

#include "read/opened.h"

/* Each once `w` is written. The second is for metadata, signatures and the envelope. */
void warn_of_losses_in_tensors(const opened *o, const writing *w);
void warn_of_losses_beside_tensors(const opened *o, const writing *w);

/* If the document has no tensors, but a model's signatures: ends the sentence of an error so. */
void advise_on_signatures(const opened *o);

#endif
