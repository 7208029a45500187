/* What a function is given to work with: an arena to allocate from, and the state of its job.
 *
 * The caller chooses how long the results last, by the context that it passes. A job has one that
 * lasts as long as it does, and others for what can be freed sooner; see scratch.h.
 *
 * A function that can fail returns false or NULL after recording why. The first error stays, so
 * code that only appends may carry on and look at failed() once, at its end. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/arena.h"
#include "base/checked.h"
#include "base/cpu.h"
#include "base/sentence.h"

#include <stdatomic.h>

enum { WARNING_KINDS = 16 };

/* What a problem holds for programs, beside its sentence. See remedy.h. */
typedef struct problem_advice {
    span tensor; /* that it concerns; its data is NULL unless there is one such */
    struct remedy_step *first, *last;
    size_t step_count;
    int offered; /* remedies, for the latest loss of a warning */
    int shared;  /* remedies that all its earlier losses had */
    bool has_earlier_losses;
    bool joins_last; /* see remedy_also */
    bool is_lost;    /* there were too many steps to keep */
    bool is_taken;   /* its problem is up to date */
} problem_advice;

/* A warning's remedy joins those of its losses, so it has only as many as each of them has. */
static inline int advice_count(const problem_advice *own) {
    return own->is_lost                                            ? 0
           : own->has_earlier_losses && own->shared < own->offered ? own->shared
                                                                   : own->offered;
}

typedef struct fault {
    tenconv_code code;
    tenconv_cause cause;
    bool is_final; /* memory or a cancel: no fault of the input, so nothing to retry or explain */
    bool is_in_model;            /* that of `fit` */
    const uint8_t *at;           /* in the input, or NULL */
    const struct source *source; /* what was being read */
    const uint8_t *unread_end;   /* of text that stopped making sense at `at`; else NULL */
    const char *side;            /* as in the focus */
    size_t subject_bytes;        /* of `detail`, before the sentence itself */
    problem_advice advice;
    char path[256];
    char detail[1024];
} fault;

/* What errors and warnings speak of. It is changed in scopes; see scope.h. */
typedef struct job_focus {
    const struct source *source; /* what is being read; see source_focus */
    span input;                  /* its bytes, to measure progress by */
    const span *subject;         /* the name of a tensor of a set, or NULL */
    const char *side;            /* "a" or "b" of a diff, or NULL */
} job_focus;

/* What all contexts of a job share. */
typedef struct job_state {
    struct context *lasting; /* the job's own context, for what its caller will see */
    arena_supply supply;
    cpu_level cpu;
    tenconv_executor executor; /* all 0 unless the caller lent one; see blocks.h */
    uint64_t max_tensor;
    uint64_t tensor_bytes;  /* counted against max_tensor so far */
    uint64_t message_bytes; /* see message_admit */
    uint64_t max_inflated;  /* 0: max_tensor */
    uint64_t inflated_bytes;
    uint64_t given_bytes;    /* of the inputs, and of the files that the caller's `open` gave */
    uint64_t borrowed_bytes; /* see charge_borrowed */
    _Atomic bool is_cancelled, is_interrupted;
    void (*pause)(void *context); /* see tenconv_set_pause; or NULL */
    void *pause_context;
    fault error;
    job_focus focus;
    tenconv_problem warnings[WARNING_KINDS];
    struct losses *losses[WARNING_KINDS]; /* what each warning has said so far */
    size_t warning_count;
    problem_advice
        *advised;      /* of the problem whose sentence was last written; NULL if it was not kept */
    bool spells_flags; /* see tenconv_spell_as_flags */
    float stage_start, stage_end; /* the part of all progress that the current stage covers */
    _Atomic float progress;
    void (*release)(void *context); /* see tenconv_set_release; or NULL */
    void *release_context;
    uint64_t passed_bytes, released_bytes;
} job_state;

/* It must not move. Whatever is allocated from it may keep a pointer to it. */
typedef struct context {
    job_state *job;
    arena memory;
} context;

/* Makes `cx` the lasting context of a new job. `allocator` may be NULL for malloc. */
void context_start(context *cx, job_state *job, const tenconv_allocator *allocator);

