#include "base/remedy.h"

#include "base/scope.h"

/* A problem that needs more changes than this gets no remedy, since one must be whole. */
enum { MOST_STEPS = 512 };

static void keep_step(context *cx, problem_advice *own, remedy_step step) {
    remedy_step *kept =
        ++own->step_count > MOST_STEPS ? NULL : allocate_zeroed(cx->job->lasting, 1, sizeof *kept);
    own->is_lost |= !kept;
    if (kept) {
        *kept = step;
        kept->next = NULL;
        *(own->last ? &own->last->next : &own->first) = kept;
        own->last = kept;
    }
}

static void add_step(context *cx, remedy_step step) {
    problem_advice *own = cx->job->advised;
    if (!own || own->is_lost) {
        return;
    }
    own->offered += !own->joins_last;
    own->joins_last = false;
    step.remedy = own->offered - 1;
    step.side = cx->job->focus.side && *cx->job->focus.side ? cx->job->focus.side : NULL;
    step.name = text_copy(cx->job->lasting, step.name);
    step.value =
        (const char *)text_copy(cx->job->lasting, span_of(step.value ? step.value : "")).data;
    keep_step(cx, own, step);
}

void remedy_set(context *cx, const char *option, const char *value) {
    add_step(cx, (remedy_step){.verb = REMEDY_SET, .option = option, .value = value});
}

void remedy_set_own(context *cx, const char *option, const char *value) {
    if (cx->job->focus.subject) {
        remedy_set_for(cx, option, *cx->job->focus.subject, value);
    } else {
        add_step(cx, (remedy_step){.verb = REMEDY_SET_ONLY, .option = option, .value = value});
    }
}

void remedy_set_for(context *cx, const char *option, span name, const char *value) {
    add_step(
        cx,
        (remedy_step){
            .verb = REMEDY_SET, .option = option, .has_name = true, .name = name, .value = value});
}

void remedy_add(context *cx, const char *option, const char *value) {
    add_step(cx, (remedy_step){.verb = REMEDY_ADD, .option = option, .value = value});
}

void remedy_drop(context *cx, const char *option) {
    add_step(cx, (remedy_step){.verb = REMEDY_DROP, .option = option});
}

void remedy_drop_given(context *cx, const char *given) {
    add_step(cx, (remedy_step){.verb = REMEDY_DROP_GIVEN, .value = given});
}

/* Drops it, and then makes the change `instead`, unless that has no option. */
static void change_given(context *cx, const char *given, remedy_step instead) {
    const char *side = cx->job->focus.side;
    cx->job->focus.side = !option_has_side(given) ? NULL : *given == 'a' ? "a" : "b";
    remedy_drop_given(cx, given);
    if (instead.option) {
        remedy_also(cx);
        add_step(cx, instead);
    }
    cx->job->focus.side = side;
}

void remedy_remove(context *cx, const char *given) {
    change_given(cx, given, (remedy_step){0});
}

void remedy_replace(context *cx, const char *given, const char *option, const char *value) {
    change_given(cx, given, (remedy_step){.verb = REMEDY_ADD, .option = option, .value = value});
}

void remedy_rename(context *cx, const char *given, span name, const char *value) {
    const char *start = given + (option_has_side(given) ? 2 : 0);
    span option = text_copy(cx->job->lasting, (span){strcspn(start, "="), (const uint8_t *)start});
    change_given(cx, given,
                 (remedy_step){.verb = REMEDY_SET,
                               .option = (const char *)option.data,
                               .has_name = true,
                               .name = name,
                               .value = value});
}

void remedy_also(context *cx) {
    if (cx->job->advised) {
        cx->job->advised->joins_last = cx->job->advised->offered > 0;
    }
}

void remedy_prefer(context *cx) {
    problem_advice *own = cx->job->advised;
    for (remedy_step *step = own ? own->first : NULL; step; step = step->next) {
        step->remedy = step->remedy == own->offered - 1 ? 0 : step->remedy + 1;
    }
}

void remedies_copy(context *cx, const problem_advice *from) {
    problem_advice *own = cx->job->advised;
    if (!own) {
        return;
    }
    *own = (problem_advice){.tensor = from->tensor, .offered = advice_count(from)};
    for (const remedy_step *step = from->first; step; step = step->next) {
        if (step->remedy < own->offered) {
            keep_step(cx, own, *step);
        }
    }
}

void remedies_confine(context *cx, span file) {
    for (remedy_step *step = cx->job->error.advice.first; step; step = step->next) {
        step->file = step->file.size ? step->file : file;
    }
}
