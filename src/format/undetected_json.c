#include "format/undetected_json.h"

#include "json/skim.h"

bool refuse_json(context *cx, span content) {
    json j = json_start(cx, content);
    json start = j;
    span key = span_of("");
    if (!json_skip(&j) || !json_finish(&j) || !json_first_key(&start, &key)) {
        return false;
    }
    static const char *const keys[] = {"values", "tensors", "instances", "predictions",
                                       "inputs", "outputs", "dtype"};
    choices valid = {.search.word = key};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        choices_offer(&valid, keys[i]);
    }
    json_peek(&start);
    return reject(cx, TENCONV_MALFORMED, start.at,
                  "this JSON object, whose first key is %s, is no tensor: %s", quote(key).text,
                  choices_advice(&valid, "keys that make one").text);
}
