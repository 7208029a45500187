/* PyTorch's files: views of a storage, the zip, the old stream, and a model's folder. */
#include "pickles.h"
#include "zips.h"

typedef struct row {
    const char *name;
    span pickle;
    const char *has;
    tenconv_code code;
    const char *query;
} row;

#define ROW(name, body, ...)                                                                       \
    { name, LITERAL(PICKLE(body)), __VA_ARGS__ }

/* The one storage of the rows. As float32 it is 1.0 and -2.0. */
#define STORED "\0\0\x80\x3f\0\0\0\xc0"
#define OF_BYTES STORAGE("ByteStorage", "0", INT("\10"))
#define OF_FLOATS STORAGE("FloatStorage", "0", INT("\2"))
#define VECTOR(count) VIEW(INT("\0"), INT(count), INT("\1"))
#define FLOATS TENSOR(OF_FLOATS, VECTOR("\2"))
#define TYPED(dtype, view) REBUILD("tensor_v3", OF_BYTES view GLOBAL("torch", dtype))
#define COMPLEX(flags)                                                                             \
    TENSOR(STORAGE("ComplexFloatStorage", "0", INT("\1")), VECTOR("\1") DICT(flags))
#define CONJ TEXT("\4", "conj") YES
#define NEG TEXT("\3", "neg") YES
#define HUGE "\x8a\x08\xff\xff\xff\xff\xff\xff\xff\x7f"
/* Rows of 0 and of 63 values. The lengths are every second byte of the storage. */
#define RAGGED                                                                                     \
    DICT(KEY("x") TENSOR(OF_FLOATS, VIEW(INT("\1"), INT("\77"), INT("\0")))                        \
             TEXT("\15", "x/row_lengths") TENSOR(OF_BYTES, VIEW(INT("\1"), INT("\2"), INT("\2"))))
#define BILLION "J\0\0\0\x40"

