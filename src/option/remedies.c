#include "option/remedies.h"

#include "base/remedy.h"

/* One remedy, while its steps are followed. */
typedef struct changes {
    context *cx;
    const options *given;
    vector drop, add; /* of strings */
    bool is_impossible;
} changes;

static bool has_text(const vector *list, const char *text) {
    for (size_t i = 0; i < VECTOR_COUNT(*list, char *); i++) {
        if (strcmp(VECTOR_ITEMS(*list, char *)[i], text) == 0) {
            return true;
        }
    }
    return false;
}

static void put_once(context *cx, vector *list, const char *text) {
    if (!has_text(list, text)) {
        vector_add(cx, list, &text, sizeof text);
    }
}

static void put_text(context *cx, vector *text, const char *piece) {
    vector_add(cx, text, piece, strlen(piece));
}

/* A pattern that only this name fits. */
static void put_pattern(context *cx, vector *text, span name) {
    for (size_t i = 0; i < name.size; i++) {
        bool is_special = strchr("*?[\\", name.data[i]) != NULL;
        put_text(cx, text, is_special ? "\\" : "");
        vector_add(cx, text, name.data + i, 1);
    }
}

static void put_named_value(context *cx, vector *text, tenconv_option_kind kind, span name,
                            const char *value) {
    if (kind == TENCONV_PATTERN) {
        put_pattern(cx, text, name);
    } else if (kind == TENCONV_DTYPE && name.size && span_end(name)[-1] == ':') {
        /* "x::half" would be read as a C++ name. */
        put_pattern(cx, text, (span){name.size - 1, name.data});
        put_text(cx, text, "[:]");
    } else {
        vector_add(cx, text, name.data, name.size);
    }
    if (kind != TENCONV_PATTERN && kind != TENCONV_TEXT) {
        put_text(cx, text, kind == TENCONV_SLICE ? "[" : ":");
        put_text(cx, text, value);
        put_text(cx, text, kind == TENCONV_SLICE ? "]" : "");
    }
}

static const char *spell(context *cx, const char *side, option_id id, const remedy_step *step) {
    const tenconv_option_info *option = tenconv_option_at(id);
    vector text = {0};
    put_text(cx, &text, side ? side : "");
    put_text(cx, &text, side ? "_" : "");
    put_text(cx, &text, option->name);
    put_text(cx, &text, "=");
    if (step->has_name) {
        put_named_value(cx, &text, option->kind, step->name, step->value);
    } else {
        put_text(cx, &text, step->value);
    }
    return vector_add(cx, &text, "", 1) ? (const char *)text.data : "";
}

static bool is_in_the_way(const option_value *value, option_id id, const remedy_step *step) {
    tenconv_option_kind kind = tenconv_option_at(value->id)->kind;
    switch (step->verb) {
    case REMEDY_DROP_GIVEN:
        return strcmp(value->given, step->value) == 0;
    case REMEDY_ADD:
        return false;
    case REMEDY_SET:
        return value->id == id && !option_is_about_names(id) &&
               (kind == TENCONV_TEXT ||
                (value->has_name == step->has_name && span_equal(value->name, step->name)));
    default:
        return value->id == id;
    }
}

static void drop_among(changes *c, const options *given, option_id id, const remedy_step *step) {
    for (size_t i = 0; given && i < options_count(given); i++) {
        if (is_in_the_way(options_at(given, i), id, step)) {
            put_once(c->cx, &c->drop, options_at(given, i)->given);
        }
    }
}

/* A shared option that one side must do without stays for the other, unless that has its own. */
static void leave_to_other_side(changes *c, option_id id, const remedy_step *step) {
    const char *side = *step->side == 'a' ? "b" : "a";
    const options *own = c->given->sides[*side - 'a'];
    for (size_t i = 0; i < options_count(c->given); i++) {
        const option_value *value = options_at(c->given, i);
        if (!is_in_the_way(value, id, step)) {
            continue;
        }
        put_once(c->cx, &c->drop, value->given);
        if (option_fits_a_side(tenconv_option_at(value->id)) &&
            !(own && option_is_beaten(value, own))) {
            remedy_step same = {.value = strchr(value->given, '=') + 1};
            put_once(c->cx, &c->add, spell(c->cx, side, value->id, &same));
        }
    }
}

