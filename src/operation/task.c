#include "operation/task.h"

#include "read/list.h"

bool task_detect(task *work) {
    if (work->read.doc.tensors.size || work->read.doc.metadata.size) {
        return reject(&work->cx, TENCONV_BAD_OPTION, NULL,
                      "a job that builds a document reads none: end it with tenconv_write");
    }
    size_t count = VECTOR_COUNT(work->inputs, tenconv_input);
    if (count != 1) {
        return reject(&work->cx, TENCONV_BAD_OPTION, NULL, "this takes one input, but has %zu",
                      count);
    }
    bool is_detected = opened_detect(&work->read, VECTOR_ITEMS(work->inputs, tenconv_input));
    const format *from = work->read.reading.format;
    work->answer.from = from ? &from->info : NULL;
    return is_detected;
}
