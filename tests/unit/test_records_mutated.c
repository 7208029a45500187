/* A fuzzer hardly ever gets past a checksum, so these change the samples' records and frame them
 * again. */
#include "spelled.h"

#include "base/phrase.h"

enum { TURNS = 1500 };

/* The caller frees the bytes. */
static span mutate(span file, uint64_t *seed) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    for (const uint8_t *at = file.data; at < span_end(file);) {
        uint8_t data[256];
        size_t length = load_uint(at, RECORD_LENGTH_BYTES);
        assert_in_range(length, 1, sizeof data);
        memcpy(data, at + RECORD_HEADER_BYTES, length);
        for (uint64_t changes = draw(seed) % 3; changes; changes--) {
            uint8_t *byte = &data[draw(seed) % length];
            *byte = draw(seed) % 2 ? *byte ^ 1 << draw(seed) % 8 : data[draw(seed) % length];
        }
        for (uint64_t copies = 1 + draw(seed) % 2; copies; copies--) {
            spell_record(out, (span){length, data});
        }
        at += length + RECORD_FRAME_BYTES;
    }
    fclose(out);
    return (span){size, (uint8_t *)bytes};
}

static void changed_records_keep_every_promise(void **state) {
    (void)state;
    static const char *const formats[] = {"examples", "events", "response-log"};
    uint64_t seed = 1;
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        phrase path = {{0}};
        phrase_add(&path, "tests/samples/%s.tfrecord", formats[f]);
        span sample = read_whole_file(path.text);
        size_t accepted = 0;
        for (size_t turn = 0; turn < TURNS; turn++) {
            span file = mutate(sample, &seed);
            accepted += check_any_input(turn % 2 ? formats[f] : NULL, file);
            free((void *)file.data);
        }
        assert_in_range(accepted, TURNS / 10, TURNS - TURNS / 10);
        free((void *)sample.data);
    }
}

static void changed_elements_are_unpacked_or_refused(void **state) {
    (void)state;
    const char *text = "<0807 2{2{0802}} 8{'a'} 8{'b'}> <0807 2{2{0802}} 4{0101 'ab'}>";
    span sample = spell(&text);
    uint64_t seed = 2;
    size_t accepted = 0;
    for (size_t turn = 0; turn < TURNS; turn++) {
        span file = mutate(sample, &seed);
        const char *query = "from=records&unpack=pb&max_tensor=65536&to=json";
        outcome exact = run_query(query, file);
        outcome reusing = run_job(tenconv_job_new(NULL), query, file, 4096);
        assert_int_equal(exact.code, reusing.code);
        assert_true(span_equal(answer_of(&exact), answer_of(&reusing)));
        assert_string_equal(exact.warnings, reusing.warnings);
        accepted += exact.code == TENCONV_OK;
        outcome_free(&exact);
        outcome_free(&reusing);
        free((void *)file.data);
    }
    assert_in_range(accepted, TURNS / 10, TURNS - TURNS / 10);
    free((void *)sample.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(changed_records_keep_every_promise),
                                       cmocka_unit_test(changed_elements_are_unpacked_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
