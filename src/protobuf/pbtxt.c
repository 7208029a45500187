#include "protobuf/pbtxt.h"

#include "protobuf/depth.h"
#include "text/characters.h"

pbtxt pbtxt_start(context *cx, span content) {
    pbtxt p = {cx, content.data, span_end(content)};
    pbtxt_peek(&p);
    span rest = span_between(p.at, p.end);
    if (span_starts(rest, "goo.gle/") || span_starts(rest, "go/")) {
        while (p.at < p.end && !is_space(*p.at)) {
            p.at++;
        }
    }
    return p;
}

int pbtxt_peek(pbtxt *p) {
    while (p->at < p->end) {
        size_t space = *p->at < 0x80 ? is_space(*p->at) : text_odd_space(p->at, p->end);
        if (space) {
            p->at += space;
        } else if (*p->at == '#') {
            while (p->at < p->end && !is_line_end(*p->at)) {
                p->at++;
            }
        } else {
            return *p->at;
        }
    }
    return PBTXT_END;
}

bool pbtxt_take(pbtxt *p, int mark) {
    bool is_there = pbtxt_peek(p) == mark;
    p->at += is_there && mark != PBTXT_END;
    return is_there;
}

/* In a number, points and the sign of an exponent belong to the word too. */
static span word_at(const pbtxt *p, bool is_value) {
    const uint8_t *end = p->at;
    while (end < p->end && (is_letter(*end) || is_digit(*end) || *end == '_' ||
                            (is_value && (*end == '.' || *end == '-' || *end == '+')))) {
        end++;
    }
    return span_between(p->at, end);
}

bool pbtxt_unexpected(pbtxt *p, const char *expected) {
    if (pbtxt_peek(p) == PBTXT_END) {
        return reject(p->cx, TENCONV_MALFORMED, p->at, "the text is cut short: it ends before %s",
                      expected);
    }
    if (text_find_ellipsis((span){(size_t)least((size_t)(p->end - p->at), 3), p->at})) {
        return text_refuse_ellipsis(p->cx, p->at);
    }
    span word = word_at(p, true);
    return reject(p->cx, TENCONV_MALFORMED, p->at, "expected %s, but found %s", expected,
                  word.size ? quote(word).text : text_describe(p->at, p->end).text);
}

bool pbtxt_next_field(pbtxt *p, int closer, bool is_first, span *name) {
    if (!is_first && !pbtxt_take(p, ',')) {
        pbtxt_take(p, ';');
    }
    if (pbtxt_take(p, closer) || !may_go_on(p->cx)) {
        return false;
    }
    *name = word_at(p, false);
    /* An extension, or the type of an Any. */
    const uint8_t *bracket =
        pbtxt_peek(p) == '[' ? memchr(p->at, ']', (size_t)(p->end - p->at)) : NULL;
    if (bracket && is_letter(p->at[1])) {
        *name = span_between(p->at, bracket + 1);
    }
    if (name->size == 0) {
        return pbtxt_unexpected(p, closer == PBTXT_END ? "a field's name"
                                   : closer == '}'     ? "a field's name or the closing }"
                                                       : "a field's name or the closing >");
    }
    p->at += name->size;
    return true;
}

bool pbtxt_open(pbtxt *p, unsigned depth, int *closer) {
    *closer = pbtxt_take(p, '{') ? '}' : pbtxt_take(p, '<') ? '>' : 0;
    if (!*closer) {
        return pbtxt_unexpected(p, "the { of a message");
    }
    return depth_check(p->cx, depth, p->at - 1);
}

bool pbtxt_next_item(pbtxt *p, bool is_first) {
    bool has_comma = !is_first && pbtxt_take(p, ',');
    if (pbtxt_take(p, ']')) {
        if (has_comma) {
            add_warning(p->cx, TENCONV_NONSTANDARD_SYNTAX,
                        "a list ends in a comma, which protobuf's own parsers would refuse");
        }
        return false;
    }
    return is_first || has_comma ? may_go_on(p->cx)
                                 : pbtxt_unexpected(p, "a comma or the closing ]");
}

bool pbtxt_read_word(pbtxt *p, const char *expected, span *word) {
    pbtxt_peek(p);
    *word = word_at(p, true);
    if (word->size == 0 || span_starts(*word, "...")) {
        return pbtxt_unexpected(p, expected);
    }
    p->at += word->size;
    if (!span_is(*word, "-")) {
        return true;
    }
    /* The minus is a token of its own, so space may follow it. */
    pbtxt_peek(p);
    span digits = word_at(p, true);
    uint8_t *joined = allocate(p->cx, digits.size + 1, 1);
    if (joined) {
        *word = span_between(joined, put_span(put_span(joined, *word), digits));
        p->at += digits.size;
    }
    return joined != NULL;
}

static bool at_string(pbtxt *p) {
    return is_quote(pbtxt_peek(p));
}

bool pbtxt_read_string(pbtxt *p, span *bytes) {
    if (!at_string(p)) {
        return pbtxt_unexpected(p, "a string in quotes");
    }
    vector joined = {0};
    for (bool is_first = true; at_string(p); is_first = false) {
        string_literal found;
        bool is_json = false;
        if (!literal_scan_string(p->cx, &p->at, p->end, &found)) {
            return false;
        }
        if (is_first && !found.has_escapes && !at_string(p)) {
            *bytes = found.inner;
            return true;
        }
        if (!literal_unescape(p->cx, found.inner, ESCAPES_BYTES, &joined, &is_json)) {
            return false;
        }
    }
    *bytes = vector_span(joined);
    return true;
}

static bool skip_item(pbtxt *p, unsigned depth) {
    span word;
    int closer = 0;
    if (pbtxt_peek(p) == '{' || pbtxt_peek(p) == '<') {
        bool going = pbtxt_open(p, depth + 1, &closer);
        for (bool first = true; going && pbtxt_next_field(p, closer, first, &word); first = false) {
            going = pbtxt_skip_value(p, depth + 1);
        }
        return !failed(p->cx);
    }
    if (!at_string(p)) {
        return pbtxt_read_word(p, "a value", &word);
    }
    string_literal passed;
    while (at_string(p) && literal_scan_string(p->cx, &p->at, p->end, &passed)) {
    }
    return !failed(p->cx);
}

bool pbtxt_skip_value(pbtxt *p, unsigned depth) {
    bool has_colon = pbtxt_take(p, ':');
    if (pbtxt_take(p, '[')) {
        for (bool first = true; pbtxt_next_item(p, first) && skip_item(p, depth); first = false) {
        }
        return !failed(p->cx);
    }
    if (!has_colon && pbtxt_peek(p) != '{' && pbtxt_peek(p) != '<') {
        return pbtxt_unexpected(p, "a colon or a { after the field's name");
    }
    return skip_item(p, depth);
}
