/* Over all readers and writers, peak memory and output stay within a multiple of the input and of
 * max_tensor. docs/library.md states the multiples. */
#include "cases.h"

#include "base/checked.h"
#include "base/phrase.h"

#include <glob.h>

enum { MEMORY_PER_INPUT_BYTE = 320, MEMORY_PER_LIMIT_BYTE = 4, FIXED_MEMORY = 2 << 20 };
enum { OUTPUT_PER_INPUT_BYTE = 128, OUTPUT_PER_LIMIT_BYTE = 32, FIXED_OUTPUT = 64 << 10 };
enum { MAX_TENSOR = 256 << 10, GROWN_BYTES = 64 << 10 };

static const char *const variations[] = {"",
                                         "storage=fields",
                                         "storage=content",
                                         "pretty=true",
                                         "layout=flat",
                                         "binary=true",
                                         "cast=complex128",
                                         "cast=bool&storage=fields",
                                         "check=false"};

static bool stays_linear(const char *from, const char *task, span input, uint64_t *seed) {
    phrase query = {{0}};
    phrase_add(&query, "max_tensor=%d&%s%s&%s&%s", MAX_TENSOR, from ? "from=" : "",
               from ? from : "", task, seed ? variations[draw(seed) % COUNT_OF(variations)] : "");
    cost spent = cost_of(query.text, input);
    if (spent.peak > MEMORY_PER_INPUT_BYTE * input.size +
                         (size_t)MEMORY_PER_LIMIT_BYTE * MAX_TENSOR + FIXED_MEMORY ||
        spent.output > OUTPUT_PER_INPUT_BYTE * input.size +
                           (size_t)OUTPUT_PER_LIMIT_BYTE * MAX_TENSOR + FIXED_OUTPUT) {
        fail_msg("%s on %zu bytes, %s: %zu of memory, %" PRIu64 " of output", query.text,
                 input.size, quote(input).text, spent.peak, spent.output);
    }
    return spent.code == TENCONV_OK;
}

/* Inspects the input, and if that works gives it to one writer in `rarity`. */
static bool try_writers(const char *from, span input, uint64_t rarity, uint64_t *seed) {
    bool is_read = stays_linear(from, "op=inspect", input, NULL);
    const tenconv_format_info *to = NULL;
    for (size_t i = 0; is_read && (to = tenconv_format_at(i)); i++) {
        phrase task = {{0}};
        phrase_add(&task, "to=%s", to->name);
        if (to->can_write && draw(seed) % rarity == 0) {
            stays_linear(from, task.text, input, seed);
        }
    }
    return is_read;
}

/* Any shape, of any dtype, with few values or none: a few bytes that stand for up to the limit. */
static void claims_stay_within_the_limit(void **state) {
    (void)state;
    uint64_t seed = 1;
    size_t accepted = 0;
    for (unsigned round = 0; round < 100; round++) {
        unsigned dtype = 1 + round % 33;
        phrase head = {{0}};
        phrase_add(&head, "dtype: %u %s tensor_shape { dim { size: %d }", dtype,
                   dtype == 7 && round % 2 ? "string_val: '\\001\\002\\003\\004\\005\\006\\377'"
                                           : "",
                   MAX_TENSOR >> draw(&seed) % 8 << (round % 10 ? 0 : 8));
        span input = repeat_between(span_of(head.text), span_of("dim { size: 1 }"),
                                    draw(&seed) % 2 ? 0 : draw(&seed) % 253 >> draw(&seed) % 6,
                                    span_of(draw(&seed) % 8 ? "}" : "dim { size: 0 } }"));
        accepted += try_writers("pbtxt", input, 1, &seed);
        free((void *)input.data);
    }
    assert_in_range(accepted, 90, 100);
}

/* Repeats a short stretch of a document, as a list's item or a field would be. */
static size_t try_growths(const char *from, span document, size_t rounds, uint64_t *seed) {
    size_t accepted = 0;
    for (size_t i = 0; i < rounds && document.size; i++) {
        const uint8_t *start = document.data + draw(seed) % document.size;
        span tail = span_between(start, span_end(document));
        span unit = {least(tail.size, 1 + draw(seed) % (i % 2 ? 3 : 24)), start};
        span grown =
            repeat_between(span_between(document.data, start), unit, GROWN_BYTES / unit.size, tail);
        accepted += try_writers(from, grown, 8, seed);
        free((void *)grown.data);
    }
    return accepted;
}

static void grown_samples_stay_linear(void **state) {
    (void)state;
    uint64_t seed = 2;
    size_t accepted = 0;
    glob_t samples;
    assert_int_equal(glob("tests/samples/*", 0, NULL, &samples), 0);
    for (size_t i = 0; i < samples.gl_pathc; i++) {
        span sample = read_whole_file(samples.gl_pathv[i]);
        accepted += try_growths(NULL, sample, 16, &seed);
        const tenconv_format_info *format = NULL;
        for (size_t f = 0; (format = tenconv_format_at(f)); f++) {
            phrase query = {{0}};
            phrase_add(&query, "to=%s", format->name);
            outcome written = run_query(query.text, sample);
            accepted += try_growths(format->name, answer_of(&written), 1, &seed);
            outcome_free(&written);
        }
        free((void *)sample.data);
    }
    globfree(&samples);
    assert_true(accepted >= 40);
}

/* As many tensors, or strings, as a format can put in few bytes. */
static void add_crowd(tenconv_job *job, unsigned kind) {
    enum { COUNT = 2000, STRINGS = 16000 };
    static const tenconv_string strings[STRINGS];
    if (kind == 0) {
        tenconv_add_tensor(job, "s", "string", &(int64_t){STRINGS}, 1, strings, sizeof strings);
    }
    for (unsigned i = 0; kind && i < COUNT; i++) {
        phrase name = {{0}};
        phrase_add(&name, "%x", i);
        tenconv_add_tensor(job, name.text, kind == 1 ? "int64" : "string", NULL, 0, strings,
                           kind == 1 ? sizeof(int64_t) : sizeof *strings);
    }
}

static void crowds_stay_linear(void **state) {
    (void)state;
    uint64_t seed = 3;
    size_t accepted = 0;
    const tenconv_format_info *format = NULL;
    for (size_t i = 0; (format = tenconv_format_at(i / 3)); i++) {
        tenconv_job *job = tenconv_job_new(NULL);
        tenconv_set(job, "to", format->name);
        add_crowd(job, i % 3);
        if (tenconv_write(job) == TENCONV_OK) {
            size_t size = tenconv_measure(job);
            uint8_t *bytes = malloc(size);
            accepted +=
                try_writers(format->name, (span){tenconv_read(job, bytes, size), bytes}, 3, &seed);
            free(bytes);
        }
        tenconv_job_free(job);
    }
    assert_true(accepted >= 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(claims_stay_within_the_limit),
                                       cmocka_unit_test(grown_samples_stay_linear),
                                       cmocka_unit_test(crowds_stay_linear)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
