/* The functions of tenconv.h that are about compressed input. */
#include "api/job.h"

#include "read/head.h"
#include "source/inflate.h"

tenconv_code tenconv_lend_spool(tenconv_job *job, const tenconv_spool *spool) {
    if (job_is_new(job) && job_needs(job, spool, "spool")) {
        context *cx = &job->work.cx;
        if (cx->job->supply.spool.add || !spool->add || !spool->finish || !spool->drop) {
            report(cx, TENCONV_BAD_OPTION, NULL,
                   "a job takes one spool, which needs all three functions");
        } else {
            cx->job->supply.spool = *spool;
        }
    }
    return job_settle(job);
}

/* The files of a form may hold anything, and its fields may say what. */
static bool may_be_form(span head) {
    return span_starts(head, "--") || memmem(head.data, head.size, "\n--", 3);
}

static bool names_format_of_a_file(const options *chosen) {
    for (size_t i = 0; i < options_count(chosen); i++) {
        if (options_at(chosen, i)->id == OPTION_FROM && options_at(chosen, i)->has_name) {
            return true;
        }
    }
    return false;
}

static const source *inflate_body(context *cx, const options *chosen, span bytes) {
    FOCUS_SCOPE(cx);
    const source *body = source_of_file(cx, (source){.bytes = bytes});
    const source *head =
        body ? source_inflate(cx, body, (inflate_goal){.head_bytes = HEAD_BYTES}) : NULL;
    if (!head || head->end != ENDS_EARLY) {
        return head;
    }
    const option_value *from = chosen->plain[OPTION_FROM];
    bool is_worth_it = may_be_form(head->bytes) || names_format_of_a_file(chosen) ||
                       check_head(cx, head, from ? from->format : NULL);
    return is_worth_it ? source_inflate(cx, body, (inflate_goal){0}) : NULL;
}

tenconv_code tenconv_inflate(tenconv_job *job, const void **data, size_t *size) {
    USE_DEFAULT_FLOATS();
    if (job_is_new(job) && job_needs(job, data, "data") && job_needs(job, size, "size") &&
        (*size == 0 || job_needs(job, *data, "*data"))) {
        context *cx = &job->work.cx;
        const source *inside =
            inflate_body(cx, &job->work.options, *size ? (span){*size, *data} : span_of(""));
        if (inside && source_is_unclosed(inside)) {
            refuse_cut_stream(cx, NULL);
        } else if (inside) {
            job->work.has_inflated_body = true;
            *data = inside->bytes.data;
            *size = inside->bytes.size;
        }
    }
    return job_settle(job);
}
