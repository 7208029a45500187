#include "format/format.h"

#define FORMAT(name) extern const format format_##name;
#include "format/list.inc"
#undef FORMAT

static const format *const formats[] = {
#define FORMAT(name) &format_##name,
#include "format/list.inc"
#undef FORMAT
};

const format *format_at(size_t index) {
    return index < COUNT_OF(formats) ? formats[index] : NULL;
}

const format *format_of_any_json(void) {
    return &format_json;
}

const format *format_default_target(const format *from) {
    return from && from->becomes_pb ? &format_pb : &format_json;
}

const tenconv_format_info *tenconv_format_at(size_t index) {
    return format_at(index) ? &format_at(index)->info : NULL;
}

const format *format_named(span name) {
    /* Names are in lower case, and their first letter rules out most. */
    for (size_t i = 0; name.size && i < COUNT_OF(formats); i++) {
        const char *known = formats[i]->info.name;
        if (*known == (name.data[0] | 0x20) && same_in_any_case(name, known)) {
            return formats[i];
        }
    }
    return NULL;
}
