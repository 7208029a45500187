#include "format/safetensors/entry.h"

#include "format/listed.h"

enum { DTYPE, SHAPE, OFFSETS, KEY_COUNT };

static const char *const keys[KEY_COUNT] = {"dtype", "shape", "data_offsets"};

/* Other keys are skipped, as safetensors does. One of ours in another spelling counts only where
 * the right one is missing. */
static bool find_members(json *j, json_extent members[KEY_COUNT]) {
    bool is_exact[KEY_COUNT] = {false};
    json_level level;
    json_token key;
    if (json_peek(j) != '{') {
        return json_read_members(j, keys, KEY_COUNT, members); /* for its refusal */
    }
    for (bool going = json_open(j, &level); going && json_next_key(j, &level, &key);) {
        size_t i = 0;
        while (i < KEY_COUNT && !same_key(key.text, keys[i])) {
            i++;
        }
        if (i == KEY_COUNT || (members[i].at && !span_is(key.text, keys[i]))) {
            going = json_skip(j);
        } else {
            going = is_exact[i] ? json_refuse_duplicate(j->cx, &key) : json_skim(j, &members[i]);
            is_exact[i] = span_is(key.text, keys[i]);
        }
    }
    return !failed(j->cx);
}

bool safetensors_read_entry(json *j, safetensors_entry *e) {
    json_extent members[KEY_COUNT] = {{0}};
    if (!find_members(j, members)) {
        return false;
    }
    json values[KEY_COUNT];
    for (size_t i = 0; i < KEY_COUNT; i++) {
        values[i] = json_at(j, members[i].at);
        if (!json_given(&members[i])) {
            return reject(j->cx, TENCONV_MALFORMED, e->at, "the header's entry lacks \"%s\"",
                          keys[i]);
        }
    }
    shape offsets = {0};
    if (!json_read_string(&values[DTYPE], &e->dtype) ||
        !list_read_shape(&values[SHAPE], &e->shape)) {
        return false;
    }
    if (!list_read_shape(&values[OFFSETS], &offsets) || offsets.rank != 2 || offsets.dims[0] < 0 ||
        offsets.dims[1] < offsets.dims[0]) {
        return forgive(j->cx) && reject(j->cx, TENCONV_MALFORMED, members[OFFSETS].at,
                                        "data_offsets is [begin, end], with 0 <= begin <= end");
    }
    e->begin = (uint64_t)offsets.dims[0];
    e->end = (uint64_t)offsets.dims[1];
    return true;
}

void safetensors_write_entry(json_out *out, const char *label, shape form,
                             const int64_t offsets[2]) {
    json_out_open(out, '{');
    json_put_text(out, keys[DTYPE], label);
    json_put_shape(out, keys[SHAPE], form);
    json_put_shape(out, keys[OFFSETS], (shape){offsets, 2});
    json_out_close(out, '}');
}
