/* Writes JSON into a plan, and minds its commas and indentation. */
#ifndef JSON_OUT_H
#define JSON_OUT_H

#include "output/plan.h"

/* Start with {plan, is_pretty}. */
typedef struct json_out {
    plan *plan;
    bool is_pretty;
    unsigned depth;
    bool has_items; /* the open list or object does */
} json_out;

/* `bracket` is the one to write. */
void json_out_open(json_out *out, char bracket);
void json_out_close(json_out *out, char bracket);

/* Goes on after an item that another plan has, inside so many open brackets. */
static inline void json_out_resume(json_out *out, unsigned depth) {
    out->depth = depth;
    out->has_items = true;
}

/* One of these comes before each value inside a list or an object. */
void json_out_item(json_out *out);
void json_out_key(json_out *out, const char *key);
void json_out_name(json_out *out, span key);

/* Valid UTF-8. */
void json_out_string(json_out *out, span text);

/* Members with their keys. A NULL text is null. */
void json_put_text(json_out *out, const char *key, const char *text);
void json_put_string(json_out *out, const char *key, span text);
void json_put_int(json_out *out, const char *key, int64_t value);
void json_put_bool(json_out *out, const char *key, bool value);
void json_put_shape(json_out *out, const char *key, shape form);

/* The bytes of `run` in quoted base64. */
void json_out_base64(json_out *out, const number_run *run);

/* A flat list of numbers, on one line. */
void json_out_numbers(json_out *out, const number_run *run, bool in_quotes);

/* Ends a whole document. */
void json_out_finish(json_out *out);

#endif
