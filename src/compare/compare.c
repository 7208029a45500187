#include "compare/compare.h"

#include "base/blocks.h"
#include "compare/block.h"
#include "compare/pair.h"
#include "output/pump.h"
#include "protobuf/syntaxes.h"
#include "tensor/window.h"

#include <math.h>

enum { STRETCH = 128 * COMPARE_BLOCK };
enum { ROUND = 32 }; /* stretches, whose pages are all in memory at once */

/* Past this, both sides only repeat one value. */
static uint64_t present_in(const pairing *both) {
    return greatest(both->sides[0]->stored, both->sides[1]->stored);
}

static tally tally_stretch(const pairing *both, uint64_t start, uint64_t end) {
    bool is_real =
        both->sides[0]->dtype->kind != KIND_COMPLEX && both->sides[1]->dtype->kind != KIND_COMPLEX;
    tally sums = {0};
    for (; start < end; start += COMPARE_BLOCK) {
        if (is_real && end - start >= COMPARE_BLOCK && tally_block(&sums, both, start)) {
            continue;
        }
        for (uint64_t i = start; i < least(start + COMPARE_BLOCK, end); i++) {
            tally_pair(&sums, both, i, 1);
        }
    }
    return sums;
}

typedef struct comparing {
    context *cx;
    const pairing *whole;
    tally *sums;
    const pairing *both; /* the part that is being compared */
    uint64_t start;      /* of that in the whole */
} comparing;

static void compare_stretch(const void *data, uint64_t index, void *result) {
    _Static_assert(sizeof(tally) <= FOLD_RESULT_BYTES, "a tally is a block's result");
    const comparing *work = data;
    uint64_t end = least((index + 1) * STRETCH, present_in(work->both));
    tally sums = tally_stretch(work->both, index * STRETCH, end);
    sums.worst += work->start;
    for (size_t i = 0; i < sums.first_count; i++) {
        sums.first[i] += work->start;
    }
    *(tally *)result = sums;
}

/* Deferred values tell by themselves when their pages are done with. */
static size_t bytes_in_place(const tensor *t) {
    return t->deferred ? 0 : dtype_size(t->dtype);
}

static void merge_stretch(void *data, uint64_t index, const void *result) {
    const comparing *work = data;
    const tensor *const *sides = work->whole->sides;
    uint64_t count = least(STRETCH, present_in(work->both) - index * STRETCH);
    tally_merge(work->sums, result);
    progress_note(work->cx, work->start + index * STRETCH + count, present_in(work->whole));
    input_passed(work->cx, count * (bytes_in_place(sides[0]) + bytes_in_place(sides[1])));
}

static void compare_part(comparing *work) {
    static const block_fold stretches = {compare_stretch, merge_stretch, ROUND};
    blocks_fold(work->cx, &stretches, work, (present_in(work->both) + STRETCH - 1) / STRETCH);
}

static void compare_numbers(context *cx, const pairing *both, tally *sums) {
    uint64_t present = present_in(both);
    compare_part(&(comparing){cx, both, sums, both, 0});
    if (present < both->sides[0]->count) {
        tally_pair(sums, both, present, both->sides[0]->count - present);
    }
}

static void compare_deferred(context *cx, const pairing *both, tally *sums) {
    _Static_assert(WINDOW_VALUES % STRETCH == 0, "the figures are those of held values");
    windows a = {cx, .whole = both->sides[0]};
    windows b = {cx, .whole = both->sides[1]};
    pairing parts = {{&a.part, &b.part}, both->allowed, both->cpu};
    for (uint64_t at = 0; at < a.whole->count && windows_show(&a, at) && windows_show(&b, at);
         at += WINDOW_VALUES) {
        compare_part(&(comparing){cx, both, sums, &parts, at});
    }
    windows_close(&b);
    windows_close(&a);
}

static void compare_strings(context *cx, const pairing *both, tally *sums) {
    uint64_t present = present_in(both);
    uint64_t count = both->sides[0]->count;
    for (uint64_t i = 0; i <= present && i < count && may_go_on(cx); i++) {
        if (!span_equal(tensor_string(both->sides[0], i), tensor_string(both->sides[1], i))) {
            uint64_t times = i < present ? 1 : count - present;
            sums->mismatched += times;
            tally_note(sums, i, times, (split_real){0, 0});
        }
    }
}

/* Each message as its bytes. Those that a short list implies are empty. */
static tensor as_strings(context *cx, const tensor *t) {
    tensor strings = *t;
    strings.stored += t->stored < t->count;
    span *items = allocate_zeroed(cx, strings.stored, sizeof *items);
    plan element = {.cx = cx};
    pump flow = {0};
    vector bytes = {0};
    for (uint64_t i = 0; i < t->stored && !failed(cx); i++) {
        plan_clear(&element);
        bytes.size = 0;
        message_write_wire(&element, ((message *const *)t->data)[i]);
        if (pump_all(&flow, &element, &bytes)) {
            items[i] = text_copy(cx, vector_span(bytes));
        }
    }
    strings.data = items;
    return strings;
}

bool compare_tensors(context *cx, const pairing *both, tally *sums) {
    *sums = (tally){0};
    const dtype *type = both->sides[0]->dtype;
    if (dtype_holds_messages(type)) {
        tensor a = as_strings(cx, both->sides[0]);
        tensor b = as_strings(cx, both->sides[1]);
        if (!failed(cx)) {
            compare_strings(cx, &(pairing){.sides = {&a, &b}}, sums);
        }
    } else if (both->sides[0]->deferred || both->sides[1]->deferred) {
        compare_deferred(cx, both, sums);
    } else {
        (type->kind == KIND_STRING ? compare_strings : compare_numbers)(cx, both, sums);
    }
    return !failed(cx);
}

/* Nearly equal tensors lose their digits in the sum of squares, so bounds that need no subtraction
 * hold it. */
long double compare_distance(const pairing *both, const tally *sums) {
    if (!dtype_size(both->sides[0]->dtype)) {
        return (long double)sums->mismatched;
    }
    long double largest = sums->max_abs;
    long double sum = split_value(sums->squares[0]) + split_value(sums->squares[1]) -
                      2 * split_value(sums->products);
    return fminl(fmaxl(sum, largest * largest), largest * split_value(sums->gaps));
}

static double cosine_of(const pairing *both, const tally *sums) {
    long double squares = split_value(sums->squares[0]) * split_value(sums->squares[1]);
    if (squares == 0 || both->sides[0]->dtype->kind == KIND_COMPLEX ||
        both->sides[1]->dtype->kind == KIND_COMPLEX) {
        return NAN;
    }
    return fmax(-1, fmin(1, (double)(split_value(sums->products) / sqrtl(squares))));
}

void compare_conclude(const pairing *both, const tally *sums, tenconv_comparison *result) {
    result->status = sums->mismatched   ? TENCONV_DIFFERENT
                     : sums->is_unequal ? TENCONV_CLOSE
                                        : TENCONV_EQUAL;
    result->mismatched = sums->mismatched;
    result->worst_abs = (double)sums->worst_gap.high;
    if (sums->finite) {
        result->max_abs = sums->max_abs;
        result->mean_abs = (double)(split_value(sums->gaps) / (long double)sums->finite);
        result->max_rel = sums->squares[1].high > 0 ? sums->max_rel : NAN;
        result->cosine = cosine_of(both, sums);
        result->has_max_ulp = pairing_has_ulps(both);
        result->max_ulp = sums->max_ulp;
    }
}
