#include "read/selector.h"

#include "base/remedy.h"
#include "base/words.h"
#include "read/pattern.h"

static const char *const KIND_NAMES[SELECTOR_KINDS] = {"@floats", "@integers"};

static selector_kind kind_named(span name) {
    selector_kind kind = 0;
    while (kind < SELECTOR_KINDS && !span_is(name, KIND_NAMES[kind])) {
        kind++;
    }
    return kind;
}

bool selector_is_kind(span name) {
    return kind_named(name) < SELECTOR_KINDS;
}

static selector_kind kind_of(const dtype *type) {
    return !type                      ? SELECTOR_KINDS
           : type->kind == KIND_FLOAT ? SELECTS_FLOATS
           : dtype_is_integer(type)   ? SELECTS_INTEGERS
                                      : SELECTOR_KINDS;
}

size_t find_named(const document *doc, const name_index *names, span name) {
    size_t found = name_index_find(names, name);
    return found != SIZE_MAX && document_tensor(doc, found)->is_named ? found : SIZE_MAX;
}

bool selector_fits(context *cx, const document *doc, const name_index *names, span name) {
    return find_named(doc, names, name) != SIZE_MAX || selector_is_kind(name) ||
           (looks_like_pattern(name) && pattern_fits_some(&(matcher){.cx = cx}, name, doc));
}

const char *refuse_tensor_name(context *cx, const document *doc, span name) {
    const char *fails = looks_like_pattern(name) ? "is called or fits" : "is called";
    if (document_count(doc) == 0 || !document_tensor(doc, 0)->is_named) {
        report(cx, TENCONV_NO_SUCH_TENSOR, NULL, "no tensor %s %s: the input holds %s", fails,
               quote(name).text, document_count(doc) ? "one, which has no name" : "none");
        return NULL;
    }
    nearest search = {.word = name};
    for (size_t i = 0; i < document_count(doc) && i < 10000; i++) {
        nearest_offer(&search, (const char *)text_copy(cx, document_tensor(doc, i)->name).data);
    }
    const char *meant = nearest_if_close(&search);
    report(cx, TENCONV_NO_SUCH_TENSOR, NULL, "no tensor %s %s: %s%s%s names are %s", fails,
           quote(name).text, meant ? "did you mean " : "", meant ? quote(span_of(meant)).text : "",
           meant ? "? The" : "the", document_names(doc).text);
    return meant;
}

static bool check_unfitting(const opened *o, const option_value *value) {
    if (o->doc.place) { /* it fits in another portion */
        return true;
    }
    const char *meant = refuse_tensor_name(o->cx, &o->doc, value->name);
    if (span_starts(value->name, "@")) {
        fault_add(o->cx, ". The kinds are @floats and @integers");
    }
    if (meant) {
        remedy_rename(o->cx, value->given, span_of(meant), option_bare_text(o->cx, value));
    }
    remedy_remove(o->cx, value->given);
    return false;
}

static bool refuse_twice(context *cx, const option_value *value, const option_value *earlier) {
    report(cx, TENCONV_BAD_OPTION, NULL, "%s is given twice for %s: keep one",
           tenconv_option_at(value->id)->name,
           value->has_name ? quote(value->name).text : "all tensors");
    if (strcmp(value->given, earlier->given) != 0) {
        remedy_remove(cx, earlier->given);
        remedy_remove(cx, value->given);
    }
    return false;
}

static own_value *find_own(own_value *own, option_id id, bool is_by_name) {
    while (own && (own->value->id != id || own->is_by_name != is_by_name)) {
        own = own->next;
    }
    return own;
}

/* Of the patterns that fit a tensor, only the last matters. */
static bool give(opened *o, size_t index, const option_value *value, bool is_by_name) {
    own_value *own = find_own(o->chosen[index].own, value->id, is_by_name);
    if (own && is_by_name) {
        return refuse_twice(o->cx, value, own->value);
    }
    if (!own && (own = allocate(o->cx, 1, sizeof *own))) {
        *own = (own_value){.is_by_name = is_by_name, .next = o->chosen[index].own};
        o->chosen[index].own = own;
    }
    if (own) {
        own->value = value;
    }
    return own != NULL;
}

