/* Short gaps as words, one for each number of a batch, so that no loop over numbers counts rows. */
#ifndef NUMBER_X86_GAP_WORDS_H
#define NUMBER_X86_GAP_WORDS_H

#include "number/gaps.h"

typedef struct gap_words {
    uint64_t words[GAP_KINDS]; /* padded with 0 */
    size_t sizes[GAP_KINDS];
} gap_words;

/* False if a gap is longer than a word, or has a byte that numbers or the padding have. */
bool gap_words_init(gap_words *gaps, const number_rows *rows);

/* Stores the gaps that follow the next `count` numbers, a multiple of 8. Returns their bytes. */
size_t gap_words_lay(const gap_words *gaps, const number_rows *rows, size_t count, uint64_t *out);

#endif
