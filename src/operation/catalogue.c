#include "operation/catalogue.h"

#include "format/dtypes.h"

bool catalogue_find_language(context *cx, span name, language *spoken) {
    choices valid = {.search.word = name};
    for (*spoken = 0; *spoken < LANGUAGE_ANY; ++*spoken) {
        if (same_in_any_case(name, tenconv_language_at(*spoken))) {
            return true;
        }
        choices_offer(&valid, tenconv_language_at(*spoken));
    }
    return reject(cx, TENCONV_BAD_OPTION, NULL, "language cannot be %s: %s", quote(name).text,
                  choices_advice(&valid, "languages").text);
}

static void put_with_suffix(json_out *out, const char *key, const char *name, const char *suffix) {
    phrase joined = {{0}};
    phrase_add(&joined, "%s%s", name, suffix);
    json_put_text(out, key, joined.text);
}

void catalogue_write_names(json_out *out, int32_t value) {
    json_put_int(out, "value", value);
    put_with_suffix(out, "enum", dtype_of(value)->enum_name, dtype_is_ref(value) ? "_REF" : "");
    put_with_suffix(out, "name", dtype_of(value)->name, dtype_is_ref(value) ? "_ref" : "");
}

static void put_size(json_out *out, const char *key, size_t size) {
    if (size) {
        json_put_int(out, key, (int64_t)size);
    } else {
        json_put_text(out, key, NULL);
    }
}

static void put_limit(json_out *out, const dtype *type, bool is_min) {
    const number_traits *traits = number_traits_of(type->number);
    const char *key = is_min ? "min" : "max";
    if (type->kind >= KIND_COMPLEX) {
        json_put_text(out, key, NULL);
        return;
    }
    phrase limit = traits->is_float ? number_phrase(type->number, &traits->max)
                   : is_min         ? number_phrase(NUMBER_INT64, &traits->min)
                                    : number_phrase(NUMBER_UINT64, &traits->max);
    if (!traits->is_float && type->bits == 64) {
        json_put_text(out, key, limit.text);
        return;
    }
    json_out_key(out, key);
    plan_text(out->plan, traits->is_float && is_min ? "-" : "");
    plan_text(out->plan, limit.text);
}

/* Opens a language's object with its name in it; or writes null, if it lacks the dtype. */
static bool open_language(json_out *out, language spoken, int32_t value, const char *name) {
    if (!language_has(spoken, value)) {
        json_put_text(out, tenconv_language_at(spoken), NULL);
        return false;
    }
    json_out_key(out, tenconv_language_at(spoken));
    json_out_open(out, '{');
    put_with_suffix(out, "name", name, dtype_is_ref(value) ? "_ref" : "");
    return true;
}

static void write_languages(json_out *out, const dtype *type, int32_t value) {
    int64_t size = (int64_t)dtype_size(type);
    json_out_key(out, "languages");
    json_out_open(out, '{');
    open_language(out, LANGUAGE_CPP, value, type->in.cpp);
    json_put_int(out, "size", dtype_is_ref(value) ? 0 : size);
    json_out_close(out, '}');
    open_language(out, LANGUAGE_PYTHON, value, type->name);
    json_put_int(out, "size", size);
    json_put_text(out, "numpy", type->in.numpy);
    json_put_bool(out, "numpy_compatible", !dtype_holds_messages(type));
    if (dtype_holds_messages(type)) {
        json_put_int(out, "legacy_size", 1);
    }
    json_out_close(out, '}');
    if (open_language(out, LANGUAGE_C, value, type->in.c)) {
        json_out_close(out, '}');
    }
    if (open_language(out, LANGUAGE_GO, value, type->in.go)) {
        json_put_text(out, "type", type->in.go_type);
        json_out_close(out, '}');
    }
    if (open_language(out, LANGUAGE_JAVA, value, type->in.java)) {
        json_put_text(out, "class", type->in.java_class);
        json_put_int(out, "size", size ? size : -1);
        json_out_close(out, '}');
    }
    json_out_close(out, '}');
}

