#include "format/print/search.h"

#include "format/javascript/tensor.h"
#include "format/print/label.h"
#include "format/print/library.h"
#include "format/print/libtorch_footer.h"

static span log_of(const log_search *s) {
    return s->gatherer.log->bytes;
}

static span rest_of(const log_search *s, const uint8_t *at) {
    return span_between(at, span_end(log_of(s)));
}

static void enter_line(log_search *s, const uint8_t *start) {
    span line = log_line_at(start, span_end(log_of(s)));
    log_prefix prefix = s->nesting.depth ? log_shared_prefix(s->head, line) : (log_prefix){0};
    if (prefix.is_other_program) {
        s->nesting.depth = s->nesting.print_depth = 0;
    }
    s->line = s->head = line;
    s->body = start + prefix.size;
    s->lacks_closer = false;
    bool is_done = log_is_taken(&s->gatherer, line);
    s->is_code = !is_done && log_is_code(&s->listing, line);
    s->at = is_done || (s->is_code && s->code) ? span_end(line) : start;
}

void log_search_start(log_search *s, context *cx, const source *log) {
    *s = (log_search){.gatherer = log_gatherer_of(cx, log)};
    enter_line(s, log->bytes.data);
}

static bool enter_next_line(log_search *s) {
    const uint8_t *end = span_end(log_of(s));
    const uint8_t *next = s->resume ? s->resume : log_next_line(span_end(s->line), end);
    log_nesting_end_line(&s->nesting);
    s->resume = NULL;
    if (next == end) {
        return false;
    }
    enter_line(s, next);
    return true;
}

/* Goes on after a print. The lines of other programs that it has passed over come next. */
static bool leave_print(log_search *s, const log_gathered *text) {
    span log = log_of(s);
    if (!log_take_lines(&s->gatherer, text)) {
        return false;
    }
    s->resume = s->resume ? s->resume : text->skipped;
    s->head = text->head;
    s->at = text->end;
    if (s->at > span_end(s->line)) {
        s->line = log_line_at(text->head.data, span_end(log));
        s->lacks_closer = false;
    }
    log_nesting_note_print(&s->nesting);
    return true;
}

static void note_plain(log_search *s, span label) {
    size_t i = 0;
    while (i < least(s->plain_count, LOG_NAMES_KEPT) && !span_equal(s->plain[i], label)) {
        i++;
    }
    if (i == s->plain_count && i < LOG_NAMES_KEPT) {
        s->plain[i] = label;
    }
    s->plain_count += i == s->plain_count;
}

/* As in `Tensor(shape=[2, 3], ...)` or `x.sum(dim=[0, 1])`, which tell of another tensor. */
static bool is_about_axes(const log_search *s, span label) {
    static const char *const keywords[] = {"shape", "size", "strides", "dim",
                                           "dims",  "axis", "axes"};
    for (size_t i = 0; log_nesting_is_in_call(&s->nesting) && i < COUNT_OF(keywords); i++) {
        if (span_is(label, keywords[i])) {
            return true;
        }
    }
    return false;
}

/* One number may be a step or a rank, unless saved_model_cli calls it a result. */
static bool is_plain_list(const log_search *s, const log_print *found) {
    if (found->kind != START_LIST || found->text.extent != EXTENT_WHOLE) {
        return false;
    }
    span log = log_of(s);
    bool is_result =
        log_ends_with(span_between(log.data, found->label.data), PRINT_RESULT_HEADING " ");
    const uint8_t *next = log_past_margin(found->text.end, span_end(log));
    bool is_shape = log_nesting_shows_shapes(&s->nesting) &&
                    !log_find(span_between(s->at, found->text.end), ".");
    return (found->text.numbers < 2 && !is_result) || is_shape || is_about_axes(s, found->label) ||
           (next < span_end(log) && !log_is_one_of(*next, ",;|})\r\n"));
}

static bool is_plain_object(log_search *s, const log_print *found) {
    context *cx = s->gatherer.cx;
    /* The members of a tensor that was cut short must not pass for tensors themselves. */
    if (found->kind != START_OBJECT ||
        (found->text.extent == EXTENT_OPEN && log_ends_with(found->before, "Tensor "))) {
        return false;
    }
    span text;
    const source *link = log_text_of(&s->gatherer, &text);
    bool is_tensor = link && js_at_tensor(json_start(cx, text));
    if (link && link != s->gatherer.log) {
        arena_release(&cx->memory, (void *)text.data, text.size + 1);
    }
    return !is_tensor;
}

