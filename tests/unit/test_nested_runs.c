/* Nested lists of many shapes and spacings, which the reader and the pump hand to the number layer
 * in long runs, against a plain recursive writer. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "tenconv.h"
#include "tests/sweep/random.h"

#include <cmocka.h>

enum { MOST_RANK = 6, MOST_VALUES = 3000, ROOM = 1 << 20 };

typedef struct sample {
    size_t rank;
    size_t dims[MOST_RANK];
    size_t count;
    int32_t values[MOST_VALUES];
} sample;

typedef struct writer {
    uint64_t *seed;
    const char *comma;
    uint64_t odd_space; /* one comma in so many has a tab after it; 0 for none */
    size_t lists;       /* begun so far */
    size_t long_list;   /* the one that repeats its last item */
    size_t size;
    char text[ROOM];
} writer;

static void make_sample(uint64_t *seed, sample *made) {
    static const size_t dims[] = {1, 1, 2, 2, 3, 5, 40};
    made->rank = 1 + random_below(seed, MOST_RANK);
    made->count = 1;
    for (size_t i = 0; i < made->rank; i++) {
        size_t dim = dims[random_below(seed, sizeof dims / sizeof *dims)];
        made->dims[i] = made->count * dim <= MOST_VALUES ? dim : 1;
        made->count *= made->dims[i];
    }
    for (size_t i = 0; i < made->count; i++) {
        made->values[i] = (int32_t)random_below(seed, 2000) - 1000;
    }
}

static void put(writer *out, const char *text) {
    out->size += (size_t)snprintf(out->text + out->size, ROOM - out->size, "%s", text);
}

static void put_item(writer *out, const sample *from, size_t level, size_t index) {
    if (level == from->rank) {
        out->size += (size_t)snprintf(out->text + out->size, 16, "%d", from->values[index]);
        return;
    }
    size_t dim = from->dims[level];
    size_t items = dim + (++out->lists == out->long_list);
    put(out, "[");
    for (size_t i = 0; i < items; i++) {
        put(out, i ? out->comma : "");
        put(out, i && out->odd_space && random_below(out->seed, out->odd_space) == 0 ? "\t" : "");
        put_item(out, from, level + 1, index * dim + (i < dim ? i : dim - 1));
    }
    put(out, "]");
}

static void write_sample(writer *out, const sample *from, const char *comma, uint64_t odd_space,
                         size_t long_list) {
    out->comma = comma;
    out->odd_space = odd_space;
    out->long_list = long_list;
    out->lists = out->size = 0;
    put_item(out, from, 0, 0);
}

/* Leaves the answer, as a string, in `answer`. */
static tenconv_code rewrite(const writer *input, char *answer) {
    tenconv_job *job = tenconv_job_new(NULL);
    tenconv_set(job, "from", "json");
    tenconv_set(job, "to", "json");
    tenconv_code code = tenconv_convert(job, input->text, input->size);
    answer[code == TENCONV_OK ? tenconv_read(job, answer, ROOM - 1) : 0] = 0;
    tenconv_job_free(job);
    return code;
}

static void any_shape_and_spacing_keeps_its_values(void **state) {
    (void)state;
    static uint64_t seed = 1;
    static sample made;
    static writer input = {.seed = &seed};
    static char answer[ROOM];
    for (int turn = 0; turn < 1500; turn++) {
        make_sample(&seed, &made);
        write_sample(&input, &made, turn % 2 ? "," : ", ", turn % 3 * 20, 0);
        assert_int_equal(rewrite(&input, answer), TENCONV_OK);
        write_sample(&input, &made, ",", 0, 0);
        const char *values = strstr(answer, "\"values\":");
        assert_non_null(values);
        put(&input, "}");
        assert_memory_equal(values + strlen("\"values\":"), input.text, input.size);
    }
}

static void one_longer_list_is_ragged_wherever_it_is(void **state) {
    (void)state;
    static uint64_t seed = 2;
    static sample made;
    static writer input = {.seed = &seed};
    static char answer[ROOM];
    for (int turn = 0; turn < 1500; turn++) {
        make_sample(&seed, &made);
        if (made.rank > 1 && made.dims[0] > 1) { /* so every inner list has a sibling */
            write_sample(&input, &made, ",", 0, 0);
            write_sample(&input, &made, ",", 0, 2 + random_below(&seed, input.lists - 1));
            assert_int_equal(rewrite(&input, answer), TENCONV_RAGGED);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_shape_and_spacing_keeps_its_values),
        cmocka_unit_test(one_longer_list_is_ragged_wherever_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
