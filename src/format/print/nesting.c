#include "format/print/nesting.h"

#include "format/print/lines.h"
#include "format/print/start.h"
#include "text/characters.h"

/* The list in which an item starts now; or NULL. */
static struct log_level *list_at_item(log_nesting *n) {
    struct log_level *level = n->depth && n->depth <= LOG_LEVELS ? &n->levels[n->depth - 1] : NULL;
    return level && level->opener && (n->last == level->opener || n->last == ',') ? level : NULL;
}

static void judge(log_nesting *n, const struct log_level *level) {
    if (level->has_print) {
        n->number = n->number ? n->number : level->number;
        n->ellipsis = n->ellipsis ? n->ellipsis : level->ellipsis;
    }
}

static void note_item(log_nesting *n, struct log_level *level, span rest) {
    const uint8_t *end = span_end(rest);
    if (text_at_ellipsis(rest.data, end)) {
        level->ellipsis = level->ellipsis ? level->ellipsis : rest.data;
    } else if (!level->number) {
        size_t size = log_number_size(rest);
        const uint8_t *next = log_past_blanks(rest.data + size, end);
        level->number = size && next < end && log_is_one_of(*next, ",])") ? rest.data : NULL;
    }
    judge(n, level);
}

/* A list of numbers counts as a number in the list around it. */
static void close_level(log_nesting *n) {
    n->depth--;
    n->print_depth = n->print_depth > n->depth ? n->depth : n->print_depth;
    if (n->depth && n->depth < LOG_LEVELS && n->levels[n->depth].opener == '[') {
        struct log_level *outer = &n->levels[n->depth - 1];
        if (n->levels[n->depth].is_item && !outer->number) {
            outer->number = n->levels[n->depth].number;
            judge(n, outer);
        }
    }
}

static bool starts_graph(span rest) {
    static const char *const classes[] = {"Data(", "DataBatch(", "HeteroData(", "HeteroDataBatch(",
                                          "TemporalData("};
    for (size_t i = 0; log_is_one_of(*rest.data, "DHT") && i < COUNT_OF(classes); i++) {
        if (span_starts(rest, classes[i])) {
            return true;
        }
    }
    return false;
}

bool log_nesting_shows_shapes(const log_nesting *n) {
    return n->depth && n->depth <= LOG_LEVELS && n->levels[n->depth - 1].shows_shapes;
}

void log_nesting_note(log_nesting *n, span rest, bool follows_word) {
    uint8_t byte = *rest.data;
    struct log_level *level = list_at_item(n);
    if (byte == '[' || byte == '(' || byte == '{') {
        bool is_list = byte != '{' && !follows_word;
        if (n->depth < LOG_LEVELS) {
            n->levels[n->depth] =
                (struct log_level){.opener = is_list ? byte : 0,
                                   .is_item = level != NULL,
                                   .is_call = byte != '[' && follows_word,
                                   .brace = byte == '{' ? rest.data : NULL,
                                   .shows_shapes = n->last_is_graph || log_nesting_shows_shapes(n)};
        }
        n->depth++;
    } else if (byte == ']' || byte == ')' || byte == '}') {
        if (n->depth) {
            close_level(n);
        }
    } else if (level) {
        note_item(n, level, rest);
    }
    n->last = byte;
    n->last_is_graph = starts_graph(rest);
}

void log_nesting_note_print(log_nesting *n) {
    struct log_level *level = list_at_item(n);
    if (level) {
        level->has_print = true;
        judge(n, level);
    }
    n->last = ')';
    n->print_depth = n->depth;
}

const uint8_t *log_nesting_brace(const log_nesting *n) {
    return n->depth && n->depth <= LOG_LEVELS ? n->levels[n->depth - 1].brace : NULL;
}

bool log_nesting_is_in_call(const log_nesting *n) {
    return n->depth && n->depth <= LOG_LEVELS && n->levels[n->depth - 1].is_call;
}

void log_nesting_end_line(log_nesting *n) {
    n->is_open = n->print_depth != 0;
    if (!log_is_one_of(n->last, ",[({")) {
        n->depth = n->print_depth = 0;
    }
}
