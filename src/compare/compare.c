#include "compare/compare.h"

#include "base/blocks.h"
#include "compare/block.h"
#include "compare/pair.h"
#include "output/pump.h"
#include "protobuf/syntaxes.h"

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
    const pairing *both;
    tally *sums;
} comparing;

static void compare_stretch(const void *data, uint64_t index, void *result) {
    _Static_assert(sizeof(tally) <= FOLD_RESULT_BYTES, "a tally is a block's result");
    const pairing *both = ((const comparing *)data)->both;
    *(tally *)result =
        tally_stretch(both, index * STRETCH, least((index + 1) * STRETCH, present_in(both)));
}

static void merge_stretch(void *data, uint64_t index, const void *result) {
    const comparing *work = data;
    const tensor *const *sides = work->both->sides;
    uint64_t present = present_in(work->both);
    uint64_t count = least(STRETCH, present - index * STRETCH);
    tally_merge(work->sums, result);
    progress_note(work->cx, index * STRETCH + count, present);
    input_passed(work->cx, count * (dtype_size(sides[0]->dtype) + dtype_size(sides[1]->dtype)));
}

static void compare_numbers(context *cx, const pairing *both, tally *sums) {
    static const block_fold stretches = {compare_stretch, merge_stretch, ROUND};
    uint64_t present = present_in(both);
    blocks_fold(cx, &stretches, &(comparing){cx, both, sums}, (present + STRETCH - 1) / STRETCH);
    if (present < both->sides[0]->count) {
        tally_pair(sums, both, present, both->sides[0]->count - present);
    }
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
    } else {
        (type->kind == KIND_STRING ? compare_strings : compare_numbers)(cx, both, sums);
    }
    return !failed(cx);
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
