#include "tensor/dtype_names.h"

#include "number/parse.h"

static const char *const languages[] = {"proto", "cpp", "python", "c", "go", "java"};

const char *tenconv_language_at(size_t index) {
    return index < COUNT_OF(languages) ? languages[index] : NULL;
}

static bool has_refs(language spoken) {
    return spoken != LANGUAGE_C && spoken != LANGUAGE_GO && spoken != LANGUAGE_JAVA;
}

bool language_has(language spoken, int64_t value) {
    const dtype *type = dtype_of(value);
    return type && (has_refs(spoken) || !dtype_is_ref(value)) &&
           (spoken != LANGUAGE_GO || type->in.go) && (spoken != LANGUAGE_JAVA || type->in.java);
}

static bool is_named(span name, const char *known) {
    return known && span_is(name, known);
}

/* Cuts `prefix` off if it is there. */
static bool cut_prefix(span *name, const char *prefix, bool any_case) {
    size_t size = strlen(prefix);
    span head = {size, name->data};
    if (name->size < size || !(any_case ? same_in_any_case(head, prefix) : span_is(head, prefix))) {
        return false;
    }
    *name = (span){name->size - size, name->data + size};
    return true;
}

static bool is_java_name(const dtype *type, span name) {
    span simple = name;
    bool is_own_class = type->number == NUMBER_UINT8 && type->kind == KIND_UINT;
    cut_prefix(&simple, is_own_class ? "org.tensorflow.types." : "java.lang.", false);
    return is_named(name, type->in.java) || is_named(simple, type->in.java_class);
}

bool dtype_is_ambiguous(span name) {
    return span_is(name, "i8") || span_is(name, "u8") || span_is(name, "f4");
}

static bool is_any_name(const dtype *type, span name, bool is_ref) {
    const char *names[] = {type->name, type->enum_name,  type->in.cpp,
                           type->in.c, type->aliases[0], type->aliases[1]};
    size_t count = is_ref ? 3 : COUNT_OF(names);
    for (size_t i = 0; i < count; i++) {
        if (names[i] && same_in_any_case(name, names[i])) {
            return !dtype_is_ambiguous(name);
        }
    }
    return false;
}

static bool is_called(const dtype *type, span name, language spoken, bool is_ref) {
    bool is_complex64 = type->kind == KIND_COMPLEX && type->number == NUMBER_FLOAT32;
    switch (spoken) {
    case LANGUAGE_PROTO:
        return span_is(name, type->enum_name);
    case LANGUAGE_CPP:
    case LANGUAGE_PYTHON: /* each takes the other's names for the three types where they differ */
        return span_is(name, type->in.cpp) || span_is(name, type->name);
    case LANGUAGE_C:
        return span_is(name, type->in.c) || (is_complex64 && span_is(name, "TF_COMPLEX"));
    case LANGUAGE_GO:
        return is_named(name, type->in.go) || is_named(name, type->in.go_type) ||
               (is_complex64 && span_is(name, "Complex"));
    case LANGUAGE_JAVA:
        return is_java_name(type, name);
    default:
        return is_any_name(type, name, is_ref);
    }
}

static bool cut_ref(span *name, language spoken) {
    if (name->size < 4 || !has_refs(spoken)) {
        return false;
    }
    span tail = {4, span_end(*name) - 4};
    bool is_ref = spoken == LANGUAGE_ANY
                      ? same_in_any_case(tail, "_ref")
                      : span_is(tail, spoken == LANGUAGE_PROTO ? "_REF" : "_ref");
    name->size -= is_ref ? 4 : 0;
    return is_ref;
}

static bool is_number(span name, int64_t *value) {
    bool is_json = false;
    return number_classify(name, &is_json) == NUMERAL_INTEGER &&
           number_parse(NUMBER_INT64, name, value) == NUMBER_OK;
}

/* A name without its spaces, and without what qualifies it. */
typedef struct bare_name {
    span name;
    span owner; /* "numpy" of jax.numpy.int8; empty if there is none */
} bare_name;

static bare_name without_prefix(span name) {
    bare_name bare = {trim_spaces(name), {0, name.data}};
    const uint8_t *end = span_end(bare.name);
    if (bare.name.size == 0 || !is_letter(bare.name.data[0])) {
        return bare;
    }
    for (const uint8_t *at = bare.name.data + 1; at < end; at++) {
        if (*at == '.' || (*at == ':' && at[-1] == ':')) {
            const uint8_t *owner_end = *at == ':' && at > bare.name.data ? at - 1 : at;
            bare = (bare_name){span_between(at + 1, end), span_between(bare.name.data, owner_end)};
        }
    }
    return bare;
}

/* It has 64 bits, where TensorFlow's and PyTorch's have 32. */
static bool is_numpy_float(bare_name bare) {
    return same_in_any_case(bare.name, "float") &&
           (same_in_any_case(bare.owner, "np") || same_in_any_case(bare.owner, "numpy"));
}

