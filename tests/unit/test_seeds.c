/* Replays the fuzzers' seeds: each sample, each in every format that holds it, and every cut of
 * those. */
#include "cases.h"

#include "base/phrase.h"

#include <glob.h>

/* Also leaves the seed in $TENCONV_SEEDS/FORMAT/ for `make fuzz`, which has made those folders. */
static void replay(const char *from, span seed) {
    static unsigned saved;
    if (getenv("TENCONV_SEEDS")) {
        phrase path = {{0}};
        phrase_add(&path, "%s/%s/seed-%u", getenv("TENCONV_SEEDS"), from, saved++);
        FILE *file = fopen(path.text, "wb");
        assert_non_null(file);
        fwrite(seed.data, 1, seed.size, file);
        fclose(file);
    }
    for (size_t size = seed.size; size; size -= 1 + size / 64) {
        check_any_input(from, (span){size, seed.data});
        check_any_input(NULL, (span){size, seed.data});
    }
}

static void seeds_and_their_cuts_keep_every_promise(void **state) {
    (void)state;
    glob_t samples;
    assert_int_equal(glob("tests/samples/*", 0, NULL, &samples), 0);
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        span input = read_whole_file(samples.gl_pathv[i]);
        outcome seen = run_query("op=inspect", input);
        assert_string_equal(tenconv_error(seen.job)->detail, "");
        replay(tenconv_answer_of(seen.job)->from->name, input);
        outcome_free(&seen);
        const tenconv_format_info *format = NULL;
        for (size_t f = 0; (format = tenconv_format_at(f)) && format->can_write; f++) {
            phrase query = {{0}};
            phrase_add(&query, "to=%s%s", format->name, i % 2 ? "&storage=fields&binary=true" : "");
            outcome written = run_query(query.text, input);
            if (written.code == TENCONV_OK) {
                replay(format->name, answer_of(&written));
            }
            outcome_free(&written);
        }
        free((void *)input.data);
    }
    globfree(&samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeds_and_their_cuts_keep_every_promise)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
