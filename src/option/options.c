#include "option/options.h"

#include "tensor/unsafe.h"

bool options_add(context *cx, options *chosen, const option_value *value) {
    option_value *kept = allocate(cx, 1, sizeof *kept);
    if (!kept) {
        return false;
    }
    *kept = *value;
    if (!kept->has_name && !chosen->plain[kept->id]) {
        chosen->plain[kept->id] = kept;
    }
    return vector_add(cx, &chosen->given, &kept, sizeof(option_value *));
}

bool option_is_true(const options *chosen, option_id id) {
    return *tenconv_option_at(id)->values[option_choice(chosen, id)] == 't';
}

bool option_quotes_64_bits(context *cx, const options *chosen, const tensor *t) {
    unsigned style = option_choice(chosen, OPTION_INT64);
    return style == INT64_AUTO ? tensor_has_unsafe_integers(cx, t) : style == INT64_STRING;
}
