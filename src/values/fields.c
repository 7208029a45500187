#include "values/fields.h"

#include "number/cast.h"

bool fields_check_others(context *cx, const message *m, const tensor *t, const field *own,
                         const field *content, bool (*holds_values)(const field *)) {
    const field *used = content && field_count(m, content) ? content : own;
    const schema *type = m->descriptor;
    for (const field *f = type->fields; f < fields_end(type); f++) {
        if (f == used || !holds_values(f) || field_count(m, f) == 0) {
            continue;
        }
        if (field_count(m, used) == 0) {
            report(cx, TENCONV_WRONG_FIELD, *field_place(m, f),
                   "the values are in %s, but those of %s belong in %s: move them, or change the "
                   "dtype",
                   f->name, t->dtype->name, own->name);
            fault_in_key(cx, span_of(f->name));
            return false;
        }
        add_warning(cx, TENCONV_IGNORED_VALUES,
                    "the values in %s are ignored, since %s holds those of %s", f->name, used->name,
                    t->dtype->name);
    }
    return true;
}

number_type fields_listed_type(const dtype *type) {
    bool is_narrow_float = type->kind == KIND_FLOAT && type->bits < 32;
    return !is_narrow_float ? type->number : type->bits == 8 ? NUMBER_UINT8 : NUMBER_UINT16;
}

const void *fields_narrow(context *cx, const message *m, const field *f, number_type type,
                          const char *dtype_name) {
    number_run listed = field_is_number(f) ? field_numbers(m, f) : field_bytes(m, f, 0);
    if (listed.type == type || listed.count == 0) {
        return listed.data;
    }
    void *narrow = allocate(cx, listed.count, number_traits_of(type)->size);
    number_status status = NUMBER_OK;
    size_t done =
        narrow ? number_cast(listed.type, listed.data, (size_t)listed.count, type, narrow, &status)
               : 0;
    if (status > NUMBER_LOST) {
        report(
            cx, TENCONV_OUT_OF_RANGE, field_item_place(cx, m, f, done),
            "%s[%zu] is %s, but for %s this list holds %s: correct the value, or use a wider dtype",
            f->name, done, number_phrase(listed.type, listed.data + done * run_width(&listed)).text,
            dtype_name, range_phrase(type).text);
        fault_in_index(cx, done);
        fault_in_key(cx, span_of(f->name));
    }
    return narrow;
}