// clang-format off
static const row rows[] = {
    ROW("a vector", FLOATS, "{\"dtype\":\"float32\",\"shape\":[2],\"values\":[1.0,-2.0]}"),
    ROW("an offset and strides", TENSOR(OF_BYTES, VIEW(INT("\2"), INT("\2") INT("\2"), INT("\1") INT("\4"))), "[[128,0],[63,192]]"),
    ROW("a slice of that", TENSOR(OF_BYTES, VIEW(INT("\2"), INT("\2") INT("\2"), INT("\1") INT("\4"))), "[192,63]", .query = "slice=1,::-1"),
    ROW("expanded", TENSOR(OF_FLOATS, VIEW(INT("\0"), INT("\2") INT("\2"), INT("\1") INT("\0"))), "[[1.0,1.0],[-2.0,-2.0]]"),
    ROW("row lengths with a stride", RAGGED, "\"shape\":[0]", .query = "slice=:1"),
    ROW("a stride that is never taken", TENSOR(OF_FLOATS, VIEW(INT("\1"), INT("\1"), HUGE)), "[-2.0]"),
    ROW("no values, from anywhere", TENSOR(OF_FLOATS, VIEW(HUGE, INT("\0") INT("\3"), HUGE HUGE)), "[0,3]"),
    ROW("conjugated", COMPLEX(CONJ), "[[1.0,2.0]]"),
    ROW("negated", COMPLEX(NEG), "[[-1.0,2.0]]"),
    ROW("both", COMPLEX(CONJ NEG), "[[-1.0,-2.0]]"),
    ROW("a negated integer", TENSOR(STORAGE("CharStorage", "0", INT("\10")), VIEW(INT("\3"), "", "") DICT(NEG)), ":-63"),
    ROW("a dtype of its own", TYPED("uint16", VECTOR("\2")), "\"uint16\",\"shape\":[2],\"values\":[0,16256]"),
    ROW("scales", TYPED("float8_e8m0fnu", VIEW(INT("\2"), INT("\2"), INT("\5"))), "[2.0,3.689349e+19]"),
    ROW("pairs of float4", TYPED("float4_e2m1fn_x2", VIEW(INT("\3"), INT("\2"), INT("\4"))), "[-6.0,1.5,0.0,-2.0]"),
    ROW("a storage by itself", OF_FLOATS, "[1.0,-2.0]"),
    ROW("a parameter", REBUILD("parameter", FLOATS YES "}"), "[1.0,-2.0]"),
    ROW("a parameter's attributes", DICT(KEY("p") REBUILD("parameter_with_state", FLOATS YES "}" DICT(KEY("g") SEVEN))), "\"p.g\""),
    ROW("a subclass", CALL("torch._tensor", "_rebuild_from_type_v2",
                           GLOBAL("torch._utils", "_rebuild_tensor_v2") "N" TUPLE(OF_FLOATS VECTOR("\2")) "}"), "[1.0,-2.0]"),
    ROW("a problem stops no listing", LIST(REBUILD("qtensor", "") FLOATS), "dequantize()", .query = "op=inspect"),
    ROW("nor another tensor", LIST(REBUILD("sparse_tensor", FLOATS) FLOATS), "[1.0,-2.0]", .query = "exclude=0"),

    ROW("a new kind", REBUILD("novel", ""), "does not know", TENCONV_UNREPRESENTABLE),
    ROW("complex32", TYPED("complex32", VECTOR("\1")), "\"complex32\"", TENCONV_UNREPRESENTABLE),
    ROW("a new flag", COMPLEX(KEY("z") YES), "flag", TENCONV_UNREPRESENTABLE),
    ROW("a bool of 128", TENSOR(STORAGE("BoolStorage", "0", INT("\10")), VIEW(INT("\0"), INT("\2"), INT("\2"))), "a bool", TENCONV_OUT_OF_RANGE),
    ROW("past the end", TENSOR(OF_FLOATS, VIEW(INT("\1"), INT("\2"), INT("\1"))), "byte 12 of only 8", TENCONV_MALFORMED),
    ROW("far past it", TENSOR(OF_FLOATS, VIEW(HUGE, INT("\3"), HUGE)), "of only 8", TENCONV_MALFORMED),
    ROW("a negative stride", TENSOR(OF_FLOATS, VIEW(INT("\1"), INT("\2"), "J\xff\xff\xff\xff")), "strides", TENCONV_MALFORMED),
    ROW("too few strides", TENSOR(OF_FLOATS, VIEW(INT("\0"), INT("\2"), "")), "each axis", TENCONV_MALFORMED),
    ROW("no storage", TENSOR("N", VECTOR("\2")), "its storage", TENCONV_MALFORMED),
    ROW("a storage of another size", STORAGE("FloatStorage", "0", INT("\3")), "12 bytes, but has 8", TENCONV_MALFORMED),
    ROW("a missing member", STORAGE("FloatStorage", "1", INT("\2")), "\"data/1\"", TENCONV_MALFORMED),
    ROW("expanded without end", TENSOR(OF_FLOATS, VIEW(INT("\0"), BILLION BILLION, INT("\0") INT("\0"))), "",
        TENCONV_TOO_LARGE, "cast=float16&to=npy"),
    ROW("no tensor", "}", "a PyTorch file", TENCONV_UNSUPPORTED_FORMAT),
    {"protocol 1", LITERAL("}."), "protocol 2 to 5", TENCONV_UNSUPPORTED_FORMAT},
};
// clang-format on

#define W SPAN(PICKLE(DICT(KEY("w") FLOATS)))
#define STORED_MEMBER                                                                              \
    { "m/data/0", LITERAL(STORED) }

static void assert_zip(span zip, const char *query, tenconv_code code, const char *has) {
    assert_gives(query, zip, code, has);
    free((void *)zip.data);
}

static void has_answer(void **state) {
    const row *r = *state;
    for (int deflates = 0; deflates < 2; deflates++) {
        assert_zip(ZIP({"m/data.pkl", r->pickle, deflates}, {"m/data/0", SPAN(STORED), deflates}),
                   r->query ? r->query : "to=json", r->code, r->has);
    }
}

