/* What random messages do not reach: merging, other spellings, errors and dialects. */
#include "cases.h"

#include "tests/protobuf/syntax.h"

#define RAW(text)                                                                                  \
    { sizeof(text) - 1, (const uint8_t *)(text) }

typedef struct sample {
    int syntax;
    span input;
    const char *expected; /* the message in JSON, or a part of the error */
    tenconv_code code;    /* of the error or the one warning */
} sample;

static void check_samples(const dialect *rules, const sample *samples, size_t count) {
    for (const sample *s = samples; s < samples + count; s++) {
        context cx;
        job_state job;
        start_context(&cx, &job);
        const Every__Every *m = read_every(&cx, rules, s->syntax, s->input);
        const char *found =
            m ? string_make(&cx, write_every(&cx, rules, AS_JSON, m)) : cx.job->error.detail;
        if (*s->expected == '{' || !strstr(found, s->expected)) {
            assert_string_equal(found, s->expected);
        }
        assert_int_equal(m && cx.job->warning_count ? cx.job->warnings[0].code : cx.job->error.code,
                         s->code);
        arena_free(&cx.memory);
    }
}

static void maps_behave_as_in_protobuf(void **state) {
    static const sample samples[] = {
        {AS_TEXT,
         RAW("int64_to_int32 {key: 1 value: 2} int64_to_int32 [{key: 3}, {key: 1 value: 4}, {}]"),
         "{\"int64ToInt32\":{\"3\":0,\"1\":4,\"0\":0}}", TENCONV_OK},
        {AS_TEXT, RAW("string_to_every {key: 'a' value {last: 1}} string_to_every {key: 'a'}"),
         "{\"stringToEvery\":{\"a\":{}}}", TENCONV_OK},
        /* one_every twice, each with an entry of the key 1 */
        {AS_BINARY,
         RAW("\x8a\x01\x07\x92\x04\x04\x08\x01\x10\x02\x8a\x01\x07\x92\x04\x04\x08\x01\x10\x03"),
         "{\"oneEvery\":{\"int64ToInt32\":{\"1\":3}}}", TENCONV_OK},
        {AS_TEXT, RAW("pairs {key: 'a'} pairs {key: 'a' value: 1}"),
         "{\"pairs\":[{\"key\":\"a\"},{\"key\":\"a\",\"value\":1}]}", TENCONV_OK},
        {AS_JSON, RAW("{\"int64ToInt32\": [{\"key\": 5}]}"), "{\"int64ToInt32\":{\"5\":0}}",
         TENCONV_NONSTANDARD_SYNTAX},
        {AS_JSON, RAW("{\"int64ToInt32\": {\"1\": 2, \"7\": 0, \"1\": 3}}"), "has the key 1 twice",
         TENCONV_DUPLICATE_FIELD},
        {AS_JSON, RAW("{\"int64ToInt32\": {\"x\": 2}}"), "int64", TENCONV_INVALID_VALUE},
        {AS_JSON, RAW("{\"int64ToInt32\": {\"\": 2}}"), "int64", TENCONV_INVALID_VALUE},
        {AS_JSON, RAW("{\"boolToFixed32\": {\"yes\": 2}}"), "\"true\" or \"false\"",
         TENCONV_INVALID_VALUE},
    };
    (void)state;
    check_samples(NULL, samples, COUNT_OF(samples));
}

