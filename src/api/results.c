/* Hands out what an operation found, and its answer. */
#include "api/job.h"
#include "operation/inspect_portions.h"
#include "operation/sequel.h"

const tenconv_problem *tenconv_error(const tenconv_job *job) {
    static const tenconv_problem no_job = {
        .code = TENCONV_BAD_OPTION,
        .detail = "the job is NULL: check what tenconv_job_new returns",
        .path = "",
        .offset = -1,
        .excerpt = "",
        .file = "",
        .side = ""};
    return job ? &job->problem : &no_job;
}

const tenconv_problem *tenconv_warning_at(const tenconv_job *job, size_t index) {
    return job && index < job->work.state.warning_count ? &job->work.state.warnings[index] : NULL;
}

const tenconv_answer *tenconv_answer_of(const tenconv_job *job) {
    static const tenconv_answer none = {.media_type = MEDIA_JSON};
    return job ? &job->work.answer : &none;
}

/* A cancel becomes the job's problem here, so that an answer never ends early without one. */
static bool is_readable(tenconv_job *job) {
    if (job && job->has_answer && !may_go_on(&job->work.cx)) {
        job_settle(job);
        return false;
    }
    return job && job->has_answer;
}

static size_t note_reading(tenconv_job *job, size_t size) {
    progress_note(&job->work.cx, job->pump.work_done + job->pump.state.done, job->work.plan.work);
    is_readable(job);
    return size;
}

static bool can_read_into(tenconv_job *job, const void *given, const char *name) {
    if (!job_needs(job, given, name)) {
        job_settle(job);
        return false;
    }
    return is_readable(job);
}

/* The answer goes on with one part after another. If one fails, it ends there. */
static size_t read_parts(tenconv_job *job, uint8_t *buffer, size_t capacity) {
    size_t size = pump_read(&job->pump, buffer, capacity);
    bool has_failed = false;
    while (size < capacity && sequel_next(&job->work.cx, job->work.rest, &job->pump, &has_failed)) {
        size += pump_read(&job->pump, buffer + size, capacity - size);
    }
    if (has_failed) {
        job->has_answer = false;
        job_settle(job);
    }
    is_readable(job);
    return size;
}

size_t tenconv_read(tenconv_job *job, void *buffer, size_t capacity) {
    USE_DEFAULT_FLOATS();
    if (capacity == 0 || !can_read_into(job, buffer, "buffer")) {
        return 0;
    }
    return job->work.rest ? read_parts(job, buffer, capacity)
                          : note_reading(job, pump_read(&job->pump, buffer, capacity));
}

size_t tenconv_borrow(tenconv_job *job, const void **bytes) {
    /* The bytes of a part do not last as long as the job. */
    span piece =
        can_read_into(job, bytes, "bytes") && !job->work.rest ? pump_borrow(&job->pump) : (span){0};
    if (bytes) {
        *bytes = piece.data;
    }
    if (piece.size == 0) {
        return 0;
    }
    USE_DEFAULT_FLOATS();
    return note_reading(job, piece.size);
}

void tenconv_rewind(tenconv_job *job) {
    if (job && job->has_answer) {
        pump_rewind(&job->pump);
    }
    if (job && job->has_answer && job->work.rest) {
        job->work.rest->rewind(job->work.rest);
        pump_start(&job->pump, &job->work.plan);
    }
}

uint64_t tenconv_measure(tenconv_job *job) {
    tenconv_rewind(job);
    if (is_readable(job) && job->work.answer.size < 0) {
        uint8_t buffer[16384];
        size_t total = 0;
        for (size_t size = 1; size; total += size) {
            size = tenconv_read(job, buffer, sizeof buffer);
        }
        tenconv_rewind(job);
        job->work.answer.size = is_readable(job) ? (int64_t)total : -1;
    }
    return is_readable(job) ? (uint64_t)job->work.answer.size : 0;
}

double tenconv_progress(const tenconv_job *job) {
    return job ? atomic_load_explicit(&job->work.state.progress, memory_order_relaxed) : 0;
}

const tenconv_summary *tenconv_summary_at(const tenconv_job *job, size_t index) {
    if (job && job->has_answer && job->work.lacks_summaries) {
        USE_DEFAULT_FLOATS();
        tenconv_job *own = (tenconv_job *)job;
        own->has_answer = inspect_keep_summaries(&own->work);
        job_settle(own);
    }
    bool is_there =
        job && job->has_answer && index < VECTOR_COUNT(job->work.summaries, tenconv_summary);
    return is_there ? VECTOR_ITEMS(job->work.summaries, tenconv_summary) + index : NULL;
}

tenconv_code tenconv_each_summary(tenconv_job *job, tenconv_summary_visitor *look,
                                  void *its_context) {
    USE_DEFAULT_FLOATS();
    if (!job_needs(job, look ? "" : NULL, "look") || !job->has_answer) {
        return job_settle(job);
    }
    if (job->work.lacks_summaries) {
        job->has_answer = inspect_each_summary(&job->work, look, its_context);
    }
    for (size_t i = 0; i < VECTOR_COUNT(job->work.summaries, tenconv_summary); i++) {
        look(its_context, VECTOR_ITEMS(job->work.summaries, tenconv_summary) + i);
    }
    return job_settle(job);
}

static bool was_read(const tenconv_job *job) {
    return job && (job->has_answer || job->handed || job->problem.code == TENCONV_OK);
}

int64_t tenconv_record_count(const tenconv_job *job) {
    const format *from = was_read(job) ? job->work.read.reading.format : NULL;
    return from && from->has_records ? (int64_t)job->work.read.doc.record_count : -1;
}

static const signature *find_signature(const tenconv_job *job, size_t index) {
    return was_read(job) && index < VECTOR_COUNT(job->work.read.doc.signatures, signature)
               ? VECTOR_ITEMS(job->work.read.doc.signatures, signature) + index
               : NULL;
}

static const char *text_of(span name) {
    return name.size ? (const char *)name.data : "";
}

bool tenconv_signature_at(const tenconv_job *job, size_t index, tenconv_signature *entry) {
    const signature *found = find_signature(job, index);
    if (!found || !entry) {
        return false;
    }
    *entry = (tenconv_signature){found->is_named ? text_of(found->name) : NULL, found->name.size,
                                 found->input_count, found->output_count};
    return true;
}

bool tenconv_port_at(const tenconv_job *job, size_t signature_index, size_t index,
                     tenconv_port *entry) {
    const signature *found = find_signature(job, signature_index);
    if (!found || !entry || index >= found->input_count + found->output_count) {
        return false;
    }
    const port *one = index < found->input_count ? &found->inputs[index]
                                                 : &found->outputs[index - found->input_count];
    *entry = (tenconv_port){text_of(one->name), one->name.size,  one->dtype ? one->dtype->name : "",
                            one->has_shape,     one->shape.dims, one->shape.rank};
    return true;
}

bool tenconv_metadatum_at(const tenconv_job *job, size_t index, tenconv_metadatum *entry) {
    if (!was_read(job) || !entry || index >= metadata_count(&job->work.read.doc)) {
        return false;
    }
    const metadatum *found = metadata_at(&job->work.read.doc, index);
    *entry = (tenconv_metadatum){(const char *)found->key.data, found->key.size,
                                 (const char *)found->value.data, found->value.size};
    return true;
}
