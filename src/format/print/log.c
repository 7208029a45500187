#include "format/print/log.h"

#include "base/remedy.h"
#include "format/javascript/tensor.h"
#include "format/print/array.h"
#include "format/print/label.h"
#include "format/print/libtorch.h"
#include "format/print/operator.h"
#include "format/print/search.h"

#include <stdio.h>

typedef struct log_reader {
    const reading *r;
    log_search search;
    uint64_t letters_read; /* of prints and their labels */
} log_reader;

bool log_is_meant(context *cx, const source *log) {
    log_search search;
    log_print found;
    log_search_start(&search, cx, log);
    if (log_next_print(&search, &found) || search.code) {
        return true;
    }
    /* A list at the start is a bare print with some fault. */
    return search.unlabelled && !span_starts(trim_spaces(log->bytes), "[");
}

static uint64_t count_letters(span text) {
    uint64_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += is_letter(text.data[i]) || is_digit(text.data[i]) || text.data[i] > 0xc2;
    }
    return count;
}

static bool check_stands_alone(const reading *r, const log_print *found) {
    const uint8_t *sign =
        found->text.extent == EXTENT_WHOLE
            ? log_find_operator(found->before, span_between(found->text.end, span_end(r->input)))
            : NULL;
    return !sign ||
           reject(r->cx, TENCONV_MALFORMED, sign,
                  "a print touches an operator here, so this may be source code, whose "
                  "result is another tensor: remove the line, or leave only the print on it");
}

static bool check_print(const reading *r, const log_print *found) {
    bool may_be_field = log_is_list(found) && found->label.data;
    return check_stands_alone(r, found) &&
           (!may_be_field || log_check_no_field(r->cx, found->label));
}

/* The print's text stops at a line that is not its own, which says more than that it stops. */
static void blame_next_line(const reading *r, const log_print *found) {
    const uint8_t *end = span_end(r->input);
    const uint8_t *at = found->text.end;
    at = at < end && is_line_end(*at) ? log_next_line(at, end) : at;
    if (trim_spaces(span_between(at, end)).size && forgive(r->cx)) {
        report(
            r->cx, TENCONV_MALFORMED, at,
            "the print above is cut short: its brackets are still open, and %s does not go on "
            "with it, or has another prefix. Copy all of the print, with no other output inside it",
            quote(log_line_at(at, end)).text);
    }
}

static bool starts_line_with_word(span text, const uint8_t *at) {
    const uint8_t *start =
        at > text.data && at < span_end(text) ? log_back_over_blanks(text.data, at) : text.data;
    return start > text.data && is_line_end(start[-1]) && is_letter(*at);
}

static bool add_array(log_reader *l, const log_print *found) {
    const reading *r = l->r;
    span text;
    const source *link = log_text_of(&l->search.gatherer, &text);
    if (!link) {
        return false;
    }
    json j = json_start(r->cx, text);
    j.is_quiet = true;
    {
        SOURCE_SCOPE(r->cx, link);
        const span *name = found->label.data ? &found->label : NULL;
        tensor t = {.name = found->label, .is_named = name != NULL};
        if ((found->kind == START_OBJECT ? js_add_tensor(r, &j, &t)
                                         : print_add_array(r, &j, name) != NULL) &&
            json_peek(&j) != JSON_END) {
            json_unexpected(&j, "the end of the print");
        }
    }
    if (found->text.extent == EXTENT_OPEN && r->cx->job->error.at == span_end(text)) {
        blame_next_line(r, found);
    } else if (r->cx->job->error.code == TENCONV_MALFORMED &&
               starts_line_with_word(text, r->cx->job->error.at)) {
        fault_add(r->cx,
                  ": if this line is other output, remove it, or copy the rest of the print");
    }
    r->cx->job->error.unread_end = NULL; /* a later "..." may be among the words */
    return !failed(r->cx);
}

static bool add_libtorch(log_reader *l, log_print *found) {
    const reading *r = l->r;
    log_search *search = &l->search;
    libtorch_footer footer;
    tensor t;
    span head = found->before;
    if (!libtorch_footer_at(span_between(span_end(head), span_end(r->input)), &footer) ||
        !libtorch_list(&search->gatherer, &footer, &head, &t)) {
        return false;
    }
    t.name = found->label = log_label_of_print(r->input, head);
    t.is_named = t.name.data != NULL;
    /* Until its footer, `x: 0.5` looked like a plain value. */
    size_t count = search->plain_count;
    search->plain_count -=
        count && count <= LOG_NAMES_KEPT && search->plain[count - 1].data == t.name.data;
    return document_add(r->cx, r->doc, &t);
}

