#include "format/signature/triton_probe.h"

#include "text/characters.h"
#include "json/members.h"

bool triton_starts_as_answer(context *cx, span text) {
    pbtxt p = pbtxt_start(cx, text);
    span name;
    return pbtxt_next_field(&p, PBTXT_END, true, &name) && same_key(name, "config");
}

static bool is_data_type_key(span key) {
    return same_key(key, "data_type");
}

static bool json_has_inputs(evidence *seen) {
    json j = evidence_json(seen, evidence_key(seen, format_of_any_json(), "input").value);
    const uint8_t *config = evidence_key(seen, format_of_any_json(), "config").value;
    static const char *const names[] = {"input"};
    json_extent input;
    json inner = evidence_json(seen, config);
    if (config && json_pick_members(&inner, names, 1, &input, &(vector){0}) && input.at) {
        j.at = input.at;
    }
    json_level level;
    return forgive(seen->cx) && json_peek(&j) == '[' && json_open(&j, &level) &&
           json_has_key(j, is_data_type_key);
}

/* Whether it shows the text to be another message, which may be too long to pass over. */
static bool marks_another_format(span name) {
    bool is_shared = span_is(name, "name") || span_is(name, "parameters");
    const format *kind = NULL;
    for (size_t i = 0; !is_shared && (kind = format_at(i)); i++) {
        if (kind->syntax == SYNTAX_PBTXT && format_has_key(kind, name)) {
            return true;
        }
    }
    return false;
}

/* Moves to the value of the field `wanted`, and into it if that is a message or a list. */
static bool enter_field(pbtxt *p, int *closer, const char *wanted) {
    span name;
    for (bool is_first = true; pbtxt_next_field(p, *closer, is_first, &name); is_first = false) {
        if (span_is(name, wanted)) {
            pbtxt_take(p, ':');
            pbtxt_take(p, '[');
            return (pbtxt_peek(p) != '{' && pbtxt_peek(p) != '<') || pbtxt_open(p, 0, closer);
        }
        if ((*closer == PBTXT_END && marks_another_format(name)) || !pbtxt_skip_value(p, 0)) {
            break;
        }
    }
    return false;
}

static bool text_has_inputs(context *cx, span text) {
    pbtxt p = pbtxt_start(cx, text);
    int closer = PBTXT_END;
    return (!triton_starts_as_answer(cx, text) || enter_field(&p, &closer, "config")) &&
           enter_field(&p, &closer, "input") && closer != PBTXT_END &&
           enter_field(&p, &closer, "data_type");
}

/* `p` is after the field's name. A table's heading or a line of YAML may have such a word too. */
static bool is_own_field(pbtxt p, span name) {
    bool has_colon = pbtxt_take(&p, ':');
    int next = pbtxt_peek(&p);
    if (span_is(name, "backend") || span_is(name, "platform")) {
        return has_colon && next == '"';
    }
    if (span_is(name, "instance_group") || span_is(name, "dynamic_batching")) {
        return next == '[' || next == '{';
    }
    return has_colon && span_is(name, "max_batch_size");
}

/* Many a file leaves its inputs to Triton, or is a template with ${blanks}. The reader's error says
 * more about those than that no format fits. */
static bool starts_with_own_field(context *cx, span text) {
    enum { MOST_FIELDS = 4 };
    pbtxt p = pbtxt_start(cx, text);
    span name;
    for (int i = 0; i < MOST_FIELDS && pbtxt_next_field(&p, PBTXT_END, i == 0, &name); i++) {
        if (is_own_field(p, name)) {
            return true;
        }
        if (marks_another_format(name) || !pbtxt_skip_value(&p, 0)) {
            break;
        }
    }
    return false;
}

static claim probe_text(context *cx, span text) {
    pbtxt p = pbtxt_start(cx, text);
    if (text_looks_binary(text) || !is_letter(pbtxt_peek(&p))) {
        return CLAIM_NONE;
    }
    if (text_has_inputs(cx, text)) {
        return CLAIM_SURE;
    }
    return forgive(cx) && starts_with_own_field(cx, text) ? CLAIM_WEAK : CLAIM_NONE;
}

claim triton_probe(const format *self, evidence *seen) {
    enum { SAMPLE = 4096 };
    (void)self;
    span text = seen->content;
    if (seen->first == '{') {
        return sure_if(json_has_inputs(seen));
    }
    if (text.size == 0 || !memchr(text.data, '\x1b', (size_t)least(text.size, SAMPLE))) {
        return probe_text(seen->cx, text);
    }
    /* With its colour codes it would pass for a log, and each `dims` for a tensor. */
    FOCUS_SCOPE(seen->cx);
    const source *plain = source_without_colours(seen->cx, seen->text);
    return plain ? probe_text(seen->cx, plain->bytes) : CLAIM_NONE;
}
