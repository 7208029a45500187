#include "base/words.h"

#include "base/checked.h"
#include "tenconv.h"

/* Longer than every name that is offered; a longer word is near none of them. */
enum { LONGEST_WORD = 48 };

bool same_key(span word, const char *name) {
    for (size_t i = 0; i < word.size; i++) {
        name += *name == '_';
        if (word.data[i] == '_') {
            continue;
        }
        if (!*name || to_lower(word.data[i]) != to_lower((uint8_t)*name++)) {
            return false;
        }
    }
    return !*name;
}

static size_t edit_distance(span a, span b) {
    uint8_t table[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            uint64_t best = i + j;
            if (i && j) {
                uint8_t x = to_lower(a.data[i - 1]);
                uint8_t y = to_lower(b.data[j - 1]);
                best = least(least(table[i - 1][j], table[i][j - 1]) + 1,
                             table[i - 1][j - 1] + (uint64_t)(x != y));
                if (i > 1 && j > 1 && x == to_lower(b.data[j - 2]) &&
                    y == to_lower(a.data[i - 2])) {
                    best = least(best, table[i - 2][j - 2] + 1U);
                }
            }
            table[i][j] = (uint8_t)best;
        }
    }
    return table[a.size][b.size];
}

void nearest_offer(nearest *search, const char *name) {
    span candidate = span_of(name);
    if (search->word.size > LONGEST_WORD || candidate.size > LONGEST_WORD) {
        return;
    }
    size_t distance = edit_distance(search->word, candidate);
    if (!search->name || distance < search->distance) {
        search->name = name;
        search->distance = distance;
    }
}

const char *nearest_if_close(const nearest *search) {
    return search->distance <= (search->word.size + 2) / 3 ? search->name : NULL;
}

const char *tenconv_nearest(const char *word, const char *const *names, size_t count) {
    nearest search = {.word = span_of(word)};
    for (size_t i = 0; i < count; i++) {
        nearest_offer(&search, names[i]);
    }
    return nearest_if_close(&search);
}
