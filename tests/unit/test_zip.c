/* Zip archives and npz: what is borrowed, what is inflated, and archives built to cost much. */
#include "cases.h"

#include "base/phrase.h"

#include <zlib.h>

enum { MIB = 1 << 20, NPY_HEADER = 128 };

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

typedef struct member {
    const char *name;
    span bytes;
    bool is_deflated;
    uint32_t claimed_size; /* 0: the true one */
    size_t listed_again;   /* times, in the directory */
} member;

#define ZIP(...) zip_of((const member[]){__VA_ARGS__, {0}})

static void put(FILE *out, uint64_t value, size_t size) {
    fwrite(&value, size, 1, out);
}

static void describe(FILE *out, const member *m, size_t packed) {
    put(out, 20, 4);
    put(out, m->is_deflated ? Z_DEFLATED : 0, 6);
    put(out, crc32(0, m->bytes.data, m->bytes.size), 4);
    put(out, packed, 4);
    put(out, m->claimed_size ? m->claimed_size : m->bytes.size, 4);
    put(out, strlen(m->name), 4);
}

static void put_end(FILE *out, size_t count, size_t size, size_t offset) {
    fputs("PK\6\6", out);
    fwrite((uint64_t[]){44}, 8, 1, out);
    put(out, 45 << 16 | 45, 4);
    fwrite((uint64_t[]){0, count, count, size, offset}, 8, 5, out);
    fwrite("PK\6\7\0\0\0", 8, 1, out);
    put(out, offset + size, 8);
    put(out, 1, 4);
    fwrite("PK\5\6\0\0\0\0\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\0", 22, 1, out);
}

/* The caller frees the bytes. */
static span zip_of(const member *members) {
    char *bytes = NULL, *directory = NULL;
    size_t size = 0, directory_size = 0, count = 0;
    FILE *out = open_memstream(&bytes, &size), *list = open_memstream(&directory, &directory_size);
    for (const member *m = members; m->name; m++) {
        uLongf room = compressBound(m->bytes.size);
        uint8_t *stream = malloc(room);
        assert_int_equal(compress(stream, &room, m->bytes.data, m->bytes.size), Z_OK);
        span packed = m->is_deflated ? (span){room - 6, stream + 2} : m->bytes;
        for (size_t i = 0; i <= m->listed_again; i++, count++) {
            fwrite("PK\1\2\x14", 6, 1, list);
            describe(list, m, packed.size);
            put(list, 0, 8);
            put(list, ftell(out) << 16, 6);
            fputs(m->name, list);
        }
        fputs("PK\3\4", out);
        describe(out, m, packed.size);
        fputs(m->name, out);
        fwrite(packed.data, 1, packed.size, out);
        free(stream);
    }
    fclose(list);
    size_t offset = ftell(out);
    fwrite(directory, 1, directory_size, out);
    put_end(out, count, directory_size, offset);
    fclose(out);
    free(directory);
    return (span){size, (uint8_t *)bytes};
}

/* Of so many uint8 zeros. */
static outcome npy_of(size_t count) {
    phrase text = {{0}};
    phrase_add(&text, "dtype: 4 tensor_shape { dim { size: %zu } }", count);
    return run_query("to=npy", span_of(text.text));
}

static void assert_gives(span zip, const char *query, tenconv_code code, const char *has) {
    outcome result = run_query(query, zip);
    const char *text = code ? tenconv_error(result.job)->detail : result.bytes;
    if (result.code != code || !strstr(text, has)) {
        fail_msg("no %s in: %s%s", has, tenconv_error(result.job)->detail, result.bytes);
    }
    outcome_free(&result);
    free((void *)zip.data);
}

static void only_what_is_selected_and_deflated_takes_memory(void **state) {
    (void)state;
    outcome large = npy_of(MIB);
    span zip = ZIP({"stored.npy", answer_of(&large)}, {"deflated.npy", answer_of(&large), true});
    cost stored = cost_of("to=raw&tensor=stored", zip);
    cost deflated = cost_of("to=raw&tensor=deflated", zip);
    assert_true(stored.output == MIB && stored.peak < MIB / 8);
    assert_true(deflated.output == MIB && deflated.peak < MIB + MIB / 8);
    free((void *)zip.data);
    outcome_free(&large);
}

