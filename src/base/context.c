#include "base/context.h"

#include <stdarg.h>

void context_start(context *cx, job_state *job, const tenconv_allocator *allocator) {
    *job = (job_state){cx, arena_supply_of(allocator), .max_tensor = UINT64_C(1) << 30};
    *cx = (context){job, {.supply = &job->supply}};
}

phrase subject_of(const context *cx) {
    phrase words = {{0}};
    if (cx->job->focus.subject) {
        phrase_add(&words, "tensor %s: ", quote(*cx->job->focus.subject).text);
    }
    return words;
}

void sentence_add(const context *cx, char *text, size_t capacity, const char *format,
                  va_list arguments) {
    append_sentence(
        text, capacity,
        (sentence_style){cx->job->spells_flags, cx->job->focus.side, cx->job->focus.subject},
        format, arguments);
}

void report(context *cx, tenconv_code code, const uint8_t *at, const char *format, ...) {
    cx->job->advised = NULL;
    if (cx->job->error.code != TENCONV_OK) {
        return;
    }
    cx->job->error = (fault){
        .code = code, .at = at, .source = cx->job->focus.source, .side = cx->job->focus.side};
    fault_add(cx, "%s", subject_of(cx).text);
    cx->job->error.subject_bytes = strlen(cx->job->error.detail);
    /* No copy, since memory may be what is lacking: a name lasts until its job goes on. */
    cx->job->error.advice.tensor = !cx->job->focus.subject        ? (span){0}
                                   : cx->job->focus.subject->size ? *cx->job->focus.subject
                                                                  : span_of("");
    va_list arguments;
    va_start(arguments, format);
    sentence_add(cx, cx->job->error.detail, sizeof cx->job->error.detail, format, arguments);
    va_end(arguments);
}

void fault_add(context *cx, const char *format, ...) {
    cx->job->advised = cx->job->error.is_final ? NULL : &cx->job->error.advice;
    if (cx->job->error.is_final) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    sentence_add(cx, cx->job->error.detail, sizeof cx->job->error.detail, format, arguments);
    va_end(arguments);
}

static void prepend_to_path(fault *error, const char *step) {
    if (error->is_final) {
        return;
    }
    phrase path = {{0}};
    phrase_add(&path, "%s%s%s", step, error->path[0] && error->path[0] != '[' ? "." : "",
               error->path);
    memcpy(error->path, path.text, sizeof error->path);
    if (strlen(path.text) >= sizeof error->path) {
        mark_cut(error->path, sizeof error->path);
    }
}

void fault_in_key(context *cx, span key) {
    if (key.size) {
        prepend_to_path(&cx->job->error, printable(key).text);
    }
}

void fault_in_index(context *cx, uint64_t index) {
    phrase step = {{0}};
    phrase_add(&step, "[%" PRIu64 "]", index);
    prepend_to_path(&cx->job->error, step.text);
}

bool forgive(context *cx) {
    if (!cx->job->error.is_final) {
        cx->job->error.code = TENCONV_OK;
    }
    return !failed(cx);
}

void fault_has_cause(context *cx, tenconv_cause cause) {
    cx->job->error.cause = cx->job->error.is_final ? cx->job->error.cause : cause;
}

tenconv_problem problem_of(tenconv_code code, const char *detail) {
    return (tenconv_problem){.code = code,
                             .detail = detail,
                             .path = "",
                             .offset = -1,
                             .excerpt = "",
                             .file = "",
                             .side = ""};
}

bool pause_or_stop(context *cx) {
    if (!cx->job->is_cancelled && atomic_exchange(&cx->job->is_interrupted, false) &&
        cx->job->pause) {
        cx->job->pause(cx->job->pause_context);
    }
    if (!cx->job->is_cancelled) {
        return true;
    }
    report(cx, TENCONV_CANCELLED, NULL, "the job was cancelled");
    cx->job->error.is_final = true;
    return false;
}