static bool give_to_kind(opened *o, const option_value *value, selector_kind kind) {
    if (value->id == OPTION_DTYPE || value->id == OPTION_SHAPE) {
        const char *instead = value->id == OPTION_DTYPE ? "cast" : "reshape";
        const char *text = strchr(value->given, '=') + 1;
        report(o->cx, TENCONV_BAD_OPTION, NULL,
               "%s is needed to read a tensor, so before its kind is known: name the tensors, give "
               "a pattern, or change them afterwards with " ADVISED("%s=%s"),
               tenconv_option_at(value->id)->name, instead, printable(span_of(text)).text);
        remedy_replace(o->cx, value->given, instead, text);
        return false;
    }
    if (!o->of_kinds) {
        o->of_kinds = allocate_zeroed(o->cx, OPTIONS, sizeof *o->of_kinds);
    }
    if (o->of_kinds) {
        o->of_kinds[value->id][kind] = value;
    }
    return o->of_kinds != NULL;
}

static bool give_to_pattern(opened *o, const option_value *value) {
    matcher m = {.cx = o->cx};
    bool fits_some = false;
    for (size_t i = 0; i < document_count(&o->doc) && !failed(o->cx); i++) {
        if (pattern_fits_tensor(&m, value->name, document_tensor(&o->doc, i))) {
            fits_some = give(o, i, value, false);
        }
    }
    return !failed(o->cx) && (fits_some || check_unfitting(o, value));
}

bool opened_give(opened *o, const name_index *names, const option_value *value) {
    if (option_is_for_files(value->id) || option_is_about_names(value->id)) {
        return true;
    }
    if (!value->has_name) {
        const option_value *first = o->options->plain[value->id];
        return first == value || refuse_twice(o->cx, value, first);
    }
    size_t index = find_named(&o->doc, names, value->name);
    selector_kind kind = kind_named(value->name);
    return index != SIZE_MAX                 ? give(o, index, value, true)
           : kind < SELECTOR_KINDS           ? give_to_kind(o, value, kind)
           : looks_like_pattern(value->name) ? give_to_pattern(o, value)
                                             : check_unfitting(o, value);
}

bool opened_hand_out(opened *o, const name_index *names) {
    o->of_kinds = NULL;
    o->chosen = allocate_zeroed(o->cx, document_count(&o->doc), sizeof *o->chosen);
    bool going = o->chosen && patterns_check_cost(o->cx, o->options, &o->doc);
    for (size_t i = 0; going && i < options_count(o->options); i++) {
        going = opened_give(o, names, options_at(o->options, i));
    }
    return going;
}

/* Lengths that were cut, cast to floats or held to a tolerance by chance would no longer be the
 * column's. Another integer dtype does them no harm. */
static bool may_reach_lengths(const option_value *value) {
    return tenconv_option_at(value->id)->kind == TENCONV_DTYPE &&
           dtype_is_plain_integer(dtype_of(value->dtype));
}

/* Each tensor asks for dozens of options, and most are not given at all. */
static bool is_absent(const opened *o, size_t index, option_id id) {
    return !o->options->plain[id] && !o->chosen[index].own && !o->of_kinds;
}

const option_value *opened_option(const opened *o, size_t index, option_id id, const dtype *type) {
    if (is_absent(o, index, id)) {
        return NULL;
    }
    const own_value *named = find_own(o->chosen[index].own, id, true);
    if (named) {
        return named->value;
    }
    const own_value *fitting = find_own(o->chosen[index].own, id, false);
    selector_kind kind = kind_of(type);
    const option_value *selected =
        o->of_kinds && kind < SELECTOR_KINDS ? o->of_kinds[id][kind] : NULL;
    if (fitting && (!selected || option_is_later(fitting->value, selected))) {
        selected = fitting->value;
    }
    if (opened_is_lengths(o, index)) {
        return selected && may_reach_lengths(selected) ? selected : NULL;
    }
    return selected ? selected : o->options->plain[id];
}

bool opened_may_have(const opened *o, size_t index, option_id id) {
    return !is_absent(o, index, id) && (opened_option(o, index, id, dtype_of(DTYPE_FLOAT32)) ||
                                        opened_option(o, index, id, dtype_of(DTYPE_INT32)));
}

bool opened_may_have_arithmetic(const opened *o, size_t index) {
    return opened_may_have(o, index, OPTION_SUBTRACT) ||
           opened_may_have(o, index, OPTION_MULTIPLY) || opened_may_have(o, index, OPTION_DIVIDE);
}

bool opened_is_named_by(const opened *o, size_t index, const option_value *value) {
    const own_value *named = find_own(o->chosen[index].own, value->id, true);
    return named && named->value == value;
}