/* Formats of one family share their labels, and the first of them speaks for all. */
static bool is_first_of_family(size_t index) {
    size_t first = 0;
    while (format_at(first)->dtypes != format_at(index)->dtypes) {
        first++;
    }
    return first == index;
}

static void write_labels(json_out *out, const dtype *type) {
    json_out_key(out, "formats");
    json_out_open(out, '{');
    for (size_t i = 0; format_at(i); i++) {
        if (format_at(i)->dtypes && is_first_of_family(i)) {
            json_put_text(out, format_at(i)->dtypes->family, format_label(format_at(i), type));
        }
    }
    json_out_close(out, '}');
}

static void write_dtype(json_out *out, int32_t value) {
    const dtype *type = dtype_of(value);
    json_out_open(out, '{');
    catalogue_write_names(out, value);
    json_put_text(out, "kind", dtype_kind_name(type->kind));
    put_size(out, "bits", dtype_value_bits(type));
    put_size(out, "size", dtype_size(type));
    json_put_text(out, "field", type->field);
    json_put_bool(out, "is_ref", dtype_is_ref(value));
    json_put_int(out, "base", type->value);
    json_put_int(out, "ref", type->value + DTYPE_REF_OFFSET);
    json_put_bool(out, "always_on_host",
                  type->kind == KIND_STRING ||
                      (type->kind == KIND_RESOURCE && !dtype_is_ref(value)));
    put_limit(out, type, true);
    put_limit(out, type, false);
    write_languages(out, type, value);
    write_labels(out, type);
    json_out_close(out, '}');
}

static bool choose_language(context *cx, const char *name, language *spoken) {
    *spoken = LANGUAGE_ANY;
    return !name || catalogue_find_language(cx, span_of(name), spoken);
}

void catalogue_list_dtypes(plan *answer, const char *in_language, bool with_refs) {
    language spoken = LANGUAGE_ANY;
    json_out out = {.plan = answer};
    if (!choose_language(answer->cx, in_language, &spoken)) {
        return;
    }
    json_out_open(&out, '{');
    json_put_text(&out, "tensorflow", TENSORFLOW_RELEASE);
    json_out_key(&out, "dtypes");
    json_out_open(&out, '[');
    for (int32_t value = 1; value < (with_refs ? 2 : 1) * DTYPE_REF_OFFSET; value++) {
        if (language_has(spoken, value)) {
            json_out_item(&out);
            write_dtype(&out, value);
        }
    }
    json_out_close(&out, ']');
    json_out_close(&out, '}');
}

void catalogue_find_dtype(plan *answer, const char *name, const char *in_language) {
    language spoken = LANGUAGE_ANY;
    if (!choose_language(answer->cx, in_language, &spoken)) {
        return;
    }
    int32_t value = dtype_find(span_of(name), spoken);
    if (value) {
        write_dtype(&(json_out){.plan = answer}, value);
    } else {
        report(answer->cx, TENCONV_INVALID_DTYPE, NULL, "%s",
               dtype_explain_name(span_of(name), spoken).text);
    }
}

static void write_format(json_out *out, const tenconv_format_info *info) {
    json_out_open(out, '{');
    json_put_text(out, "name", info->name);
    json_put_text(out, "media_type", info->media_type);
    json_out_key(out, "extensions");
    json_out_open(out, '[');
    for (const char *const *extension = info->extensions; *extension; extension++) {
        json_out_item(out);
        json_out_string(out, span_of(*extension));
    }
    json_out_close(out, ']');
    json_put_bool(out, "read", info->can_read);
    json_put_bool(out, "write", info->can_write);
    json_put_bool(out, "many", info->many);
    json_put_bool(out, "binary", info->binary);
    json_put_text(out, "summary", info->summary);
    json_out_close(out, '}');
}

void catalogue_list_formats(plan *answer) {
    json_out out = {.plan = answer};
    json_out_open(&out, '{');
    json_out_key(&out, "formats");
    json_out_open(&out, '[');
    for (size_t i = 0; tenconv_format_at(i); i++) {
        json_out_item(&out);
        write_format(&out, tenconv_format_at(i));
    }
    json_out_close(&out, ']');
    json_out_close(&out, '}');
}
