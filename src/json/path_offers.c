/* One pass finds the lists: each value hands its few largest up to the value around it. A list is
 * known by its place alone, and only those that win are given a path, in a second pass. */
#include "json/path_offers.h"

#include "base/attempt.h"
#include "base/remedy.h"
#include "base/utf8.h"
#include "json/skim.h"

enum { MOST_PATHS = 4, MOST_STEPS = 32 };

typedef struct candidate {
    const uint8_t *at; /* of its first number */
    uint64_t numbers;
    uint64_t route; /* a hash of the steps that lead to it; 0 for none */
    uint32_t stars; /* a bit for each depth at which it takes all elements of a list */
    uint32_t steps; /* the depth at which its path ends */
} candidate;

/* The largest first. */
typedef struct candidates {
    size_t count;
    candidate items[MOST_PATHS];
} candidates;

/* Of two as large, a real list comes before numbers that only a * gathers. */
static uint64_t weight_of(const candidate *c) {
    return 2 * c->numbers + (c->steps < MOST_STEPS && c->stars >> c->steps);
}

static void keep(candidates *best, candidate c) {
    size_t i = best->count;
    best->count += i < MOST_PATHS;
    for (; i && weight_of(&best->items[i - 1]) < weight_of(&c); i--) {
        if (i < MOST_PATHS) {
            best->items[i] = best->items[i - 1];
        }
    }
    if (i < MOST_PATHS) {
        best->items[i] = c;
    }
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return (hash ^ hash >> 29) | 1;
}

static bool survey(json *j, uint32_t depth, candidates *found);

/* An option is UTF-8 with no NUL, and this one must fit a sentence. */
static bool may_be_step(span key) {
    return key.size < sizeof(phrase) / 4 && utf8_is_valid(key) &&
           (key.size == 0 || !memchr(key.data, 0, key.size));
}

static bool survey_object(json *j, uint32_t depth, candidates *found) {
    json_level level;
    json_token key;
    candidates inner;
    bool going = json_open(j, &level);
    while (going && json_next_key(j, &level, &key) && (going = survey(j, depth + 1, &inner))) {
        for (size_t i = 0; i < inner.count && may_be_step(key.text); i++) {
            candidate c = inner.items[i];
            c.route = mix(c.route, '.');
            for (size_t k = 0; k < key.text.size; k++) {
                c.route = mix(c.route, key.text.data[k]);
            }
            keep(found, c);
        }
    }
    return !failed(j->cx);
}

/* Keeps those that a further element has too, and adds its numbers to theirs. */
static void keep_shared(candidates *shared, const candidates *element) {
    size_t kept = 0;
    for (size_t i = 0; i < shared->count; i++) {
        for (size_t k = 0; k < element->count; k++) {
            if (element->items[k].route == shared->items[i].route) {
                shared->items[kept] = shared->items[i];
                shared->items[kept++].numbers += element->items[k].numbers;
                break;
            }
        }
    }
    shared->count = kept;
}

static bool has_route(const candidates *all, uint64_t route) {
    size_t i = 0;
    while (i < all->count && all->items[i].route != route) {
        i++;
    }
    return i < all->count;
}

/* What all elements have is reached by a *, and the rest by an element's number. */
static bool survey_list(json *j, uint32_t depth, candidates *found) {
    json_level level;
    candidates inner;
    candidates shared = {0};
    candidates single = {0};
    bool going = json_open(j, &level);
    while (going && json_next(j, &level)) {
        if (span_starts(span_between(j->at, j->end), "null") && shared.count == 1 &&
            shared.items->route == 0) { /* a hole among numbers */
            going = json_skip(j);
            continue;
        }
        going = survey(j, depth + 1, &inner);
        if (level.count == 1) {
            shared = inner;
        } else {
            keep_shared(&shared, &inner);
        }
        for (size_t i = 0; i < inner.count; i++) {
            keep(&single, inner.items[i]);
        }
    }
    for (size_t i = 0; i < shared.count; i++) {
        candidate c = shared.items[i];
        c.stars |= UINT32_C(1) << depth;
        c.steps = c.route ? c.steps : depth; /* a list of lists needs no * */
        c.route = c.route ? mix(c.route, '*') : 0;
        keep(found, c);
    }
    for (size_t i = 0; i < single.count; i++) {
        candidate c = single.items[i];
        c.route = mix(c.route, (uintptr_t)c.at); /* no other element of an outer list has it */
        if (c.stars && !has_route(&shared, single.items[i].route)) {
            keep(found, c);
        }
    }
    return !failed(j->cx);
}