static void other_members_have_their_say(void **state) {
    (void)state;
    assert_zip(ZIP({"m/data.pkl", W}, STORED_MEMBER, {"m/byteorder", SPAN("big")}), "",
               TENCONV_UNREPRESENTABLE, "big-endian");
    assert_zip(ZIP({"m/data.pkl", W}, STORED_MEMBER, {"m/constants/0", SPAN("\1\2\3\4\5\6\7\10")},
                   {"m/constants.pkl", SPAN(PICKLE(TUPLE("N" OF_BYTES)))}),
               "to=json&tensor=CONSTANTS.c1", TENCONV_OK, "[1,2,3,4,5,6,7,8]");
    assert_zip(ZIP({"m/archive_format", SPAN("pt2")}, {"m/data/weights/w", SPAN(STORED)}), "",
               TENCONV_UNSUPPORTED_FORMAT, ".pt2");
    assert_zip(ZIP({"data.pkl", SPAN(PICKLE(SEVEN))}), "op=inspect", TENCONV_OK, "\"pickle\"");
}

static void lengths_that_cannot_be_held_are_not_passed_over(void **state) {
    (void)state;
    assert_zip(ZIP({"m/data.pkl", SPAN(PICKLE(RAGGED))}, STORED_MEMBER),
               "op=inspect&stats=false&slice=:1&max_tensor=1", TENCONV_TOO_LARGE, "x/row_lengths");
}

static span with_changed_value(bool lacks_checksum) {
    span zip = ZIP({"m/data.pkl", W}, {"m/data/0", SPAN(STORED), .lacks_checksum = lacks_checksum});
    ((uint8_t *)memmem(zip.data, zip.size, STORED, 8))[7] = 0x40;
    return zip;
}

static void a_checksum_is_verified_where_all_values_are_read(void **state) {
    (void)state;
    assert_zip(with_changed_value(false), "to=json", TENCONV_MALFORMED, "checksum");
    assert_zip(with_changed_value(false), "op=inspect&stats=false", TENCONV_OK, "[2]");
    assert_zip(with_changed_value(false), "to=json&slice=1:", TENCONV_OK, "[2.0]");
    assert_zip(with_changed_value(true), "to=json", TENCONV_OK, "[1.0,2.0]");
    assert_zip(ZIP({"x.json", SPAN("[1]"), .lacks_checksum = true}), "", TENCONV_MALFORMED, "sum");
}

/* NOLINTBEGIN(bugprone-macro-parentheses): strings are joined */
#define STREAM(is_little, saved, keys, storages)                                                   \
    PICKLE("\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19")                                     \
    PICKLE("M\xe9\3")                                                                              \
    PICKLE(DICT(TEXT("\15", "little_endian") is_little)) PICKLE(saved) PICKLE(LIST(keys)) storages
/* NOLINTEND(bugprone-macro-parentheses) */
#define TWO_FLOATS "\2\0\0\0\0\0\0\0" STORED

static void the_old_stream_has_its_storages_last(void **state) {
    (void)state;
    span sound = SPAN(STREAM(YES, LIST(FLOATS FLOATS STORAGE("ShortStorage", "1", INT("\1"))),
                             KEY("1") KEY("0"), "\1\0\0\0\0\0\0\0\5\0" TWO_FLOATS));
    assert_gives("to=json&tensor=1", sound, TENCONV_OK, "[1.0,-2.0]");
    assert_gives("to=json&tensor=2", sound, TENCONV_OK, "[5]");
    assert_each_cut_is_malformed("", sound);
    check_each_damage("torch", sound);
    assert_gives("to=json",
                 SPAN(STREAM(YES,
                             TENSOR(STORAGE("FloatStorage", "0",
                                            INT("\2") TUPLE(KEY("v") INT("\1") INT("\1"))),
                                    VECTOR("\1")),
                             KEY("0"), TWO_FLOATS)),
                 TENCONV_OK, "[-2.0]");
    assert_gives("", SPAN(STREAM(NO, FLOATS, KEY("0"), TWO_FLOATS)), TENCONV_UNREPRESENTABLE,
                 "big-endian");
    assert_gives("", SPAN(STREAM(YES, FLOATS, "", "")), TENCONV_MALFORMED, "is missing");
    assert_gives("", SPAN(STREAM(YES, FLOATS, KEY("0") KEY("0"), TWO_FLOATS TWO_FLOATS)),
                 TENCONV_MALFORMED, "twice");
    assert_gives("", SPAN(STREAM(YES, FLOATS, KEY("0"), "\3\0\0\0\0\0\0\0" STORED)),
                 TENCONV_MALFORMED, "but has 3");
    assert_gives("", SPAN(STREAM(YES, FLOATS, KEY("0"), TWO_FLOATS "x")), TENCONV_MALFORMED,
                 "follow the last");
    assert_gives("", SPAN("L119547037146038801333356L\n.M\xe9\3."), TENCONV_UNSUPPORTED_FORMAT,
                 "pickle_protocol");
}

