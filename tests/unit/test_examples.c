/* tf.train.Example, alone and in files of records. */
#include "spelled.h"

#define HALF "0000003f"
#define SORTED                                                                                     \
    SET(NAMED("B", "string", "1", "[\"x\"]") "," NAMED("aa", "float32", "1", "[0.5]") "," NAMED(   \
        "b", "int64", "2", "[1,-1]"))
#define UNSORTED INTS("b", "01 ffffffffffffffffff01") FLOATS("aa", HALF) STRING("B", "'x'")
#define A_IS(dims, values) SET(NAMED("a", "int64", dims, values))
#define RAGGED(count, values, rows, lengths)                                                       \
    SET(NAMED("a", "int64", count, values) "," NAMED("a/row_lengths", "int64", rows, lengths))

static const test_case cases[] = {
    {"binary is sorted by bytes", "to=json", "wire 1{" UNSORTED "}", .output = SORTED},
    {"text is sorted", "to=json",
     "features { feature { key: 'b' value { int64_list { value: [1, -1] } } }"
     " feature { key: 'B' value { bytes_list { value: 'x' } } }"
     " feature { key: 'aa' value { float_list { value: 0.5 } } } }",
     .output = SORTED},
    {"JSON is sorted", "to=json",
     "{\"features\":{\"feature\":{\"b\":{\"int64List\":{\"value\":[\"1\",-1]}},"
     "\"aa\":{\"float_list\":{\"value\":[0.5]}},\"B\":{\"bytesList\":{\"value\":[\"eA==\"]}}}}}",
     .output = SORTED},
    {"a body with features is no Example", "to=json", "{\"features\":[1,2]}", .error = "malformed"},
    {"no features, in JSON", "to=json", "{\"features\":{}}", .output = SET("")},
    {"no features, in binary", "to=json", "wire 1{}", .output = SET("")},
    {"a request with an empty spec stays one", "from=predict-request.pb&to=json", "wire 1{}",
     .output = SET("")},
    {"no kind", "to=json", "wire 1{" ENTRY("a", "") "}",
     .output = SET(NAMED("a", "float32", "0", "[]"))},
    {"no value, in text", "to=json", "features { feature { key: 'a' } }",
     .output = SET(NAMED("a", "float32", "0", "[]"))},
    {"packed and not", "to=json", "wire 1{" ENTRY("a", "3{0807 1{01 8001} 08ac02}") "}",
     .output = A_IS("4", "[7,1,128,300]")},
    {"floats that are not packed", "to=json", "wire 1{" ENTRY("a", "2{0d" HALF "0d" HALF "}") "}",
     .output = SET(NAMED("a", "float32", "2", "[0.5,0.5]"))},
    {"the last of one name stays", "to=json",
     "wire 1{" FLOATS("a", HALF HALF HALF) "} 1{" INTS("a", "02") "}", .output = A_IS("1", "[2]")},
    {"lists of one kind merge, and the last kind stays", "to=json",
     "wire 1{1{2{3{1{09}} 1{1{'x'}} 3{1{01}}} 1{'a'} 2{3{1{02}} 3{1{03}}}}}",
     .output = A_IS("3", "[1,2,3]")},
    {"a SequenceExample loses its lists", "from=example.pb&to=json",
     "wire 1{" INTS("a", "01") "} 2{1{}}", .output = A_IS("1", "[1]"),
     .warnings = "unknown_fields"},
    {"part of a float", "to=json", "wire 1{" FLOATS("a", "0000") "}", .error = "malformed",
     .has = "whole number"},
    {"part of a varint", "to=json", "wire 1{" INTS("a", "0180") "}", .error = "malformed"},
    {"65 bits", "to=json", "wire 1{" INTS("a", "ffffffffffffffffff02") "}", .error = "malformed",
     .has = "64 bits"},
    {"a name is UTF-8", "to=json", "wire 1{1{1{ff} 2{}}}", .error = "malformed", .has = "UTF-8"},
    {"another message", "from=example.pb", "wire 0801 2{}", .error = "malformed", .has = "from=pb"},

    {"written in the set's order", "to=example.pb",
     SET(NAMED("b", "int64", "2", "[1,-1]") "," NAMED("aa", "float32", "", "0.5") "," NAMED(
         "B", "string", "1", "[\"x\"]")),
     .output = "wire 1{" UNSORTED "}"},
    {"an empty list keeps its kind", "to=example.protojson", A_IS("0", "[]"),
     .output = "{\"features\":{\"feature\":{\"a\":{\"int64List\":{}}}}}"},
    {"narrow dtypes", "to=example.pb",
     SET(NAMED("a", "bool", "2", "[true,false]") "," NAMED("h", "bfloat16", "1", "[0.5]")),
     .output = "wire 1{" INTS("a", "0100") FLOATS("h", HALF) "}", .warnings = "dropped_details"},
    {"a matrix", "to=example.pb", A_IS("1,2", "[[1,2]]"), .output = "wire 1{" INTS("a", "0102") "}",
     .warnings = "dropped_details"},
    {"a short list", "to=example.pb&name=a",
     "dtype: DT_INT64 tensor_shape { dim { size: 3 } } int64_val: [1, 2]",
     .output = "wire 1{" INTS("a", "010202") "}", .warnings = "implied_values"},
    {"float64", "to=example.pb", ALONE("float64", "1", "[1]"), .error = "unrepresentable",
     .has = "cast=float32"},
    {"complex", "to=example.pb", ALONE("complex64", "1", "[[1,0]]"), .error = "unrepresentable"},
    {"past int64", "to=example.pb", ALONE("uint64", "2", "[1,9223372036854775808]"),
     .error = "unrepresentable", .has = "element [1] is 9223372036854775808"},

    {"one value a record", "to=json", "wire " ROW(INTS("a", "01")) ROW(INTS("a", "02")),
     .output = A_IS("2", "[1,2]")},
    {"two a record", "to=json", "wire " ROW(INTS("a", "0102")) ROW(INTS("a", "0304")),
     .output = A_IS("2,2", "[[1,2],[3,4]]")},
    {"none in any record", "to=json", "wire " ROW(ENTRY("a", "3{}")) ROW(""),
     .output = A_IS("2,0", "[]")},
    {"ragged", "to=json", "wire " ROW(INTS("a", "01")) ROW(INTS("a", "0203")),
     .output = RAGGED("3", "[1,2,3]", "2", "[1,2]")},
    {"absent, or of no kind", "to=json", "wire <>" ROW(ENTRY("a", "")) ROW(INTS("a", "07")),
     .output = RAGGED("1", "[7]", "3", "[0,0,1]")},
    {"keys change their order", "to=json",
     "wire " ROW(INTS("b", "01") INTS("a", "02"))
         ROW(INTS("a", "03") INTS("b", "04") INTS("a", "05")),
     .output = SET(NAMED("a", "int64", "2", "[2,5]") "," NAMED("b", "int64", "2", "[1,4]"))},
    {"inspect finds each column after the first", "op=inspect",
     "wire " ROW(INTS("a", "01") ENTRY("s", "1{1{'x'}} 1{1{'y'}}")),
     .has = "\"head\":[\"x\",\"y\"]"},
    {"only the lengths", "to=json&tensor=a/row_lengths", "wire " ROW(INTS("a", "01")) ROW(""),
     .output = NAMED("a/row_lengths", "int64", "2", "[1,0]")},
    {"two kinds", "to=json", "wire " ROW(INTS("a", "01")) ROW(FLOATS("a", HALF)),
     .error = "invalid_value", .has = "in record 0 it has int64_list"},
    {"a bad record is named", "to=json", "wire " ROW(INTS("a", "01")) "<0801>",
     .error = "malformed", .has = "record 1"},
    {"one record", "to=json&record=1", "wire " ROW(INTS("z", "01")) ROW(UNSORTED) "<ff>",
     .output = SORTED},
    {"columns count against max_tensor", "op=inspect&max_tensor=20",
     "wire " ROW(INTS("a", "0102") INTS("b", "0102")), .error = "too_large", .has = "tensor=NAME"},
    {"only the column that is taken counts", "op=inspect&max_tensor=20&tensor=b",
     "wire " ROW(INTS("a", "0102") INTS("b", "0102")), .has = "\"shape\":[1,2]"},

    {"rows out", "to=examples",
     SET(NAMED("s", "string", "2", "[\"x\",\"\"]") "," NAMED("a", "int64", "2,2",
                                                             "[[1,2],[3,300]]")),
     .output = "wire " ROW(STRING("s", "'x'") INTS("a", "0102"))
         ROW(STRING("s", "") INTS("a", "03ac02"))},
    {"ragged out, with the lengths first", "to=examples",
     SET(NAMED("a/row_lengths", "uint8", "2", "[0,2]") "," NAMED("a", "float32", "2", "[0.5,0.5]")),
     .output = "wire " ROW(ENTRY("a", "2{}")) ROW(FLOATS("a", HALF HALF))},
    {"lengths alone are a feature", "to=examples", SET(NAMED("a/row_lengths", "int64", "1", "[5]")),
     .output = "wire " ROW(INTS("a/row_lengths", "05"))},
    {"a third dimension", "to=examples", A_IS("1,1,2", "[[[1,2]]]"),
     .output = "wire " ROW(INTS("a", "0102")), .warnings = "dropped_details"},
    {"lengths that do not add up", "to=examples", RAGGED("2", "[1,2]", "1", "[1]"),
     .error = "unrepresentable", .has = "adds up to 1"},
    {"a negative length", "to=examples", RAGGED("1", "[1]", "3", "[-1,1,1]"),
     .error = "unrepresentable", .has = "is -1"},
    {"unequal rows", "to=examples",
     SET(NAMED("a", "int64", "1", "[1]") "," NAMED("b", "int64", "2", "[1,2]")),
     .error = "unrepresentable", .has = "2 rows"},
    {"a scalar has no rows", "to=examples", A_IS("", "1"), .error = "unrepresentable",
     .has = "example.pb"},
    {"rows with no values weigh too", "to=examples", A_IS("1000000000000,0", "[]"),
     .error = "too_large"},
};

SPELLED_MAIN(cases)