static void follow(changes *c, remedy_step step) {
    option_id id = step.option ? option_named(step.option) : OPTIONS;
    bool adds = step.verb != REMEDY_DROP && step.verb != REMEDY_DROP_GIVEN;
    if (step.file.size && option_is_for_files(id) && adds && !step.has_name) {
        step.has_name = true;
        step.name = step.file;
    }
    if (id < OPTIONS && !option_fits_a_side(tenconv_option_at(id))) {
        step.side = NULL;
    }
    /* No option can hold a NUL. */
    c->is_impossible |= step.name.size && memchr(step.name.data, 0, step.name.size);
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a diff's options have sides */
    drop_among(c, step.side ? c->given->sides[*step.side - 'a'] : c->given, id, &step);
    if (adds && !c->is_impossible) {
        put_once(c->cx, &c->add, spell(c->cx, step.side, id, &step));
    } else if (step.side) {
        leave_to_other_side(c, id, &step);
    }
}

static bool is_given(const options *given, const char *text) {
    for (size_t i = 0; given && i < options_count(given); i++) {
        if (strcmp(options_at(given, i)->given, text) == 0) {
            return true;
        }
    }
    return given && (is_given(given->sides[0], text) || is_given(given->sides[1], text));
}

/* An option that is given already is neither dropped nor added. Both lists end with NULL. */
static bool conclude(changes *c, tenconv_remedy *remedy) {
    vector drop = {0};
    vector add = {0};
    for (size_t i = 0; i < VECTOR_COUNT(c->drop, char *); i++) {
        const char *text = VECTOR_ITEMS(c->drop, char *)[i];
        if (!has_text(&c->add, text)) {
            vector_add(c->cx, &drop, &text, sizeof text);
        }
    }
    for (size_t i = 0; i < VECTOR_COUNT(c->add, char *); i++) {
        const char *text = VECTOR_ITEMS(c->add, char *)[i];
        if (!is_given(c->given, text)) {
            vector_add(c->cx, &add, &text, sizeof text);
        }
    }
    const char *end = NULL;
    bool is_whole = !c->is_impossible && (drop.size || add.size) &&
                    vector_add(c->cx, &drop, &end, sizeof end) &&
                    vector_add(c->cx, &add, &end, sizeof end);
    *remedy = (tenconv_remedy){VECTOR_ITEMS(drop, const char *), VECTOR_ITEMS(add, const char *)};
    return is_whole;
}

const tenconv_remedy *remedies_spell(context *cx, const problem_advice *own, const options *given,
                                     size_t *count) {
    cx = cx->job->lasting; /* the caller will see them */
    vector all = {0};
    for (int number = 0; number < advice_count(own); number++) {
        changes c = {cx, given, .is_impossible = false};
        for (const remedy_step *step = own->first; step; step = step->next) {
            if (step->remedy == number) {
                follow(&c, *step);
            }
        }
        tenconv_remedy remedy;
        if (conclude(&c, &remedy)) {
            vector_add(cx, &all, &remedy, sizeof remedy);
        }
    }
    *count = cx->job->error.is_final ? 0 : VECTOR_COUNT(all, tenconv_remedy);
    return VECTOR_ITEMS(all, tenconv_remedy);
}

void remedy_without_side(context *cx, const option_value *value) {
    const char *side = cx->job->focus.side;
    remedy_remove(cx, value->given);
    remedy_also(cx);
    cx->job->focus.side = NULL;
    remedy_add(cx, tenconv_option_at(value->id)->name, strchr(value->given, '=') + 1);
    cx->job->focus.side = side;
}

void problem_take_advice(context *cx, tenconv_problem *problem, const problem_advice *own,
                         const options *given) {
    problem->tensor = (const char *)own->tensor.data;
    problem->tensor_size = own->tensor.size;
    problem->remedies = remedies_spell(cx, own, given, &problem->remedy_count);
}

void warnings_take_advice(context *cx, const options *given) {
    for (size_t i = 0; i < cx->job->warning_count; i++) {
        problem_advice *own = warning_advice(cx, i);
        if (!own->is_taken) {
            problem_take_advice(cx, &cx->job->warnings[i], own, given);
            own->is_taken = true;
        }
    }
}