static void numbers_enums_and_oneofs_are_exact(void **state) {
    static const sample samples[] = {
        {AS_JSON, RAW("{\"manyColour\": [\"CRIMSON\", 300, \"-2\", 9]}"),
         "{\"manyColour\":[\"RED\",\"DARK_BLUE\",\"INFRARED\",9]}", TENCONV_OK},
        {AS_TEXT, RAW("one_colour: dark_blue"), "{\"oneColour\":\"DARK_BLUE\"}",
         TENCONV_NONSTANDARD_SYNTAX},
        {AS_TEXT, RAW("one_colour: DARK_BLU"), "DARK_BLUE", TENCONV_INVALID_VALUE},
        {AS_JSON, RAW("{\"oneColour\": true}"), "enum", TENCONV_INVALID_VALUE},
        {AS_JSON, RAW("{\"odd2List\": [1]}"), "{\"odd2List\":[1]}", TENCONV_OK},
        {AS_BINARY, RAW("\x70\x80\x80\x80\x80\x10"), "one_colour holds 4294967296",
         TENCONV_OUT_OF_RANGE},
        {AS_BINARY, RAW("\x10\x80\x80\x80\x80\x10"), "one_sint32 holds 2147483648",
         TENCONV_OUT_OF_RANGE},
        /* many_sint32 and many_sfixed32, each loose, packed and loose again */
        {AS_BINARY, RAW("\x98\x01\x01\x9a\x01\x02\x02\x03\x98\x01\x04"),
         "{\"manySint32\":[-1,1,-2,2]}", TENCONV_OK},
        {AS_BINARY, RAW("\xa5\x01\xff\xff\xff\xff\xa2\x01\x04\x02\0\0\0\xa5\x01\x03\0\0\0"),
         "{\"manySfixed32\":[-1,2,3]}", TENCONV_OK},
        {AS_BINARY, RAW("\xa2\x01\x03\x02\0\0"), "not a whole number of values", TENCONV_MALFORMED},
        {AS_BINARY, RAW("\x18\x01"), "is 4 fixed bytes, but here it is a varint",
         TENCONV_MALFORMED},
        {AS_TEXT, RAW("chosen_bool: false chosen_int32: 1"), "exclude each other",
         TENCONV_DUPLICATE_FIELD},
    };
    (void)state;
    check_samples(NULL, samples, COUNT_OF(samples));
}

static void the_last_of_a_oneof_leaves_nothing_of_the_first(void **state) {
    (void)state;
    context cx;
    job_state job;
    start_context(&cx, &job);
    const Every__Every *m =
        read_every(&cx, NULL, AS_BINARY, (span)RAW("\x88\x03\xff\x7f\xe8\x03\x00"));
    assert_int_equal(m->choice_case, EVERY__EVERY__CHOICE_CHOSEN_BOOL);
    assert_int_equal(m->chosen_bool, 0);
    arena_free(&cx.memory);
}

static const message_rule rows[] = {
    {&every__every__descriptor, .left_out = RULE_NAMES("later_on"), .oneofs = RULE_NAMES("choice")},
    {&every__every__pair__descriptor, .is_wrapper = true},
};
static const dialect declared = {.messages = rows, .message_count = COUNT_OF(rows)};
static const dialect partial = {.partial_package = "every"};

static void a_dialect_holds_through_its_imports(void **state) {
    static const sample samples[] = {
        {AS_JSON, RAW("{\"laterOn\": [1], \"pairs\": [\"a\"]}"), "{\"pairs\":[\"a\"]}",
         TENCONV_UNKNOWN_FIELDS},
        {AS_TEXT, RAW("later_on {a: 1}"), "{}", TENCONV_UNKNOWN_FIELDS},
        {AS_JSON, RAW("{\"choice\": {\"case\": \"chosenInt32\", \"value\": 0}}"),
         "{\"chosenInt32\":0}", TENCONV_NONSTANDARD_SYNTAX},
        {AS_JSON, RAW("{\"choice\": [1]}"), "a string", TENCONV_INVALID_VALUE},
        {AS_JSON, RAW("{\"choice\": {\"value\": 1}}"), "no \"case\"", TENCONV_INVALID_VALUE},
        {AS_JSON, RAW("{\"other\": 1}"), "other", TENCONV_UNKNOWN_FIELD},
    };
    static const sample skipped[] = {
        {AS_JSON, RAW("{\"other\": {\"a\": [1]}, \"oneInt32\": 1}"), "{\"oneInt32\":1}",
         TENCONV_OK},
        {AS_TEXT, RAW("other {a: [1]} one_int32: 1"), "{\"oneInt32\":1}", TENCONV_OK},
        {AS_BINARY, RAW("\xf8\x07\x05\x08\x01"), "{\"oneInt32\":1}", TENCONV_OK},
    };
    (void)state;
    check_samples(&(dialect){.imports = {&declared}}, samples, COUNT_OF(samples));
    check_samples(&(dialect){.imports = {&declared, &partial}}, skipped, COUNT_OF(skipped));
}

