#include "operation/diff_sides.h"

#include "base/scratch.h"
#include "operation/diff_names.h"
#include "option/remedies.h"
#include "read/list.h"
#include "read/match.h"
#include "read/path.h"
#include "read/pattern.h"
#include "read/select.h"
#include "read/selector.h"

bool diff_index_names(const diff_side *side, name_index *names) {
    const document *doc = &side->read.doc;
    return name_index_build(side->read.cx, names, doc->tensors.data, document_count(doc),
                            sizeof(tensor));
}

static bool merge_options(context *cx, diff_side *side, const options *shared, const options *own) {
    side->own_count = own ? options_count(own) : 0;
    for (size_t i = 0; i < side->own_count; i++) {
        const tenconv_option_info *option = tenconv_option_at(options_at(own, i)->id);
        if (!option_fits_a_side(option)) {
            report(cx, TENCONV_BAD_OPTION, NULL, "%s is for the whole diff: write %s, not %s_%s",
                   option->name, option->name, side->role, option->name);
            remedy_without_side(cx, options_at(own, i));
            return false;
        }
        options_add(cx, &side->given, options_at(own, i));
    }
    for (size_t i = 0; i < options_count(shared) && !failed(cx); i++) {
        if (!own || !option_is_beaten(options_at(shared, i), own)) {
            options_add(cx, &side->given, options_at(shared, i));
        }
    }
    return !failed(cx);
}

static bool is_shared(const workspace *work, size_t side, option_id id) {
    const options *own = work->options.sides[side];
    return work->options.plain[id] && !(own && own->plain[id]);
}

/* A shared `record` applies where there are records. */
static bool list_side(workspace *work, diff_side *sides, size_t index) {
    diff_side *side = &sides[index];
    SIDE_SCOPE(side);
    if (is_shared(work, index, OPTION_RECORD) && opened_format(&sides[!index].read)->has_records) {
        opened_pick_only_records(&side->read);
    }
    return opened_list_all(&side->read) &&
           (opened_check_names(&side->read) || opened_explain(&side->read));
}

static bool means_some(const diff_side *side, const name_index *names, const option_value *value) {
    const document *doc = &side->read.doc;
    return value->has_name ? selector_fits(side->read.cx, doc, names, value->name)
                           : find_named(doc, names, value->text) != SIZE_MAX;
}

/* `names` are those of both sides. A set that lacks the shared `tensor` is an error, but a single
 * tensor needs no choosing, and beside a set no stacking. */
static bool choose_options(workspace *work, diff_side *sides, const name_index *names,
                           size_t index) {
    context *cx = &work->cx;
    diff_side *side = &sides[index];
    for (size_t i = 0; i < options_count(&side->given) && !failed(cx); i++) {
        const option_value *value = options_at(&side->given, i);
        bool names_tensor = value->id == OPTION_TENSOR ? !side->read.doc.is_set : value->has_name;
        bool is_for_other = i >= side->own_count && names_tensor &&
                            !means_some(side, &names[index], value) &&
                            means_some(&sides[!index], &names[!index], value);
        is_for_other |=
            value->id == OPTION_STACK && !side->read.doc.is_set && sides[!index].read.doc.is_set;
        bool comes_later = value->id == OPTION_MATCH || diff_waits_for_names(work, value);
        if (i < side->own_count || !(is_for_other || comes_later)) {
            options_add(cx, &side->selecting, value);
        }
    }
    return !failed(cx);
}

static bool match_side(diff_side *side) {
    SIDE_SCOPE(side);
    return opened_match(&side->read, &side->given);
}

/* It is enough that the shared patterns fit on one side. Then a set that has none is left empty,
 * and a single tensor stays. */
static bool match_shared(workspace *work, diff_side *sides) {
    context *cx = &work->cx;
    diff_side *missed = NULL;
    bool has_some = false;
    for (size_t i = 0; i < 2 && !failed(cx); i++) {
        if (!is_shared(work, i, OPTION_MATCH)) {
            continue;
        }
        if (match_side(&sides[i])) {
            has_some = true;
        } else if (cx->job->error.code == TENCONV_NO_SUCH_TENSOR && forgive(cx)) {
            missed = missed && missed->read.doc.is_set ? missed : &sides[i];
        }
    }
    if (missed && has_some && missed->read.doc.is_set) {
        missed->read.doc.tensors.size = 0;
    }
    return !failed(cx) && (!missed || has_some || match_side(missed));
}

static bool select_sides(workspace *work, diff_side *sides) {
    context *cx = &work->cx;
    name_index names[2];
    bool going = diff_index_names(&sides[0], &names[0]) && diff_index_names(&sides[1], &names[1]) &&
                 patterns_check_cost(cx, &work->options, &sides[0].read.doc) &&
                 patterns_check_cost(cx, &work->options, &sides[1].read.doc) &&
                 choose_options(work, sides, names, 0) && choose_options(work, sides, names, 1);
    for (size_t i = 0; going && i < 2; i++) {
        SIDE_SCOPE(&sides[i]);
        going =
            opened_select(&sides[i].read, &sides[i].selecting) || opened_explain(&sides[i].read);
    }
    return going && match_shared(work, sides) &&
           diff_settle_names(work, (opened *[]){&sides[0].read, &sides[1].read});
}

static bool open_side(workspace *work, diff_side *sides, size_t index) {
    diff_side *side = &sides[index];
    SIDE_SCOPE(side);
    bool is_merged = merge_options(&work->cx, side, &work->options, work->options.sides[index]);
    side->read = opened_start(&work->cx, &side->given);
    /* A shared `path` applies where there is JSON, and one side must have some. */
    side->read.may_lack_path =
        is_shared(work, index, OPTION_PATH) &&
        (index == 0 ? is_shared(work, 1, OPTION_PATH)
                    : is_shared(work, 0, OPTION_PATH) && opened_took_path(&sides[0].read));
    return is_merged && workspace_open(work, side->role, &side->read);
}

diff_side *diff_open_sides(workspace *work) {
    diff_side *sides = allocate(&work->cx, 2, sizeof *sides);
    context *scratch = scratch_new(&work->cx);
    for (size_t i = 0; sides && i < 2; i++) {
        sides[i] = (diff_side){.role = i ? "b" : "a", .read.cx = &work->cx, .scratch = scratch};
    }
    bool is_open = sides && open_side(work, sides, 0) && open_side(work, sides, 1) &&
                   list_side(work, sides, 0) && list_side(work, sides, 1) &&
                   select_sides(work, sides);
    return is_open ? sides : NULL;
}