#define PRINTF_LIKE(index) __attribute__((format(printf, (index), (index) + 1)))

/* Pauses, or records the cancel as the error unless there is one. False after a cancel. */
bool pause_or_stop(context *cx) __attribute__((cold));

/* False, with the error, once the job is cancelled. It is also where a job pauses, so work that may
 * be long asks this, or failed(), every few milliseconds. */
static inline bool may_go_on(context *cx) {
    return (!atomic_load_explicit(&cx->job->is_cancelled, memory_order_relaxed) &&
            !atomic_load_explicit(&cx->job->is_interrupted, memory_order_relaxed)) ||
           pause_or_stop(cx);
}

/* A cancel counts too, so a loop that asks this stops soon after one. It may thus turn true between
 * any two calls, even on input that was read once already. */
static inline bool failed(const context *cx) {
    return cx->job->error.code != TENCONV_OK || !may_go_on((context *)cx);
}

/* Records an error, unless there is one. Users' text must come through printable() or quote(). */
void report(context *cx, tenconv_code code, const uint8_t *at, const char *format, ...)
    PRINTF_LIKE(4);

/* The same, as an expression that is false. */
#define reject(...) (report(__VA_ARGS__), false)

/* Adds to the error's detail. */
void fault_add(context *cx, const char *format, ...) PRINTF_LIKE(2);

/* Put a step in front of the error's path, while it travels outwards. */
void fault_in_key(context *cx, span key);
void fault_in_index(context *cx, uint64_t index);

/* Forgets the error of an attempt. False if that was final. */
bool forgive(context *cx);

/* Names the cause of the error that was just reported, for the front end's advice. */
void fault_has_cause(context *cx, tenconv_cause cause);

/* A code has one warning, whose sentence tells its first few losses, and counts the rest. */
void add_warning(context *cx, tenconv_code code, const char *format, ...) PRINTF_LIKE(3);

/* For a loss that may come with every value: whether this `kind` of it, which is any constant
 * pointer, is new for the tensor in focus, and so worth an add_warning. */
bool is_new_loss(context *cx, tenconv_code code, const void *kind);

/* is_new_loss knows a tensor by where its name lies. Call this before that memory is used again. */
void warnings_leave_subject(context *cx);

/* Of the warning at `index`. */
problem_advice *warning_advice(context *cx, size_t index);

/* Adds to a sentence, with its options written for what is in focus. */
void sentence_add(const context *cx, char *text, size_t capacity, const char *format,
                  va_list arguments);

/* "tensor "x": " for the tensor in focus, if it is one of a set. */
phrase subject_of(const context *cx);

/* One with no place. */
tenconv_problem problem_of(tenconv_code code, const char *detail);

/* Room for `count` items, not zeroed. */
void *allocate(context *cx, uint64_t count, size_t item_bytes);
void *allocate_zeroed(context *cx, uint64_t count, size_t item_bytes);

/* A copy with a NUL after it; empty if memory runs out. */
span text_copy(context *cx, span text);

/* Records the arena's refusal as the error. */
void report_no_memory(context *cx, uint64_t bytes);

/* Fails if `bytes` more would pass max_tensor. */
bool has_tensor_room(context *cx, uint64_t bytes);

/* Counts `bytes` against max_tensor. */
bool charge_tensor(context *cx, uint64_t bytes);

/* What values may come to and still be in proportion to all that the job was given. */
uint64_t linear_allowance(const context *cx);
/* For values that stay in the input, and take no memory. They count only past that allowance, as
 * when very many tensors share the same bytes. */
bool charge_borrowed(context *cx, uint64_t bytes);

/* Notes that so many bytes, which may be the input's own, will not be looked at again soon. */
void input_passed(context *cx, uint64_t bytes);

/* Progress never goes back, though a second document starts its stages anew. */
void progress_stage(context *cx, float end);

/* These two also record a cancel as the error. */
void progress_note(context *cx, uint64_t done, uint64_t total);

/* Notes how far into the input a reader is. */
void progress_reach(context *cx, const uint8_t *at);

#endif
