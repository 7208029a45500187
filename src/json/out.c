#include "json/out.h"

#include "number/scan.h"
#include "output/pump_strings.h"

static void start_line(json_out *out) {
    if (out->is_pretty) {
        plan_text(out->plan, "\n");
        plan_indent(out->plan, out->depth, 1);
    }
}

void json_out_open(json_out *out, char bracket) {
    plan_bytes(out->plan, &bracket, 1);
    out->depth++;
    out->has_items = false;
}

void json_out_close(json_out *out, char bracket) {
    out->depth--;
    if (out->has_items) {
        start_line(out);
    }
    plan_bytes(out->plan, &bracket, 1);
    out->has_items = true;
}

void json_out_item(json_out *out) {
    if (out->has_items) {
        plan_text(out->plan, ",");
    }
    out->has_items = true;
    start_line(out);
}

void json_out_name(json_out *out, span key) {
    json_out_item(out);
    json_out_string(out, key);
    plan_text(out->plan, out->is_pretty ? ": " : ":");
}

void json_out_key(json_out *out, const char *key) {
    json_out_name(out, span_of(key));
}

static void put_escape(plan *out, uint8_t byte) {
    uint8_t escape[JSON_ESCAPE_MAX_BYTES];
    plan_bytes(out, escape, (size_t)(put_json_escape(byte, escape) - escape));
}

/* Most strings are keys and names, for which a search costs more than the copy. False if it has
 * written nothing. */
static bool put_short_plain(plan *out, span text) {
    enum { SHORT_BYTES = 24 };
    uint8_t *room =
        text.size <= SHORT_BYTES ? vector_room(out->cx, &out->literal, text.size + 2) : NULL;
    if (!room) {
        return false;
    }
    *room++ = '"';
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = *room++ = text.data[i];
        if (byte < ' ' || byte == '"' || byte == '\\' || byte >= 0x7f) {
            return false;
        }
    }
    *room++ = '"';
    vector_keep(&out->literal, room);
    return true;
}

void json_out_string(json_out *out, span text) {
    if (put_short_plain(out->plan, text)) {
        return;
    }
    const uint8_t *end = span_end(text);
    plan_text(out->plan, "\"");
    for (const uint8_t *start = text.data, *at = start; start < end && may_go_on(out->plan->cx);) {
        at = scan_plain_text(out->plan->cx->job->cpu, at, end, '"');
        if (at < end && *at >= 0x80) {
            while (at < end && *at >= 0x80) {
                at++;
            }
            continue;
        }
        plan_bytes(out->plan, start, (size_t)(at - start));
        if (at < end) {
            put_escape(out->plan, *at++);
        }
        start = at;
    }
    plan_text(out->plan, "\"");
}

void json_put_string(json_out *out, const char *key, span text) {
    json_out_key(out, key);
    json_out_string(out, text);
}

void json_put_text(json_out *out, const char *key, const char *text) {
    if (text) {
        json_put_string(out, key, span_of(text));
    } else {
        json_out_key(out, key);
        plan_text(out->plan, "null");
    }
}

void json_put_int(json_out *out, const char *key, int64_t value) {
    json_out_key(out, key);
    plan_number(out->plan, NUMBER_INT64, &value, NON_FINITE_QUOTED);
}

void json_put_bool(json_out *out, const char *key, bool value) {
    json_out_key(out, key);
    plan_text(out->plan, value ? "true" : "false");
}

void json_put_shape(json_out *out, const char *key, shape form) {
    number_run dims = run_of(NUMBER_INT64, form.dims, form.rank);
    json_out_key(out, key);
    json_out_numbers(out, &dims, false);
}

void json_out_base64(json_out *out, const number_run *run) {
    plan_text(out->plan, "\"");
    plan_run(out->plan, STEP_BASE64, run);
    plan_text(out->plan, "\"");
}

void json_out_numbers(json_out *out, const number_run *run, bool in_quotes) {
    if (run->count > MAX_RANK || run->stored < run->count) {
        list_layout layout = {.is_pretty = out->is_pretty, .in_quotes = in_quotes};
        if (shape_copy(out->plan->cx, &layout.nesting, &(int64_t){(int64_t)run->count}, 1)) {
            plan_list(out->plan, &layout, run);
        }
        return;
    }
    /* As literal bytes, so that a header with shapes in it has a known size. */
    plan_text(out->plan, "[");
    for (size_t i = 0; i < run->count; i++) {
        plan_text(out->plan, i == 0 ? "" : out->is_pretty ? ", " : ",");
        plan_bytes(out->plan, "\"", in_quotes);
        plan_number(out->plan, run->type, run->data + i * run_width(run), NON_FINITE_QUOTED);
        plan_bytes(out->plan, "\"", in_quotes);
    }
    plan_text(out->plan, "]");
}

void json_out_finish(json_out *out) {
    plan_bytes(out->plan, "\n", out->is_pretty);
}
