#include "format/detect.h"

#include "number/base64.h"

/* A probe may leave the error of an attempt. */
static claim ask(const format *kind, evidence *seen) {
    if (!kind->probe || (format_is_text(kind) && !evidence_has_text(seen))) {
        return CLAIM_NONE;
    }
    claim made = kind->probe(kind, seen);
    return forgive(seen->cx) ? made : CLAIM_NONE;
}

/* A table's first column may be called "inputs" or "dtype" too. */
static bool starts_as_field(const evidence *seen) {
    pbtxt p = pbtxt_start(seen->cx, seen->content);
    span name;
    int next = pbtxt_next_field(&p, PBTXT_END, true, &name) ? pbtxt_peek(&p) : ':';
    return !forgive(seen->cx) || next == ':' || next == '{' || next == '<' || next == '[';
}

/* A short word may be a binary message by chance, and text may have a stray control character. */
static claim weigh(claim made, const format *kind, const evidence *seen) {
    if (made && kind->syntax == SYNTAX_WIRE && seen->looks_like_text) {
        return made == CLAIM_SURE ? CLAIM_WEAK : CLAIM_NONE;
    }
    bool is_doubtful =
        made && kind->syntax == SYNTAX_PBTXT && (!seen->looks_like_text || !starts_as_field(seen));
    return is_doubtful ? CLAIM_WEAK : made;
}

/* `claimed` may be NULL. */
static const format *ask_last(evidence *seen, const format *claimed, bool is_sure) {
    bool is_settled = is_sure && (!format_is_text(claimed) || claimed->last_probe);
    const format *kind = NULL;
    for (size_t i = 0; !is_settled && !failed(seen->cx) && (kind = format_at(i)); i++) {
        bool takes =
            kind->last_probe && evidence_has_text(seen) && kind->last_probe(seen, claimed, is_sure);
        if (kind->last_probe && forgive(seen->cx) && takes) {
            return kind;
        }
    }
    return failed(seen->cx) ? NULL : claimed;
}

const format *detect_format(evidence *seen) {
    if (evidence_is_blank(seen)) {
        return NULL;
    }
    const format *weak = NULL;
    const format *kind = NULL;
    for (size_t i = 0; !failed(seen->cx) && (kind = format_at(i)); i++) {
        claim made = weigh(ask(kind, seen), kind, seen);
        if (made == CLAIM_SURE) {
            return ask_last(seen, kind, true);
        }
        weak = made && !weak ? kind : weak;
    }
    return ask_last(seen, weak, false);
}

const format *detect_in_syntax(evidence *seen, syntax wanted) {
    const format *kind = NULL;
    for (size_t i = 0; (kind = format_at(i)); i++) {
        if (kind->syntax == wanted && !failed(seen->cx) && ask(kind, seen) == CLAIM_SURE) {
            return kind;
        }
    }
    return NULL;
}

const format *detect_message(context *cx, span bytes) {
    evidence seen;
    evidence_start(&seen, cx, bytes, NULL);
    return detect_in_syntax(&seen, SYNTAX_WIRE);
}

const format *detect_in_base64(context *cx, span text) {
    enum { SAMPLE = 4096, SHAPE_TAG = 0x12 };
    uint8_t bytes[SAMPLE];
    size_t size = 0;
    span sample = trim_spaces(text);
    sample.size = (size_t)least(sample.size, SAMPLE);
    const uint8_t *bad = base64_decode(cx->job->cpu, sample, true, bytes, &size);
    if (bad && bad != span_end(sample) && bad - sample.data < 8) {
        return NULL;
    }
    evidence seen;
    evidence_start(&seen, cx, (span){size, bytes}, NULL);
    /* Any word decodes to something, so a weak claim needs a TensorProto's shape at the start. */
    if (!bad && size > 4 && bytes[0] == SHAPE_TAG) {
        return detect_format(&seen);
    }
    const format *found = detect_in_syntax(&seen, SYNTAX_BYTES);
    return found ? found : detect_in_syntax(&seen, SYNTAX_WIRE);
}

bool detect_bare_value(const evidence *seen, const format **wrapped) {
    json j = evidence_json(seen, NULL);
    json_token token;
    bool is_value = seen->looks_like_text && json_read_token(&j, &token) &&
                    token.kind != TOKEN_OBJECT &&
                    (token.kind == TOKEN_LIST || json_peek(&j) == JSON_END);
    is_value = forgive(seen->cx) && is_value;
    *wrapped = is_value && token.is_bytes ? detect_message(seen->cx, token.text) : NULL;
    return is_value;
}