static bool add_print(log_reader *l, log_print *found) {
    const reading *r = l->r;
    if (found->kind == START_FOOTER ? !add_libtorch(l, found)
                                    : !check_print(r, found) || !add_array(l, found)) {
        return false;
    }
    const vector *pieces = &l->search.gatherer.pieces;
    for (size_t i = 0; i < VECTOR_COUNT(*pieces, span); i++) {
        l->letters_read += count_letters(VECTOR_ITEMS(*pieces, span)[i]);
    }
    l->letters_read += count_letters(found->label);
    progress_reach(r->cx, found->text.end);
    return true;
}

static bool name_by_place(const reading *r) {
    r->doc->is_set = document_count(r->doc) > 1;
    for (size_t i = 0; r->doc->is_set && i < document_count(r->doc) && !failed(r->cx); i++) {
        tensor *t = document_edit(r->doc, i);
        if (!t->is_named) {
            char place[24];
            (void)snprintf(place, sizeof place, "%zu", i);
            t->name = text_copy(r->cx, span_of(place));
        }
        t->is_named = t->name_yields = true;
    }
    return !failed(r->cx);
}

static bool check_lists(const reading *r, const log_nesting *lists) {
    if (lists->number) {
        return reject(r->cx, TENCONV_MALFORMED, lists->number,
                      "this plain number is in a list of prints, and would be lost among the "
                      "words: make it a tensor too, or remove it");
    }
    if (lists->is_open && r->request->allows_cut) {
        add_warning(
            r->cx, TENCONV_CUT_SHORT,
            "the text ends inside the brackets around its last prints, so more may have followed");
    } else if (lists->is_open) {
        report(r->cx, TENCONV_MALFORMED, span_end(r->input),
               "the text is cut short: it ends inside the brackets around its last prints. Copy "
               "all of it, or read the whole prints with " ADVISED("partial=true"));
        remedy_set(r->cx, "partial", "true");
        return false;
    }
    return !lists->ellipsis ||
           print_settle_cut(r->cx, span_between(lists->ellipsis, span_end(r->input)), &print_bare,
                            r->request->allows_cut);
}

static bool refuse_no_print(context *cx, const log_search *search) {
    if (search->unlabelled) {
        return reject(cx, TENCONV_UNSUPPORTED_FORMAT, search->unlabelled,
                      "this list has other words around it and no label, so it may be no tensor: "
                      "remove those words, or put a label such as \"x: \" right before it");
    }
    if (!search->code) {
        return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                      "no output of this notebook is the print of a tensor: run the cell that "
                      "shows it, and save the notebook");
    }
    return reject(cx, TENCONV_UNSUPPORTED_FORMAT, search->code,
                  "this looks like a print, but is source code, and the text has no "
                  "other: print the tensor, and give that output");
}

static void warn_of_words(const log_reader *l) {
    const log_search *search = &l->search;
    phrase skipped = {{0}};
    for (size_t i = 0; i < least(search->plain_count, LOG_NAMES_KEPT); i++) {
        phrase_add(&skipped, "%s%s", i ? ", " : ", among them the plain values of ",
                   quote(search->plain[i]).text);
    }
    add_warning(l->r->cx, TENCONV_DROPPED_DETAILS, "the words around the prints are skipped%s%s%s",
                search->unlabelled ? ", with a list of numbers that has no label" : "",
                skipped.text, search->plain_count > LOG_NAMES_KEPT ? " and others" : "");
}

bool log_read(const reading *r) {
    log_reader l = {.r = r};
    log_print found;
    log_search_start(&l.search, r->cx, r->source);
    while (log_next_print(&l.search, &found)) {
        if (!log_check_no_body(r->cx, &l.search.members) || !add_print(&l, &found)) {
            return false;
        }
    }
    if (failed(r->cx) || !log_check_no_body(r->cx, &l.search.members) ||
        !check_lists(r, &l.search.nesting)) {
        return false;
    }
    if (document_count(r->doc) == 0) {
        return refuse_no_print(r->cx, &l.search);
    }
    if (l.letters_read < count_letters(r->input)) {
        warn_of_words(&l);
    }
    return name_by_place(r);
}
