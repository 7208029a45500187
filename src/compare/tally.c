#include "compare/tally.h"

#include "base/checked.h"

static void note_first(tally *sums, uint64_t index) {
    if (sums->first_count < TENCONV_FIRST_MISMATCHES) {
        sums->first[sums->first_count++] = index;
    }
}

static void note_worst(tally *sums, uint64_t index, split_real gap) {
    split_real known = sums->worst_gap;
    if (!sums->first_count || gap.high > known.high ||
        (gap.high == known.high && gap.low > known.low)) {
        sums->worst = index;
        sums->worst_gap = gap;
    }
}

void tally_note(tally *sums, uint64_t index, uint64_t times, split_real gap) {
    sums->is_unequal = true;
    note_worst(sums, index, gap);
    for (uint64_t i = 0; i < least(times, TENCONV_FIRST_MISMATCHES); i++) {
        note_first(sums, index + i);
    }
}

static void merge_sum(split_real *sum, split_real later) {
    split_add(sum, later.high);
    sum->low += later.low;
}

void tally_merge(tally *sums, const tally *later) {
    sums->is_unequal |= later->is_unequal;
    sums->mismatched += later->mismatched;
    if (later->first_count) {
        note_worst(sums, later->worst, later->worst_gap);
    }
    for (size_t i = 0; i < later->first_count; i++) {
        note_first(sums, later->first[i]);
    }
    sums->finite += later->finite;
    sums->max_abs = larger(sums->max_abs, later->max_abs);
    sums->max_rel = larger(sums->max_rel, later->max_rel);
    sums->max_ulp = greatest(sums->max_ulp, later->max_ulp);
    merge_sum(&sums->gaps, later->gaps);
    merge_sum(&sums->products, later->products);
    merge_sum(&sums->squares[0], later->squares[0]);
    merge_sum(&sums->squares[1], later->squares[1]);
}