static const dtype *find_called(span name, language spoken, bool is_ref) {
    const dtype *type = NULL;
    for (size_t i = 0; (type = dtype_at(i)) && !is_called(type, name, spoken, is_ref); i++) {
    }
    return type;
}

int32_t dtype_find(span name, language spoken) {
    int64_t value = 0;
    if (is_number(spoken == LANGUAGE_ANY ? trim_spaces(name) : name, &value)) {
        return language_has(spoken, value) ? (int32_t)value : 0;
    }
    bare_name bare = spoken == LANGUAGE_ANY ? without_prefix(name) : (bare_name){.name = name};
    bool is_ref = cut_ref(&bare.name, spoken);
    const dtype *type = is_numpy_float(bare) ? NULL : find_called(bare.name, spoken, is_ref);
    return type ? type->value + (is_ref ? DTYPE_REF_OFFSET : 0) : 0;
}

/* NULL if none is close. The names in C++ count too: it is clear what "doubel" means. */
static const dtype *nearest_dtype(span name) {
    nearest search = {.word = name};
    const dtype *type = NULL;
    for (size_t i = 0; (type = dtype_at(i)); i++) {
        nearest_offer(&search, type->name);
    }
    for (size_t i = 0; (type = dtype_at(i)); i++) {
        if (strcmp(type->in.cpp, type->name) != 0) {
            nearest_offer(&search, type->in.cpp);
        }
    }
    const char *meant = nearest_if_close(&search);
    return meant ? find_called(span_of(meant), LANGUAGE_CPP, false) : NULL;
}

static const dtype *guess_dtype(bare_name bare, bool may_be_known) {
    if (is_numpy_float(bare) || span_is(bare.name, "float_")) {
        return dtype_of(DTYPE_FLOAT64);
    }
    if (bare.owner.size && same_in_any_case(bare.name, "int")) {
        return NULL; /* each library has its own width */
    }
    /* A name that is right in another language, or but for an enum's prefix, needs no guess. */
    const dtype *type = may_be_known ? find_called(bare.name, LANGUAGE_ANY, false) : NULL;
    if (!type && (cut_prefix(&bare.name, "DT_", true) || cut_prefix(&bare.name, "TF_", true))) {
        type = find_called(bare.name, LANGUAGE_ANY, false);
    }
    return type ? type : nearest_dtype(bare.name);
}

phrase dtype_suggestion(span name, language spoken) {
    bare_name bare = without_prefix(name);
    bool is_ref = cut_ref(&bare.name, LANGUAGE_ANY);
    const dtype *type = guess_dtype(bare, is_ref || spoken != LANGUAGE_ANY);
    phrase suggestion = {{0}};
    if (type) {
        phrase_add(&suggestion, "%s%s", type->name, is_ref ? "_ref" : "");
    }
    return suggestion;
}

phrase dtype_explain_number(int64_t value, language spoken) {
    phrase why = {{0}};
    const dtype *type = dtype_of(value);
    if (value == 0) {
        phrase_add(&why, "0 is DT_INVALID: the dtype field was never set");
    } else if (type && spoken != LANGUAGE_ANY) {
        phrase_add(&why, "%" PRId64 " is %s%s, which %s does not have", value, type->enum_name,
                   dtype_is_ref(value) ? "_REF" : "", languages[spoken]);
    } else {
        phrase_add(&why, "%" PRId64 " is not a DataType value in TensorFlow " TENSORFLOW_RELEASE,
                   value);
    }
    return why;
}

phrase dtype_explain_name(span name, language spoken) {
    int64_t value = 0;
    if (is_number(trim_spaces(name), &value) || dtype_is_unset(name)) {
        return dtype_explain_number(value, spoken);
    }
    phrase why = {{0}};
    span bare = without_prefix(name).name;
    if (span_is(bare, "f4")) {
        phrase_add(
            &why, "%s is float32 to NumPy but float4_e2m1fn to safetensors: write the one you mean",
            quote(name).text);
        return why;
    }
    if (dtype_is_ambiguous(bare)) {
        const char *sign = bare.data[0] == 'u' ? "u" : "";
        phrase_add(&why, "%s is %sint64 to NumPy but %sint8 to safetensors: write the one you mean",
                   quote(name).text, sign, sign);
        return why;
    }
    phrase_add(&why, "no dtype is called %s", quote(name).text);
    if (spoken != LANGUAGE_ANY) {
        phrase_add(&why, " in %s", languages[spoken]);
    }
    phrase meant = dtype_suggestion(name, spoken);
    const dtype *type = dtype_of(dtype_find(span_of(meant.text), LANGUAGE_PYTHON));
    if (type) {
        phrase_add(&why, ": the nearest is %s (%s)", meant.text, type->enum_name);
    }
    return why;
}