static bool survey(json *j, uint32_t depth, candidates *found) {
    json_token token;
    found->count = 0;
    if (!json_read_token(j, &token)) {
        return false;
    }
    if (token.kind == TOKEN_NUMBER) {
        keep(found, (candidate){token.at, 1, .steps = depth});
    }
    return token.kind < TOKEN_LIST    ? true
           : depth == MOST_STEPS      ? json_skip(j)
           : token.kind == TOKEN_LIST ? survey_list(j, depth, found)
                                      : survey_object(j, depth, found);
}

typedef struct trail_step {
    span key; /* its data is NULL in a list */
    uint64_t index;
} trail_step;

/* Reads on until it is at `target`, and notes the steps there. */
static bool seek(json *j, const uint8_t *target, uint32_t depth, trail_step *trail) {
    json_token key;
    json_level level;
    if (!json_read_token(j, &key) || key.at == target || key.kind < TOKEN_LIST) {
        return key.at == target;
    }
    bool is_object = key.kind == TOKEN_OBJECT;
    bool going = depth < MOST_STEPS ? json_open(j, &level) : !json_skip(j) && !failed(j->cx);
    while (going && (is_object ? json_next_key(j, &level, &key) : json_next(j, &level))) {
        trail[depth] = (trail_step){is_object ? key.text : (span){0}, level.count - 1};
        trail[depth].key.data = is_object && !key.text.size ? key.at : trail[depth].key.data;
        if (seek(j, target, depth + 1, trail)) {
            return true;
        }
    }
    return false;
}

/* Empty if there is none, or it is too long. */
static phrase path_to(json j, const candidate *c) {
    trail_step trail[MOST_STEPS] = {0};
    phrase path = {{0}};
    bool is_found = c->stars && seek(&j, c->at, 0, trail);
    for (uint32_t i = 0; is_found && i < c->steps; i++) {
        span key = trail[i].key;
        phrase_add(&path, "%s", i ? "." : "");
        if (!key.data && c->stars >> i & 1) {
            phrase_add(&path, "*");
        } else if (!key.data) {
            phrase_add(&path, "%" PRIu64, trail[i].index);
        }
        for (size_t k = 0; key.data && k < key.size; k++) {
            bool is_special = key.data[k] == '.' || key.data[k] == '\\' || span_is(key, "*");
            phrase_add(&path, "%s%c", is_special ? "\\" : "", key.data[k]);
        }
    }
    return strlen(path.text) < sizeof path.text - 8 ? path : (phrase){{0}};
}

void json_offer_paths(context *cx, span text) {
    if (cx->job->error.is_final) {
        return;
    }
    phrase paths[MOST_PATHS];
    candidates best;
    size_t count = 0;
    attempt before;
    attempt_start(cx, &before);
    json start = json_start(cx, text);
    start.is_quiet = true;
    json j = start;
    bool is_json = survey(&j, 0, &best) && json_finish(&j);
    for (size_t i = 0; is_json && i < best.count; i++) {
        paths[count] = path_to(start, &best.items[i]);
        count += *paths[count].text != 0;
    }
    attempt_drop(&before);
    if (count == 0 || cx->job->error.is_final) {
        return;
    }
    phrase shown = printable(span_of(paths->text));
    if (strcmp(shown.text, paths->text) == 0) {
        fault_add(cx, ". To read its largest list of numbers, pass " ADVISED("path=%s"),
                  shown.text);
    } else {
        fault_add(cx, ". The option path reads a part of it");
    }
    for (size_t i = 0; i < count; i++) {
        remedy_set(cx, "path", paths[i].text);
    }
}
