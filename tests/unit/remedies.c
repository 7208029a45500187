/* Follows each remedy that any unit test provokes, and aborts unless its problem goes. Every option
 * in a sentence must be in a remedy, and be written as a flag for the command line.
 *
 * The linker sends the tests' calls of the operations here (see tools/make/test.mk). */
#include "api/job.h"
#include "base/ascii.h"
#include "support.h"

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names
tenconv_code __real_tenconv_run(tenconv_job *job, const char *operation);
tenconv_code __wrap_tenconv_run(tenconv_job *job, const char *operation);
tenconv_code __wrap_tenconv_convert(tenconv_job *job, const void *input, size_t size);
tenconv_code __wrap_tenconv_inspect(tenconv_job *job, const void *input, size_t size);
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static void complain(const tenconv_problem *problem, const char *what, const char *about) {
    fprintf(stderr, "REMEDY: %s: %s\n  in %s: %s\n", what, about,
            tenconv_code_at(problem->code)->name, problem->detail);
    abort();
}

static bool is_among(const char *const *list, const char *text) {
    while (*list && strcmp(*list, text) != 0) {
        list++;
    }
    return *list != NULL;
}

static void set_option(tenconv_job *job, const char *option) {
    char *name = strndup(option, strcspn(option, "="));
    tenconv_set(job, name, option + strlen(name) + 1);
    free(name);
}

/* Returns how many were dropped. */
static size_t set_given(tenconv_job *job, const options *given, const char *const *drop) {
    size_t dropped = 0;
    for (size_t i = 0; given && i < options_count(given); i++) {
        if (is_among(drop, options_at(given, i)->given)) {
            dropped++;
        } else {
            set_option(job, options_at(given, i)->given);
        }
    }
    return given ? dropped + set_given(job, given->sides[0], drop) +
                       set_given(job, given->sides[1], drop)
                 : 0;
}

static tenconv_job *run_again(const tenconv_job *first, const char *operation,
                              tenconv_remedy remedy, bool as_flags) {
    tenconv_job *job = tenconv_job_new(NULL);
    job->work.cx.job->max_tensor = first->work.cx.job->max_tensor;
    job->work.cx.job->max_inflated = first->work.cx.job->max_inflated;
    job->work.cx.job->spells_flags = as_flags;
    job->work.preferred = first->work.preferred;
    size_t dropped = set_given(job, &first->work.options, remedy.drop);
    for (size_t i = 0; remedy.drop[i]; i++) {
        REQUIRE(i < dropped);
    }
    for (const char *const *option = remedy.add; *option; option++) {
        set_option(job, *option);
    }
    for (size_t i = 0; i < VECTOR_COUNT(first->work.inputs, tenconv_input); i++) {
        tenconv_add_input(job, VECTOR_ITEMS(first->work.inputs, tenconv_input) + i);
    }
    __real_tenconv_run(job, operation);
    return job;
}

/* The error, then the warnings. */
static const tenconv_problem *problem_at(const tenconv_job *job, size_t index) {
    return index ? tenconv_warning_at(job, index - 1) : tenconv_error(job);
}

/* A warning joins its losses with "; ", and another loss of the same code may come in their place.
 * Once a file is left out, the next may have the same fault.
 */
static bool says_again(const tenconv_problem *now, const tenconv_problem *before, bool is_warning,
                       bool is_exclusion) {
    return is_warning ? memmem(now->detail, strlen(now->detail), before->detail,
                               strcspn(before->detail, ";")) != NULL
                      : strcmp(now->detail, before->detail) == 0 &&
                            (!is_exclusion || strcmp(now->file, before->file) == 0);
}

static void follow(const tenconv_job *first, const char *operation, size_t index) {
    const tenconv_problem *problem = problem_at(first, index);
    for (size_t i = 0; i < problem->remedy_count; i++) {
        tenconv_remedy remedy = problem->remedies[i];
        const char *shown = remedy.add[0] ? remedy.add[0] : remedy.drop[0];
        tenconv_job *job = run_again(first, operation, remedy, false);
        const tenconv_problem *now = NULL;
        for (size_t k = 0; (now = problem_at(job, k)); k++) {
            if (now->code == problem->code && (k > 0) == (index > 0) &&
                says_again(now, problem, index > 0, strstr(shown, "exclude=") != NULL)) {
                complain(problem, "the problem stays after", shown);
            }
        }
        if (tenconv_error(job)->code == TENCONV_BAD_OPTION && problem->code != TENCONV_BAD_OPTION) {
            complain(problem, tenconv_error(job)->detail, shown);
        }
        tenconv_job_free(job);
    }
}

