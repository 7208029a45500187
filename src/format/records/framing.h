/* A TFRecord file: each record is a length, its checksum, that many bytes, and their checksum. */
#ifndef FORMAT_RECORDS_FRAMING_H
#define FORMAT_RECORDS_FRAMING_H

#include "format/format.h"

enum {
    RECORD_LENGTH_BYTES = 8,
    RECORD_CRC_BYTES = 4,
    RECORD_HEADER_BYTES = RECORD_LENGTH_BYTES + RECORD_CRC_BYTES,
    RECORD_FRAME_BYTES = RECORD_HEADER_BYTES + RECORD_CRC_BYTES
};

typedef struct record {
    uint64_t index; /* in the file */
    span data;
} record;

/* Whole records that lie side by side. */
typedef struct record_run {
    span bytes;
    uint64_t first; /* the index of the first */
    uint64_t count;
} record_run;

static inline uint32_t record_mask_crc(uint32_t crc) {
    return (crc >> 15 | crc << 17) + 0xa282ead8U;
}

/* Whether the bytes are followed by their checksum. */
bool record_is_intact(cpu_level cpu, span bytes);

/* Whether `bytes` start with a length and its checksum. */
bool record_has_header(cpu_level cpu, span bytes);

/* Checks every length in the input and no data, and sets the document's record_count. Gives the
 * record that the option `record` picks, or else all. */
bool records_open(const reading *r, record_run *taken);

static inline bool records_are_picked(const reading *r) {
    return r->options->plain[OPTION_RECORD] != NULL;
}

/* Takes the run's first record off it. False at its end, and once the job has failed. */
bool records_next(context *cx, record_run *run, record *next);

/* Verifies the checksum of the record's data. */
bool record_verify(context *cx, record one);

/* Makes the error name the record. Returns false. */
bool record_blame(context *cx, uint64_t index);

#endif