static void inflating_stops_at_the_limit_whatever_is_claimed(void **state) {
    (void)state;
    outcome large = npy_of((size_t)8 * MIB);
    static const uint32_t claims[] = {0, 100, UINT32_MAX - 1};
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        span zip = ZIP({"a.npy", answer_of(&large), true, claims[i]});
        cost refused = cost_of("to=raw&max_tensor=262144", zip);
        assert_true(refused.code == TENCONV_TOO_LARGE && refused.peak < MIB);
        free((void *)zip.data);
    }
    outcome_free(&large);
}

static void hostile_archives_are_refused(void **state) {
    (void)state;
    span one = span_of("[1]");
    assert_gives(ZIP({"a.npy", one, .listed_again = 1}), "", TENCONV_MALFORMED, "overlap");
    assert_gives(ZIP({"a/../../b.npy", one}), "", TENCONV_MALFORMED, "leads out");
    assert_gives(ZIP({"/b.npy", one}), "", TENCONV_MALFORMED, "leads out");
    assert_gives(ZIP({"a.json", one, true, 2}), "", TENCONV_MALFORMED, "damaged");
    span crowd = ZIP({"a", one, .listed_again = 100000});
    assert_true(cost_of("", crowd).peak < MIB / 8);
    assert_gives(crowd, "", TENCONV_TOO_LARGE, "100001 files");
}

static void a_fault_has_its_place_in_the_member(void **state) {
    (void)state;
    outcome good = npy_of(2);
    span zip =
        ZIP({"a.npy", answer_of(&good)}, {"d/b.npy", {good.size - 1, (uint8_t *)good.bytes}, true});
    outcome result = run_query("op=inspect", zip);
    assert_int_equal(result.code, TENCONV_MALFORMED);
    assert_string_equal(tenconv_error(result.job)->file, "d/b.npy");
    assert_int_equal(tenconv_error(result.job)->offset, NPY_HEADER);
    assert_gives(zip, "tensor=a", TENCONV_OK, "[0,0]");
    outcome_free(&result);
    outcome_free(&good);
}

static void other_archives_are_read_or_named(void **state) {
    (void)state;
    span one = span_of("[7]"), none = span_of("");
    assert_gives(ZIP({"d/", none}, {"d/x.json", one, true}, {"__MACOSX/d/._x.json", one}),
                 "to=json", TENCONV_OK, "[7]");
    assert_gives(ZIP({"x.json", one}, {"y.json", one}), "", TENCONV_UNSUPPORTED_FORMAT,
                 "merge=true");
    assert_gives(ZIP({"x.json", one}, {"d\\y.json", one}), "merge=true", TENCONV_OK, "\"y\"");
    assert_gives(ZIP({"m/data.pkl", one}, {"m/data/0", one}), "", TENCONV_UNSUPPORTED_FORMAT,
                 "torch.load");
    assert_gives(ZIP({"x.npy", one}, {"y.npy", one}), "from=pb", TENCONV_MALFORMED, "from=npz");
    span inner = ZIP({"x.json", one});
    assert_gives(ZIP({"inner.zip", inner}), "", TENCONV_UNSUPPORTED_FORMAT, "inside an archive");
    free((void *)inner.data);
}

static void a_name_that_leads_out_is_not_written(void **state) {
    (void)state;
    outcome result = run_query("to=npz&name=../x", span_of("[1]"));
    assert_int_equal(result.code, TENCONV_UNREPRESENTABLE);
    outcome_free(&result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_is_selected_and_deflated_takes_memory),
        cmocka_unit_test(inflating_stops_at_the_limit_whatever_is_claimed),
        cmocka_unit_test(hostile_archives_are_refused),
        cmocka_unit_test(a_fault_has_its_place_in_the_member),
        cmocka_unit_test(other_archives_are_read_or_named),
        cmocka_unit_test(a_name_that_leads_out_is_not_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
