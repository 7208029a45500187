/* Gathers the losses of one code into one sentence. */
#include "base/context.h"

enum { LOSSES_TOLD = 4, KINDS_KEPT = 4, COUNT_ROOM = 40, MOST_PROBES = 64 };

/* A table that has grown is a block of its own, which no reuse of small pieces can reach. */
enum { FIRST_SLOTS = 32, LEAST_GROWN_SLOTS = 4096 };

/* Past half of this many, a loss that is met twice may count twice, but memory stays bounded. */
enum { MOST_SLOTS = 1 << 20 };

typedef struct losses {
    char detail[960];  /* leaves room in an error for what `strict` adds */
    size_t told_bytes; /* of `detail`, before the count */
    size_t told, untold;
    problem_advice advice;

    /* The marks of all that were met, so that text that is read twice counts once. 0 is free. */
    uint64_t *marks;
    size_t slots;
    uint64_t first_marks[FIRST_SLOTS];

    const uint8_t *subject; /* the name of the tensor that `kinds` were met in */
    const char *side;       /* and its side */
    const void *kinds[KINDS_KEPT];
    size_t kind_count;
} losses;

static losses *losses_of(context *cx, tenconv_code code) {
    for (size_t i = 0; i < cx->job->warning_count; i++) {
        if (cx->job->warnings[i].code == code) {
            return cx->job->losses[i];
        }
    }
    losses *first = cx->job->warning_count < WARNING_KINDS
                        ? allocate_zeroed(cx->job->lasting, 1, sizeof *first)
                        : NULL;
    if (first) {
        first->marks = first->first_marks;
        first->slots = FIRST_SLOTS;
        cx->job->losses[cx->job->warning_count] = first;
        cx->job->warnings[cx->job->warning_count++] = problem_of(code, first->detail);
    }
    return first;
}

bool is_new_loss(context *cx, tenconv_code code, const void *kind) {
    losses *known = losses_of(cx, code);
    if (!known) {
        return false;
    }
    const uint8_t *subject = cx->job->focus.subject ? cx->job->focus.subject->data : NULL;
    known->kind_count =
        subject == known->subject && cx->job->focus.side == known->side ? known->kind_count : 0;
    known->subject = subject;
    known->side = cx->job->focus.side;
    for (size_t i = 0; i < least(known->kind_count, KINDS_KEPT); i++) {
        if (known->kinds[i] == kind) {
            return false;
        }
    }
    known->kinds[known->kind_count++ % KINDS_KEPT] = kind;
    return true;
}

void warnings_leave_subject(context *cx) {
    for (size_t i = 0; i < cx->job->warning_count; i++) {
        cx->job->losses[i]->kind_count = 0;
    }
}

/* FNV-1a. Long names are shortened in a sentence, so the name's place tells such tensors apart. */
static uint64_t mark_of(const context *cx, span sentence) {
    uint64_t mark = 0xcbf29ce484222325U;
    /* Not a ?: in the expression, whose load gcc 14.2 makes unconditional. */
    if (cx->job->focus.subject && memmem(sentence.data, sentence.size, "...", 3)) {
        mark ^= (uintptr_t)cx->job->focus.subject->data << 8;
    }
    for (size_t i = 0; i < sentence.size; i++) {
        mark = (mark ^ sentence.data[i]) * 0x100000001b3U;
    }
    return greatest(mark ^ mark >> 32, 1);
}

/* False if it was there. One that finds no slot nearby is not kept, which bounds the work that
 * chosen names can cause. */
static bool put_mark(uint64_t *marks, size_t slots, uint64_t mark) {
    for (size_t i = 0; i < MOST_PROBES; i++) {
        uint64_t *slot = &marks[(mark + i) & (slots - 1)];
        if (*slot == mark) {
            return false;
        }
        if (*slot == 0) {
            *slot = mark;
            break;
        }
    }
    return true;
}

static bool make_room(context *cx, losses *known) {
    if (2 * (known->told + known->untold) < known->slots || known->slots == MOST_SLOTS) {
        return true;
    }
    size_t slots = (size_t)greatest(2 * known->slots, LEAST_GROWN_SLOTS);
    uint64_t *marks = allocate_zeroed(cx->job->lasting, slots, sizeof *marks);
    if (!marks) {
        return false;
    }
    for (size_t i = 0; i < known->slots; i++) {
        if (known->marks[i]) {
            put_mark(marks, slots, known->marks[i]);
        }
    }
    if (known->marks != known->first_marks) {
        arena_release(&cx->memory, known->marks, known->slots * sizeof *marks);
    }
    known->marks = marks;
    known->slots = slots;
    return true;
}

static void tell(losses *known, span sentence) {
    uint8_t *start = (uint8_t *)known->detail;
    uint8_t *end = start + known->told_bytes;
    if (known->untold || known->told == LOSSES_TOLD ||
        known->told_bytes + sentence.size + COUNT_ROOM > sizeof known->detail) {
        phrase count = {{0}};
        phrase_add(&count, "; and %zu more", ++known->untold);
        *put_span(end, span_of(count.text)) = 0;
        return;
    }
    end = put_span(put_span(end, span_of(known->told++ ? "; " : "")), sentence);
    *end = 0;
    known->told_bytes = (size_t)(end - start);
}

/* A warning has a side only while all its losses are there. */
static void note_side(context *cx, const losses *known) {
    const char *side = cx->job->focus.side ? cx->job->focus.side : "";
    for (tenconv_problem *each = cx->job->warnings;
         each < cx->job->warnings + cx->job->warning_count; each++) {
        if (each->detail == known->detail) {
            each->side =
                known->told + known->untold == 0 || strcmp(each->side, side) == 0 ? side : "";
        }
    }
}

/* A warning concerns a tensor only while all its losses do. */
static void start_advice(context *cx, losses *known) {
    problem_advice *own = &known->advice;
    if (known->told + known->untold == 0) {
        own->tensor = cx->job->focus.subject ? text_copy(cx->job->lasting, *cx->job->focus.subject)
                                             : (span){0};
    } else {
        own->tensor = cx->job->focus.subject && span_equal(own->tensor, *cx->job->focus.subject)
                          ? own->tensor
                          : (span){0};
        own->shared = advice_count(own);
        own->has_earlier_losses = true;
    }
    own->offered = 0;
    own->is_taken = false;
    cx->job->advised = own;
}

problem_advice *warning_advice(context *cx, size_t index) {
    return &cx->job->losses[index]->advice;
}

void add_warning(context *cx, tenconv_code code, const char *format, ...) {
    losses *known = losses_of(cx, code);
    phrase sentence = {{0}};
    if (cx->job->focus.side) {
        phrase_add(&sentence, "side %s: ", cx->job->focus.side);
    }
    phrase_add(&sentence, "%s", subject_of(cx).text);
    va_list arguments;
    va_start(arguments, format);
    sentence_add(cx, sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    span text = span_of(sentence.text);
    cx->job->advised = NULL;
    if (known &&
        (!make_room(cx, known) || put_mark(known->marks, known->slots, mark_of(cx, text)))) {
        note_side(cx, known);
        start_advice(cx, known);
        tell(known, text);
    }
}