static void a_bare_pickle_has_a_stream_for_each_storage(void **state) {
    (void)state;
    span inner = SPAN(STREAM(YES, OF_FLOATS, KEY("0"), TWO_FLOATS));
    uint8_t head[] = "\x80\4" GLOBAL("torch.storage", "_load_from_bytes") "q\0C?";
    head[sizeof head - 2] = (uint8_t)inner.size;
    span start = {sizeof head - 1, head};
    assert_zip(repeat_between(start, inner, 1, SPAN("\x85R.")), "to=json", TENCONV_OK,
               "[1.0,-2.0]");
    assert_zip(repeat_between(start, inner, 1, SPAN("\x85q\1Rh\0h\1R\x86.")), "", TENCONV_MALFORMED,
               "the same bytes");
}

static void a_folder_is_the_first_model_that_it_has(void **state) {
    (void)state;
    span saved = ZIP({"m/data.pkl", W}, STORED_MEMBER);
    span shard = ZIP({"m/data.pkl", SPAN(PICKLE(DICT(KEY("s") FLOATS)))}, STORED_MEMBER);
    outcome safe = run_query("to=safetensors&name=safe", SPAN("[1]"));
    member config = {"config.json", SPAN("{}")}, optimizer = {"optimizer.pt", saved};
    member whole = {"pytorch_model.bin", saved}, part = {"part-1.bin", shard};
    member index = {"pytorch_model.bin.index.json",
                    SPAN("{\"weight_map\":{\"s\":\"part-1.bin\"}}")};
    member safetensors = {"model.safetensors", answer_of(&safe)};
    assert_zip(ZIP(config, optimizer, {"training_args.bin", SPAN(PICKLE("}"))},
                   {"README.md", SPAN("# A")}, whole),
               "to=json", TENCONV_OK, "\"w\"");
    assert_zip(ZIP(optimizer, whole, index, part), "to=json", TENCONV_OK, "\"s\"");
    assert_zip(ZIP(optimizer, whole, index, part, safetensors), "to=json", TENCONV_OK, "\"safe\"");
    assert_zip(ZIP(whole, safetensors), "to=json&from=torch", TENCONV_OK, "\"w\"");
    assert_zip(ZIP(whole, index), "to=json", TENCONV_MISSING_FILE, "part-1.bin");
    assert_zip(ZIP(whole, {"other.pt", shard}), "", TENCONV_UNSUPPORTED_FORMAT, "merge=true");
    assert_zip(ZIP(config, whole, {"2_Dense/pytorch_model.bin", shard}), "",
               TENCONV_AMBIGUOUS_TENSOR, "2 PyTorch models");
    outcome_free(&safe);
    free((void *)saved.data);
    free((void *)shard.data);
}

int main(void) {
    struct CMUnitTest tests[6 + COUNT_OF(rows)] = {
        cmocka_unit_test(other_members_have_their_say),
        cmocka_unit_test(lengths_that_cannot_be_held_are_not_passed_over),
        cmocka_unit_test(a_checksum_is_verified_where_all_values_are_read),
        cmocka_unit_test(the_old_stream_has_its_storages_last),
        cmocka_unit_test(a_bare_pickle_has_a_stream_for_each_storage),
        cmocka_unit_test(a_folder_is_the_first_model_that_it_has)};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        tests[6 + i] =
            (struct CMUnitTest){rows[i].name, has_answer, .initial_state = (void *)&rows[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