static bool take_print(log_search *s, log_print *found) {
    span rest = rest_of(s, s->at);
    span before = span_between(s->line.data, s->at);
    log_start kind = log_start_at(rest, s->nesting.last == '[');
    if (kind == START_NONE || s->is_code) {
        s->code = kind != START_NONE && kind != START_LIST && kind != START_OBJECT && !s->code
                      ? s->at
                      : s->code;
        return false;
    }
    span head = {(size_t)least(s->head.size, before.size), s->head.data};
    *found = (log_print){kind, before, .text = {EXTENT_WHOLE, .head = head}};
    libtorch_footer footer;
    if (kind == START_FOOTER && libtorch_footer_at(rest, &footer)) {
        found->text.end = footer.end;
        s->gatherer.pieces.size = 0;
        return leave_print(s, &found->text);
    }
    found->label =
        log_label_of_print(log_of(s), kind == START_OBJECT ? log_without_class(before) : before);
    if (kind == START_LIST && !found->label.data) {
        s->unlabelled = !s->unlabelled && log_has_two_numbers(rest) ? s->at : s->unlabelled;
        return false;
    }
    found->text = log_gather(&s->gatherer, head, s->at, kind);
    bool is_passed =
        found->text.extent == EXTENT_WORDS || is_plain_list(s, found) || is_plain_object(s, found);
    if (log_is_list(found)) {
        log_members_note(&s->members, log_nesting_brace(&s->nesting), found->label, !is_passed);
    }
    if (is_passed) {
        log_pass_again(&s->gatherer, span_between(s->at, found->text.end));
        if (kind == START_LIST && found->text.extent == EXTENT_WHOLE) {
            note_plain(s, found->label);
        }
        return false;
    }
    return leave_print(s, &found->text);
}

/* The end of the string that the quote at `at` opens. An apostrophe opens none. */
static const uint8_t *past_string(log_search *s, const uint8_t *at) {
    const uint8_t *end = span_end(s->line);
    size_t before = (size_t)(at - s->line.data);
    bool has_letter_prefix =
        before && log_is_one_of(at[-1], "bfru") && (before == 1 || !log_is_word_byte(at[-2]));
    if (before && (is_letter(at[-1]) || is_digit(at[-1])) && !has_letter_prefix) {
        return at + 1;
    }
    for (const uint8_t *next = at + 1; next < end && !(*at == '\'' && s->lacks_closer); next++) {
        if (*next == *at && (*at == '"' || next + 1 == end || !is_letter(next[1]))) {
            return next + 1;
        }
        next += *next == '\\' && next + 1 < end;
    }
    s->lacks_closer |= *at == '\'';
    return *at == '"' ? end : at + 1;
}

/* Passes a word, a string or a sign that starts no print. */
static void pass_token(log_search *s, bool follows_word) {
    const uint8_t *at = s->at;
    span rest = rest_of(s, at);
    uint8_t last = s->nesting.last;
    if (!s->is_code && (last == '=' || (last == ':' && at > s->line.data && at[-1] != ':')) &&
        log_at_plain_value(rest)) {
        span label = log_label(span_between(s->line.data, at));
        if (label.data) {
            note_plain(s, label);
        }
    }
    const uint8_t *brace = log_nesting_brace(&s->nesting);
    if (brace && last == ':' && is_quote(*at)) {
        log_members_note(&s->members, brace, log_label(span_between(s->line.data, at)), false);
    }
    if (!s->is_code && at >= s->body) {
        bool has_class = *at == '{' && log_ends_with(span_between(s->line.data, at), "Tensor ");
        log_nesting_note(&s->nesting, rest, follows_word || has_class);
    }
    s->at = is_quote(*at) ? past_string(s, at) : at + 1;
    while (log_is_word_byte(*at) && s->at < span_end(s->line) && log_is_word_byte(*s->at)) {
        s->at++;
    }
    if (!s->code && log_is_call_of_module(span_between(at, s->at), rest_of(s, s->at))) {
        s->code = at;
    }
}

bool log_next_print(log_search *s, log_print *found) {
    do {
        while ((s->at = log_past_blanks(s->at, span_end(s->line))) < span_end(s->line)) {
            uint8_t last = s->at > s->line.data ? s->at[-1] : ' ';
            if (!log_is_word_byte(last) && !is_quote(last) && take_print(s, found)) {
                return true;
            }
            if (failed(s->gatherer.cx)) {
                return false;
            }
            pass_token(s, log_is_word_byte(last));
        }
    } while (!failed(s->gatherer.cx) && enter_next_line(s));
    return false;
}
