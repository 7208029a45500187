/* From the input's bytes to the list of its tensors, and better errors where that fails. */
#include "operation/read.h"

#include "format/detect.h"
#include "json/skim.h"

static bool is_text_format(const format *kind) {
    return kind->syntax != SYNTAX_BYTES && kind->syntax != SYNTAX_WIRE;
}

/* NULL if no rule knows the input, with an error only if its text is broken. */
static const format *detect(tenconv_job *job, bool rules_out_text) {
    span sent = job->input.sent;
    format_id found = detect_signature(sent);
    if (found == FORMAT_NONE && (rules_out_text || job->is_text || job_decode_text(job))) {
        found = detect_content(&job->cx, sent, rules_out_text ? NULL : &job->input.content);
    }
    return format_of(found);
}

bool job_find_format(tenconv_job *job) {
    context *cx = &job->cx;
    const format *from = job->options.from;
    if (job->input.sent.size == 0 && from != format_of(FORMAT_RAW)) {
        return reject(cx, TENCONV_MALFORMED, NULL,
                      "the input is empty. With curl, send a file as --data-binary @FILE");
    }
    from = from ? from : detect(job, job->expects_binary);
    if (!from) {
        return !failed(cx) &&
               detect_refuse(cx, job->input.sent, job->expects_binary ? NULL : &job->input.content);
    }
    job->answer.from = &from->info;
    job->reading = (reading){.cx = cx, .format = from, .input = job->input.sent, .doc = &job->doc};
    if (is_text_format(from)) {
        if (!job->is_text && !job_decode_text(job)) {
            return false;
        }
        job->reading.input = job->input.content;
    } else {
        job->is_text = false;
        cx->input = job->input.sent;
    }
    return !failed(cx);
}

/* If the document is in another format than `from` names, the error says so. */
static void name_other_format(tenconv_job *job, bool was_listed) {
    context *cx = &job->cx;
    const format *named = job->options.from;
    fault reported = cx->error;
    bool was_text = job->is_text;
    if (reported.code == TENCONV_BAD_OPTION || named == format_of(FORMAT_RAW) || !forgive(cx)) {
        return;
    }
    const format *other = detect(job, false);
    job->is_text = was_text;
    cx->error = reported;
    if (!other || other == named) {
        return;
    }
    if (!was_listed && (other->syntax != named->syntax || other->syntax == SYNTAX_BYTES)) {
        cx->error.code = TENCONV_MALFORMED;
    }
    fault_add(cx, ". The input looks like %s, not %s: try from=%s", other->info.name,
              named->info.name, other->info.name);
}

bool job_read(tenconv_job *job, const format *to) {
    context *cx = &job->cx;
    reading *r = &job->reading;
    r->only = job->options.is_given[OPTION_TENSOR] ? &job->options.text[OPTION_TENSOR] : NULL;
    /* Reading is half the work only where there is much text to parse. */
    progress_stage(cx, job->is_text && r->input.size > 1 << 20 ? 0.5F : 0.05F);
    bool is_listed = r->format->read(r);
    if (is_listed && job_load_tensors(job, to)) {
        return true;
    }
    cx->subject = NULL;
    if (r->format->syntax == SYNTAX_JSON && cx->error.code != TENCONV_BAD_OPTION) {
        json_blame_syntax(cx, r->input);
    }
    if (job->options.from && cx->error.code != TENCONV_TOO_LARGE) {
        name_other_format(job, is_listed);
    }
    return false;
}
