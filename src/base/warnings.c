/* Gathers the losses of one code into one sentence. */
#include "base/context.h"

enum { LOSSES_TOLD = 4, KINDS_KEPT = 4, COUNT_ROOM = 40 };

typedef struct losses {
    char detail[1024];
    size_t told_bytes; /* of `detail`, before the count */
    span told[LOSSES_TOLD];
    size_t told_count;
    uint64_t untold;
    phrase last; /* a loss that comes again at once is the same one */

    const uint8_t *subject; /* the name of the tensor that `kinds` were met in */
    const void *kinds[KINDS_KEPT];
    size_t kind_count;
} losses;

static losses *losses_of(context *cx, tenconv_code code) {
    for (size_t i = 0; i < cx->warning_count; i++) {
        if (cx->warnings[i].code == code) {
            return cx->losses[i];
        }
    }
    losses *first =
        cx->warning_count < WARNING_KINDS ? allocate_zeroed(cx, 1, sizeof *first) : NULL;
    if (first) {
        cx->losses[cx->warning_count] = first;
        cx->warnings[cx->warning_count++] = problem_of(code, first->detail);
    }
    return first;
}

bool is_new_loss(context *cx, tenconv_code code, const void *kind) {
    losses *known = losses_of(cx, code);
    if (!known) {
        return false;
    }
    const uint8_t *subject = cx->subject ? cx->subject->data : NULL;
    known->kind_count = subject == known->subject ? known->kind_count : 0;
    known->subject = subject;
    for (size_t i = 0; i < least(known->kind_count, KINDS_KEPT); i++) {
        if (known->kinds[i] == kind) {
            return false;
        }
    }
    known->kinds[known->kind_count++ % KINDS_KEPT] = kind;
    return true;
}

static bool is_told(const losses *known, span sentence) {
    for (size_t i = 0; i < known->told_count; i++) {
        if (span_equal(known->told[i], sentence)) {
            return true;
        }
    }
    return span_is(sentence, known->last.text);
}

static void tell(losses *known, span sentence) {
    uint8_t *start = (uint8_t *)known->detail;
    uint8_t *end = start + known->told_bytes;
    if (known->untold || known->told_count == LOSSES_TOLD ||
        known->told_bytes + sentence.size + COUNT_ROOM > sizeof known->detail) {
        phrase count = {{0}};
        phrase_add(&count, "; and %" PRIu64 " more", ++known->untold);
        *put_span(end, span_of(count.text)) = 0;
        return;
    }
    end = put_span(end, span_of(known->told_count ? "; " : ""));
    known->told[known->told_count++] = (span){sentence.size, end};
    end = put_span(end, sentence);
    *end = 0;
    known->told_bytes = (size_t)(end - start);
}

void add_warning(context *cx, tenconv_code code, const char *format, ...) {
    losses *known = losses_of(cx, code);
    phrase sentence = subject_of(cx);
    va_list arguments;
    va_start(arguments, format);
    append_formatted(sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    if (known && !is_told(known, span_of(sentence.text))) {
        tell(known, span_of(sentence.text));
        known->last = sentence;
    }
}
