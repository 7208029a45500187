/* One tensor in inspect's report. */
#ifndef OPERATION_INSPECT_ENTRY_H
#define OPERATION_INSPECT_ENTRY_H

#include "values/weight.h"
#include "json/out.h"

enum { HEAD_VALUES = 16 };

/* Of a tensor's strings. The sizes are in bytes. */
typedef struct text_facts {
    bool has_strings;
    uint64_t empty, shortest, longest;
} text_facts;

/* Adds the strings of `part`, if it has any. */
void text_facts_add(text_facts *facts, const tensor *part);

/* What the report says of a tensor. */
typedef struct findings {
    const tensor *t; /* its values are not looked at */
    tensor head;     /* the same, with at least its first values */
    wide_size bytes;
    bool in_quotes; /* 64-bit integers */
    text_facts text;
    tenconv_summary summary;
} findings;

void inspect_put_entry(json_out *out, const findings *found, bool has_stats);

/* Its first values alone. */
void inspect_put_head(json_out *out, const findings *found);

/* For one that cannot be read. */
void inspect_put_foreign(json_out *out, const tensor *listed, const char *problem);

#endif
