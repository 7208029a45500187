#include "format/format.h"

#define FORMAT(index, name) extern const format format_##name;
#include "format/list.inc"
#undef FORMAT

static const format *const in_turn[] = {
#define FORMAT(index, name) &format_##name,
#include "format/list.inc"
#undef FORMAT
};

/* An index that is taken twice, or is too high, does not compile. */
static const format *const by_index[COUNT_OF(in_turn)] = {
#define FORMAT(index, name) [index] = &format_##name,
#include "format/list.inc"
#undef FORMAT
};

const format *format_at(size_t index) {
    return index < COUNT_OF(by_index) ? by_index[index] : NULL;
}

const format *format_in_turn(size_t index) {
    return index < COUNT_OF(in_turn) ? in_turn[index] : NULL;
}

const tenconv_format_info *tenconv_format_at(size_t index) {
    return format_at(index) ? &format_at(index)->info : NULL;
}

const format *format_named(span name) {
    for (size_t i = 0; format_at(i); i++) {
        if (same_in_any_case(name, format_at(i)->info.name)) {
            return format_at(i);
        }
    }
    return NULL;
}
