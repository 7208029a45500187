/* JSON objects without a key that detects a format: misspellings, and plain sets. */
#include "cases.h"

static const test_case cases[] = {
    {"value beside dtype", "", "{\"name\":\"m\",\"dtype\":\"float32\",\"value\":[1]}",
     .error = "unknown_field", .path = "value", .has = "mean \"values\""},
    {"a letter dropped", "", "{\"id\":1,\"instance\":[[1]]}", .error = "unknown_field",
     .path = "instance", .has = "mean \"instances\""},
    {"a letter added", "", "{\"outputss\":[1]}", .error = "unknown_field",
     .has = "mean \"outputs\""},
    {"a letter changed, in another case", "", "{\"Predictionz\":[1]}", .error = "unknown_field",
     .has = "mean \"predictions\""},
    {"two letters swapped", "", "{\"tesnors\":[1]}", .error = "unknown_field",
     .has = "mean \"tensors\""},
    {"a field of TensorProto", "", "{\"floatVals\":[1]}", .error = "unknown_field",
     .has = "mean \"float_val\""},
    {"a misspelling beside a shape", "", "{\"shape\":[1],\"input\":[1]}", .error = "unknown_field",
     .has = "mean \"inputs\""},
    {"a plain object", "to=serving-request", "{\"ids\":[1,2],\"vals\":0.5}",
     .output = "{\"inputs\":{\"ids\":[1,2],\"vals\":0.5}}",
     .warnings = "nonstandard_syntax inferred_dtype"},
    {"one with the keys of a tensor", "to=serving-request&from=json", "{\"name\":[\"a\"]}",
     .output = "{\"inputs\":{\"name\":[\"a\"]}}", .warnings = "nonstandard_syntax inferred_dtype"},
    {"a fault in one", "", "{\"x\":[[1],[2,3]]}", .error = "ragged", .path = "x[1]"},
    {"a name twice in one", "to=json", "{\"x\":[1],\"x\":[2]}", .error = "duplicate_field"},
    {"text after one", "", "{\"x\":[1]} 2", .error = "malformed"},
    {"dims are no tensor", "", "{\"dims\":[2],\"vals\":[1,2]}", .error = "malformed"},
    {"a shape is none", "", "{\"shape\":[2],\"vals\":[1,2]}", .error = "unknown_field",
     .path = "vals"},
    {"no member is a list", "", "{\"status\":\"ok\"}", .error = "malformed"},
};

CASES_MAIN(cases)
