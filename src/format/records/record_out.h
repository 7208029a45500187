/* Writes records into a plan, with their checksums. */
#ifndef FORMAT_RECORDS_RECORD_OUT_H
#define FORMAT_RECORDS_RECORD_OUT_H

#include "output/pump.h"

/* Start with {plan}. Between record_begin and record_end, literal bytes are added to the plan
 * itself, and all else through the functions here. */
typedef struct record_out {
    plan *plan;
    uint32_t crc;
    size_t summed; /* the literal bytes that `crc` has passed */
    uint64_t held; /* the plan's memory at the start of the record */
    pump flow;
} record_out;

void record_begin(record_out *out, uint64_t size);

/* Borrows long bytes, as plan_span does. */
void record_put_span(record_out *out, span bytes);

/* Adds to the checksum the bytes of `copy`, which are those of all that the plan has been given
 * since it had `literal_bytes`. */
void record_sum_copy(record_out *out, size_t literal_bytes, const plan *copy);

void record_end(record_out *out);

/* Counts the memory that the last record took in the plan against max_tensor. */
bool record_charge(const record_out *out);

#endif
