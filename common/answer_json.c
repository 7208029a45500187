#include "common/answer_json.h"

static size_t read_answer(void *buffer, size_t capacity, void *job) {
    return tenconv_read(job, buffer, capacity);
}

json_t *answer_as_json(tenconv_job *job, size_t flags, json_error_t *error) {
    return json_load_callback(read_answer, job, flags, error);
}