/* The next NAME=VALUE of a sentence that is an option, and not users' text in quotes; or NULL. */
static char *next_option(const char **at) {
    for (const char *start = *at; **at;) {
        if (strncmp(*at, "--rename ", 9) == 0) { /* whose value has an = of its own */
            *at += 9 + strcspn(*at + 9, "=");
            start = *at;
        }
        char byte = *(*at)++;
        if (byte == '"' && strchr(*at, '"')) {
            *at = strchr(*at, '"') + 1;
        }
        if (byte == '=') {
            char *name = strndup(start, *at - 1 - start);
            bool is_option = option_named(name + (name[0] && name[1] == '_' ? 2 : 0)) < OPTIONS;
            free(name);
            size_t size = strcspn(start, " ;)");
            while (strchr(".,:", start[size - 1])) {
                size--;
            }
            if (is_option) {
                return strndup(start, size);
            }
        }
        start = is_letter(byte) || is_digit(byte) || byte == '_' ? start : *at;
    }
    return NULL;
}

static bool starts_given(const options *given, const char *option) {
    for (size_t i = 0; given && i < options_count(given); i++) {
        if (strcasestr(options_at(given, i)->given, option)) {
            return true;
        }
    }
    return given &&
           (starts_given(given->sides[0], option) || starts_given(given->sides[1], option));
}

static bool is_accounted_for(const tenconv_job *job, const tenconv_problem *problem,
                             const char *option) {
    const char *value = strchr(option, '=') + 1;
    bool is_placeholder = strcmp(value, "N") == 0 || strstr(value, "NAME") ||
                          strstr(value, "DTYPE") || strstr(value, "FORMAT") ||
                          strstr(value, "DIMS") || strstr(value, "...");
    bool is_escaped =
        strstr(value, "\\x") || strstr(value, "\\u"); /* a remedy has the name itself */
    bool is_found = is_placeholder || is_escaped || starts_given(&job->work.options, option);
    for (size_t i = 0; i < problem->remedy_count; i++) {
        for (const char *const *added = problem->remedies[i].add; *added; added++) {
            is_found |= strstr(*added, option) != NULL;
        }
    }
    return is_found;
}

static void check_sentences(const tenconv_job *job, const char *operation) {
    static const char *const none[] = {NULL};
    const tenconv_problem *problem = NULL;
    bool has_options = false;
    for (size_t i = 0; (problem = problem_at(job, i)); i++) {
        const char *at = problem->is_in_model ? "" : problem->detail;
        for (char *option = NULL; (option = next_option(&at)); free(option)) {
            has_options = true;
            /* No remedy is whole for a warning of several losses, unless each has one. */
            bool is_joined =
                (i || tenconv_code_at(problem->code)->is_warning) && strstr(problem->detail, "; ");
            if (!is_joined && !is_accounted_for(job, problem, option)) {
                complain(problem, "no remedy has", option);
            }
        }
    }
    tenconv_job *flagged =
        has_options ? run_again(job, operation, (tenconv_remedy){none, none}, true) : NULL;
    for (size_t i = 0; flagged && (problem = problem_at(flagged, i)); i++) {
        const char *at = problem->detail;
        for (char *option = NULL; (option = next_option(&at)); free(option)) {
            complain(problem, "not marked, so not written as a flag", option);
        }
    }
    tenconv_job_free(flagged);
}

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
tenconv_code __wrap_tenconv_run(tenconv_job *job, const char *operation) {
    bool is_new = job && !job->has_run && job->problem.code == TENCONV_OK;
    tenconv_code code = __real_tenconv_run(job, operation);
    /* A test that counts allocations or lends threads runs the same job very many times. */
    if (!is_new || !operation || job->work.state.supply.allocator.context ||
        job->work.cx.job->executor.start || job->work.cx.job->error.is_final) {
        return code;
    }
    for (size_t i = 0; problem_at(job, i) && (i == 0 || code == TENCONV_OK); i++) {
        follow(job, operation, i);
    }
    check_sentences(job, operation);
    return code;
}

tenconv_code __wrap_tenconv_convert(tenconv_job *job, const void *input, size_t size) {
    tenconv_add_input(job, &(tenconv_input){.data = input, .size = size});
    return __wrap_tenconv_run(job, "convert");
}

tenconv_code __wrap_tenconv_inspect(tenconv_job *job, const void *input, size_t size) {
    tenconv_add_input(job, &(tenconv_input){.data = input, .size = size});
    return __wrap_tenconv_run(job, "inspect");
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
