#include "api/options.h"

#include "base/utf8.h"
#include "number/parse.h"
#include "tensor/dtype_names.h"

#define VALUES(...)                                                                                \
    NULL, (const char *const[]) {                                                                  \
        __VA_ARGS__, NULL                                                                          \
    }

// clang-format off
static const tenconv_option_info table[OPTIONS] = {
    [OPTION_FROM] = {"from", "FORMAT", NULL, "The input's format; by default it is detected.", true, false},
    [OPTION_TO] = {"to", "FORMAT", NULL, "The output's format; by default pb for json and protojson, else json.", false, false},
    [OPTION_DTYPE] = {"dtype", "DTYPE", NULL, "The dtype, where the input lacks one.", true, true},
    [OPTION_SHAPE] = {"shape", "DIMS", NULL, "The shape, where the input lacks one: 2,3. One -1 is worked out; empty is a scalar.", true, true},
    [OPTION_CAST] = {"cast", "DTYPE", NULL, "Convert the values, rounding once and refusing what does not fit.", true, true},
    [OPTION_TENSOR] = {"tensor", "NAME", NULL, "Take one tensor from a set.", true, false},
    [OPTION_CHECK] = {"check", VALUES("true", "false"), "false passes a broken TensorProto among its own syntaxes, to look at it.", false, false},
    [OPTION_STRICT] = {"strict", VALUES("false", "true"), "Make any warning an error.", true, false},
    [OPTION_STORAGE] = {"storage", VALUES("keep", "content", "fields"), "Where a written TensorProto holds its values.", false, false},
    [OPTION_LAYOUT] = {"layout", VALUES("nested", "flat"), "The lists of json.", false, false},
    [OPTION_INT64] = {"int64", VALUES("auto", "number", "string"), "64-bit integers in json; auto uses strings where JavaScript would round one.", true, false},
    [OPTION_PRETTY] = {"pretty", VALUES("false", "true"), "Indent JSON.", true, false},
    [OPTION_NAME] = {"name", "NAME", NULL, "Name a single tensor.", true, false},
    [OPTION_MODEL] = {"model", "NAME", NULL, "Set the metadata model.", false, false},
    [OPTION_MODEL_VERSION] = {"model_version", "VERSION", NULL, "Set the metadata version.", false, false},
    [OPTION_SIGNATURE] = {"signature", "NAME", NULL, "Set the metadata signature.", false, false},
    [OPTION_BINARY] = {"binary", VALUES("false", "true"), "Write the Open Inference Protocol's binary extension.", false, false},
};
// clang-format on

const tenconv_option_info *tenconv_option_at(size_t index) {
    return index < OPTIONS ? &table[index] : NULL;
}

const format *options_find_format(context *cx, option_id id, span name) {
    const format *found = format_named(name);
    if (found && (id == OPTION_FROM || found->write)) {
        return found;
    }
    choices valid = {.search.word = name};
    for (format_id i = 0; i < FORMATS; i++) {
        if (id == OPTION_FROM || format_of(i)->write) {
            choices_offer(&valid, format_of(i)->info.name);
        }
    }
    report(cx, TENCONV_BAD_OPTION, NULL, "%s is %s, which %s: %s", table[id].name, quote(name).text,
           found ? "can only be read" : "is not a format", choices_advice(&valid, "formats").text);
    return NULL;
}

static bool parse_choice(context *cx, options *chosen, option_id id, span value) {
    choices valid = {.search.word = value};
    for (uint8_t i = 0; table[id].values[i]; i++) {
        if (same_in_any_case(value, table[id].values[i])) {
            chosen->choice[id] = i;
            return true;
        }
        choices_offer(&valid, table[id].values[i]);
    }
    return reject(cx, TENCONV_BAD_OPTION, NULL, "%s cannot be %s: %s", table[id].name,
                  quote(value).text, choices_advice(&valid, "values").text);
}

/* Takes "2,3", and also "[2, 3]" and "(2,)" as they are printed. */
static bool parse_shape(context *cx, span value, shape *form) {
    span rest = trim_spaces(value);
    if (rest.size >= 2 && ((rest.data[0] == '[' && span_end(rest)[-1] == ']') ||
                           (rest.data[0] == '(' && span_end(rest)[-1] == ')'))) {
        rest = trim_spaces((span){rest.size - 2, rest.data + 1});
    }
    int64_t dims[MAX_RANK];
    size_t rank = 0;
    for (size_t open = 0; rest.size; rank++) {
        const uint8_t *comma = memchr(rest.data, ',', rest.size);
        span digits = trim_spaces(span_between(rest.data, comma ? comma : span_end(rest)));
        if (rank == MAX_RANK) {
            return shape_too_deep(cx, NULL);
        }
        if (number_parse(NUMBER_INT64, digits, &dims[rank]) != NUMBER_OK || dims[rank] < -1 ||
            (open += dims[rank] == -1) > 1) {
            return reject(
                cx, TENCONV_BAD_OPTION, NULL,
                "shape cannot be %s: write sizes with commas between them, such as 2,3; one "
                "may be -1",
                quote(value).text);
        }
        rest = comma ? span_between(comma + 1, span_end(rest)) : (span){0};
    }
    return shape_copy(cx, form, dims, rank);
}

static bool parse_per_tensor(context *cx, options *chosen, option_id id, span value) {
    const uint8_t *colon = memrchr(value.data, ':', value.size);
    tensor_option parsed = {.id = id, .has_name = colon != NULL};
    if (colon) {
        parsed.name = span_between(value.data, colon);
        value = span_between(colon + 1, span_end(value));
    }
    if (id == OPTION_SHAPE) {
        parse_shape(cx, value, &parsed.shape);
    } else if (!(parsed.dtype = dtype_find(value, LANGUAGE_ANY))) {
        report(cx, TENCONV_BAD_OPTION, NULL, "%s is wrong: %s", table[id].name,
               dtype_explain_name(value, LANGUAGE_ANY).text);
    }
    return !failed(cx) && vector_add(cx, &chosen->per_tensor, &parsed, sizeof parsed);
}

static bool refuse_name(context *cx, span name) {
    choices valid = {.search.word = name};
    for (size_t i = 0; i < OPTIONS; i++) {
        choices_offer(&valid, table[i].name);
    }
    return reject(cx, TENCONV_BAD_OPTION, NULL, "there is no option %s: %s", quote(name).text,
                  choices_advice(&valid, "options").text);
}

bool options_set(context *cx, options *chosen, const char *name, const char *value) {
    option_id id = 0;
    while (id < OPTIONS && strcmp(name, table[id].name) != 0) {
        id++;
    }
    if (id == OPTIONS) {
        return refuse_name(cx, span_of(name));
    }
    if (chosen->is_given[id] && !table[id].repeats) {
        return reject(cx, TENCONV_BAD_OPTION, NULL, "%s is given twice, as %s and as %s: keep one",
                      name, quote(chosen->text[id]).text, quote(span_of(value)).text);
    }
    span text = chosen->text[id] = string_view(string_make(cx, span_of(value)));
    chosen->is_given[id] = true;
    if (failed(cx) || !utf8_is_valid(text)) {
        return reject(cx, TENCONV_BAD_OPTION, NULL, "%s is %s, which is not UTF-8", name,
                      quote(text).text);
    }
    if (id == OPTION_FROM || id == OPTION_TO) {
        *(id == OPTION_FROM ? &chosen->from : &chosen->to) = options_find_format(cx, id, text);
        return !failed(cx);
    }
    return table[id].values ? parse_choice(cx, chosen, id, text)
                            : !table[id].repeats || parse_per_tensor(cx, chosen, id, text);
}