void report_no_memory(context *cx, uint64_t bytes) {
    tenconv_code code = cx->job->supply.refusal;
    const char *why = code == TENCONV_TOO_LARGE ? "is past the limit on memory"
                      : code == TENCONV_BUSY    ? "other work holds now: try again"
                                                : "the system refused";
    bool is_first = !failed(cx);
    report(cx, code, NULL, "this needs %" PRIu64 " more bytes of memory, which %s", bytes, why);
    if (is_first) {
        fault_has_cause(cx, TENCONV_CAUSE_ALLOCATOR);
    }
    cx->job->error.is_final = true;
}

void *allocate(context *cx, uint64_t count, size_t item_bytes) {
    size_t bytes = saturating_size(saturating_mul(count, item_bytes));
    void *piece = cx->job->error.is_final || !may_go_on(cx) ? NULL : arena_take(&cx->memory, bytes);
    if (!piece) {
        report_no_memory(cx, bytes);
    }
    return piece;
}

void *allocate_zeroed(context *cx, uint64_t count, size_t item_bytes) {
    void *piece = allocate(cx, count, item_bytes);
    return piece ? memset(piece, 0, (size_t)count * item_bytes) : NULL;
}

span text_copy(context *cx, span text) {
    uint8_t *copy = allocate(cx, saturating_add(text.size, 1), 1);
    if (!copy) {
        return span_of("");
    }
    *put_span(copy, text) = 0;
    return (span){text.size, copy};
}

bool has_tensor_room(context *cx, uint64_t bytes) {
    uint64_t total = saturating_add(cx->job->tensor_bytes, bytes);
    if (total <= cx->job->max_tensor && total != UINT64_MAX) {
        return true;
    }
    if (!failed(cx)) {
        report(cx, TENCONV_TOO_LARGE, NULL,
               "the values come to at least %" PRIu64 " bytes once expanded, but max_tensor allows "
               "%" PRIu64 ": check the shape, or raise max_tensor",
               total, cx->job->max_tensor);
        fault_has_cause(cx, TENCONV_CAUSE_MAX_TENSOR);
    }
    return false;
}

bool charge_tensor(context *cx, uint64_t bytes) {
    bool has_room = has_tensor_room(cx, bytes);
    cx->job->tensor_bytes = saturating_add(cx->job->tensor_bytes, bytes);
    return has_room;
}

uint64_t linear_allowance(const context *cx) {
    enum { MOST_GROWTH = 16 }; /* of a byte that is cast to complex128 */
    return saturating_mul(saturating_add(cx->job->given_bytes, cx->job->inflated_bytes),
                          MOST_GROWTH);
}

bool charge_borrowed(context *cx, uint64_t bytes) {
    uint64_t free_bytes =
        linear_allowance(cx) - least(linear_allowance(cx), cx->job->borrowed_bytes);
    cx->job->borrowed_bytes = saturating_add(cx->job->borrowed_bytes, bytes);
    return bytes <= free_bytes || charge_tensor(cx, bytes - free_bytes);
}

/* A release may cost as much as all that was passed, so the steps between them grow. */
void input_passed(context *cx, uint64_t bytes) {
    cx->job->passed_bytes = saturating_add(cx->job->passed_bytes, bytes);
    if (cx->job->release && cx->job->passed_bytes - cx->job->released_bytes >=
                                greatest(16 << 20, cx->job->passed_bytes / 128)) {
        cx->job->released_bytes = cx->job->passed_bytes;
        cx->job->release(cx->job->release_context);
    }
}

void progress_stage(context *cx, float end) {
    cx->job->stage_start = cx->job->stage_end;
    cx->job->stage_end = end > cx->job->stage_end ? end : cx->job->stage_end;
    progress_note(cx, 0, 1);
}

void progress_note(context *cx, uint64_t done, uint64_t total) {
    may_go_on(cx);
    float part = done < total ? (float)done / (float)total : 1;
    atomic_store_explicit(&cx->job->progress,
                          cx->job->stage_start + part * (cx->job->stage_end - cx->job->stage_start),
                          memory_order_relaxed);
}

void progress_reach(context *cx, const uint8_t *at) {
    progress_note(cx, (uintptr_t)at - (uintptr_t)cx->job->focus.input.data,
                  cx->job->focus.input.size);
}
