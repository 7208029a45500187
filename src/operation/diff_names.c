#include "operation/diff_names.h"

#include "base/remedy.h"
#include "read/rename.h"
#include "read/selector.h"
#include "read/stacked.h"

static const char *const ROLES_OF_SIDES[] = {"a", "b"};

static bool gives_names(const options *chosen) {
    return chosen && (chosen->plain[OPTION_RENAME] || chosen->plain[OPTION_STACK] ||
                      gives_names(chosen->sides[0]) || gives_names(chosen->sides[1]));
}

bool diff_waits_for_names(const workspace *work, const option_value *value) {
    return value->has_name && option_group_of(tenconv_option_at(value->id)) == FOR_COMPARING &&
           gives_names(&work->options);
}

/* Notes in `shared_fits`, by their position, the shared rules that fit this side. */
static bool name_side(opened *o, const char *role, bool *shared_fits) {
    FOCUS_SCOPE(o->cx);
    o->cx->job->focus.side = role;
    bool *fits =
        opened_stack(o) ? allocate_zeroed(o->cx, options_count(o->options), sizeof *fits) : NULL;
    bool going = fits && opened_rename(o, fits);
    for (size_t i = 0; going && i < options_count(o->options); i++) {
        const option_value *value = options_at(o->options, i);
        if (value->id == OPTION_RENAME && option_has_side(value->given)) {
            going = fits[i] || refuse_rename(o, value);
        } else if (value->id == OPTION_RENAME) {
            shared_fits[value->position] |= fits[i];
        }
    }
    return going;
}

/* Where it means no tensor at all, the first side reports that. */
static bool give_tolerance(opened *const sides[2], const name_index *names,
                           const option_value *value) {
    context *cx = sides[0]->cx;
    bool fits_a = selector_fits(cx, &sides[0]->doc, &names[0], value->name);
    bool fits_b = selector_fits(cx, &sides[1]->doc, &names[1], value->name);
    return ((fits_b && !fits_a) || opened_give(sides[0], &names[0], value)) &&
           (!fits_b || opened_give(sides[1], &names[1], value));
}

bool diff_settle_names(workspace *work, opened *const sides[2]) {
    context *cx = &work->cx;
    const options *shared = &work->options;
    if (!gives_names(shared)) {
        return true;
    }
    bool *fits = allocate_zeroed(cx, options_count(shared), sizeof *fits);
    name_index names[2];
    for (size_t i = 0; i < 2; i++) {
        const document *doc = &sides[i]->doc;
        if (!fits || !name_side(sides[i], ROLES_OF_SIDES[i], fits) ||
            !name_index_build(cx, &names[i], doc->tensors.data, document_count(doc),
                              sizeof(tensor))) {
            return false;
        }
    }
    bool going = true;
    for (size_t i = 0; going && i < options_count(shared); i++) {
        const option_value *value = options_at(shared, i);
        going = value->id == OPTION_RENAME
                    ? fits[i] || refuse_rename(sides[0], value)
                    : !diff_waits_for_names(work, value) || give_tolerance(sides, names, value);
    }
    return going;
}
