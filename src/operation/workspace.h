/* What an operation is given, and what it leaves. */
#ifndef OPERATION_WORKSPACE_H
#define OPERATION_WORKSPACE_H

#include "read/opened.h"

typedef struct workspace {
    context cx; /* the one that lasts */
    job_state state;
    options options;
    const format *preferred; /* to write, where the options name none */
    vector inputs;           /* of tenconv_input, each with its role */
    bool has_inflated_body;  /* they came out of tenconv_inflate */

    uint64_t batch_bytes; /* of input in a batch of rows, for tests; 0 to choose by max_tensor */

    struct fitting *fit;  /* the model that the document is held to; or NULL */
    opened read;          /* the document that the results speak of */
    vector summaries;     /* of tenconv_summary */
    bool lacks_summaries; /* they are made when they are asked for; see inspect_portions.h */
    vector comparisons;   /* of tenconv_comparison */
    const tenconv_remedy *remedies; /* of a diff as a whole */
    size_t remedy_count;
    plan plan;
    struct sequel *rest; /* what follows the plan; or NULL */
    tenconv_answer answer;
} workspace;

/* Finds the format of the inputs of one role, of which there must be some. */
bool workspace_open(workspace *work, const char *role, opened *o);

/* Finds the format of the input that is the workspace's document, as `work->read`. */
bool workspace_detect(workspace *work);

#endif