static void only_key_picks_from_the_maps_that_say_so(void **state) {
    (void)state;
    static const message_rule picked = {&every__every__string_to_every_entry__descriptor,
                                        .is_picked = true};
    context cx;
    job_state job;
    start_context(&cx, &job);
    Every__Every *m = message_new(&cx, &every__every__descriptor);
    json j = json_start(&cx, span_of("{\"stringToEvery\": {\"a\": {\"last\": 1}, \"b\": {\"last\": "
                                     "2}}, \"int64ToInt32\": {\"1\": 3}}"));
    assert_true(message_read_json(&j, &(dialect){.messages = &picked, .message_count = 1}, &m->base,
                                  0, &(span)RAW("b")));
    assert_null(m->string_to_every[0]->value);
    assert_int_equal(m->string_to_every[1]->value->last, 2);
    assert_int_equal(m->int64_to_int32[0]->value, 3);
    for (const char *syntax = "bjt"; *syntax; syntax++) {
        const Every__Every *back =
            read_every(&cx, NULL, *syntax, write_every(&cx, NULL, *syntax, m));
        assert_int_equal(back->string_to_every[0]->value->last, 0);
    }
    arena_free(&cx.memory);
}

static void lent_integers_fill_any_list_that_holds_them(void **state) {
    static const char *const names[] = {"many_sint32", "many_sfixed64", "loose_int64",
                                        "many_colour"};
    static const int8_t stored[] = {1, -2};
    (void)state;
    context cx;
    job_state job;
    start_context(&cx, &job);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Every__Every *m = message_new(&cx, &every__every__descriptor);
        const field *f = field_named(&m->base, names[i]);
        field_lend(&m->base, f,
                   (number_run){NUMBER_INT8, 1, (const uint8_t *)stored, .stored = 2, .count = 3});
        for (const char *syntax = "bjt"; *syntax; syntax++) {
            const Every__Every *back =
                read_every(&cx, NULL, *syntax, write_every(&cx, NULL, *syntax, m));
            assert_int_equal(field_count(&back->base, f), 3);
            for (size_t k = 0; k < 3; k++) {
                assert_int_equal(field_enum(&back->base, f, k), k ? -2 : 1);
            }
        }
    }
    arena_free(&cx.memory);
}

static void depth_is_limited_with_no_dialect(void **state) {
    (void)state;
    for (const char *syntax = "bjt"; *syntax; syntax++) {
        context cx;
        job_state job;
        start_context(&cx, &job);
        Every__Every *root = message_new(&cx, &every__every__descriptor);
        message *inner = &root->base;
        for (size_t depth = 1; depth <= MAX_MESSAGE_DEPTH + 1; depth++) {
            inner = field_enter(&cx, inner, field_named(inner, "one_every"));
            read_every(&cx, NULL, *syntax, write_every(&cx, NULL, *syntax, root));
            assert_int_equal(cx.job->error.code,
                             depth > MAX_MESSAGE_DEPTH ? TENCONV_TOO_LARGE : TENCONV_OK);
        }
        arena_free(&cx.memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_behave_as_in_protobuf),
        cmocka_unit_test(numbers_enums_and_oneofs_are_exact),
        cmocka_unit_test(the_last_of_a_oneof_leaves_nothing_of_the_first),
        cmocka_unit_test(a_dialect_holds_through_its_imports),
        cmocka_unit_test(only_key_picks_from_the_maps_that_say_so),
        cmocka_unit_test(lent_integers_fill_any_list_that_holds_them),
        cmocka_unit_test(depth_is_limited_with_no_dialect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
