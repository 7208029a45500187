/* A Markdown code fence around the whole text. */
#include "source/source.h"
#include "text/characters.h"

static bool remove_fence(context *cx, source *link) {
    span rest = link->bytes;
    while (rest.size && is_space(rest.data[0])) {
        rest = (span){rest.size - 1, rest.data + 1};
    }
    /* A message whose first field has 96 bytes starts with a line feed and a backtick. */
    if ((!span_starts(rest, "`") && !span_starts(rest, "~~~")) || text_looks_binary(rest)) {
        return true;
    }
    rest = trim_spaces(rest);
    uint8_t mark = rest.data[0];
    const uint8_t *at = rest.data;
    const uint8_t *end = span_end(rest);
    while (at < end && *at == mark) {
        at++;
    }
    if (at == end || end[-1] != mark) {
        return reject(cx, TENCONV_MALFORMED, end,
                      "the code fence is not closed at the end of the text: paste the whole block, "
                      "and nothing after it");
    }
    bool is_block = at - rest.data >= 3;
    while (end[-1] == mark) {
        end--;
    }
    /* A word alone on the opening line is the language. */
    const uint8_t *word = at;
    while (word < end &&
           (is_letter(*word) || is_digit(*word) || (*word && strchr(" \t-+_", *word)))) {
        word++;
    }
    bool names_language = is_block && word < end && is_line_end(*word);
    link->bytes = span_between(names_language ? word : at, end);
    return true;
}

const source_step step_fence = {remove_fence, source_same_place, false};
