/* npy, onnx and safetensors as other libraries write them, and what only looks like them. */
#include "cases.h"

static const test_case cases[] = {
    {"V2 is not float16", "to=json&dtype=float16",
     "hex 934e554d5059010031007b276465736372273a273c5632272c27666f727472616e5f6f7264657227"
     "3a46616c73652c277368617065273a28297d0ac03f",
     .error = "invalid_dtype", .has = "only for bfloat16"},
    {"V2 is no float8", "to=json&dtype=float8_e4m3fn",
     "hex 934e554d5059010031007b276465736372273a273c5632272c27666f727472616e5f6f7264657227"
     "3a46616c73652c277368617065273a28297d0ac03f",
     .error = "invalid_dtype"},
    {"V1 is not quantized", "to=json&dtype=qint8",
     "hex 934e554d5059010031007b276465736372273a273c5631272c27666f727472616e5f6f7264657227"
     "3a46616c73652c277368617065273a28297d0a01",
     .error = "invalid_dtype"},
    {"V4 is nothing", "to=json&dtype=float32",
     "hex 934e554d5059010031007b276465736372273a277c5634272c27666f727472616e5f6f7264657227"
     "3a46616c73652c277368617065273a28297d0a00000000",
     .error = "invalid_dtype", .has = "view()"},
    {"V1 may be int2", "to=json&dtype=int2",
     "hex 934e554d5059010033007b276465736372273a273c5631272c27666f727472616e5f6f7264657227"
     "3a46616c73652c277368617065273a28312c297d0a02",
     .output = "{\"dtype\":\"int2\",\"shape\":[1],\"values\":[-2]}"},
    {"f1 is float8_e5m2", "to=json",
     "hex 934e554d5059010033007b276465736372273a273c6631272c27666f727472616e5f6f7264657227"
     "3a46616c73652c277368617065273a28312c297d0a3e",
     .output = "{\"dtype\":\"float8_e5m2\",\"shape\":[1],\"values\":[1.5]}"},
    {"f1 is no other float8", "to=json&dtype=float8_e4m3fn",
     "hex 934e554d5059010031007b276465736372273a273c6631272c27666f727472616e5f6f7264657227"
     "3a46616c73652c277368617065273a28297d0a3e",
     .error = "invalid_dtype", .has = "float8_e5m2"},
    {"an entry with other keys", "to=raw",
     "hex 53000000000000007b2278223a7b2261223a7b2262223a5b315d7d2c2261223a322c225368617065"
     "223a352c226474797065223a225538222c227368617065223a5b315d2c22646174615f6f66667365"
     "7473223a5b302c315d7d7d07",
     .output = "hex 07"},
    {"another key with broken JSON", "to=raw",
     "hex 3f000000000000007b2278223a7b2261223a5b3120785d2c226474797065223a225538222c227368"
     "617065223a5b315d2c22646174615f6f666673657473223a5b302c315d7d7d07",
     .error = "malformed"},
    {"an entry with two shapes", "to=raw",
     "hex 40000000000000007b2278223a7b227368617065223a5b5d2c226474797065223a225538222c2273"
     "68617065223a5b315d2c22646174615f6f666673657473223a5b302c315d7d7d07",
     .error = "duplicate_field"},
    {"a key in another spelling", "to=raw",
     "hex 34000000000000007b2278223a7b226474797065223a225538222c227368617065223a5b315d2c22"
     "646174614f666673657473223a5b302c315d7d7d07",
     .output = "hex 07"},
    {"white space before the header", "to=raw",
     "hex 3900000000000000200d0a097b2278223a7b226474797065223a225538222c227368617065223a5b"
     "315d2c22646174615f6f666673657473223a5b302c315d7d7d07",
     .output = "hex 07"},
    {"a segment", "to=json", "hex 080110021a04080210034a0107", .error = "unrepresentable",
     .has = "segment"},
    {"an empty segment", "to=json", "hex 080110021a004a0107", .error = "unrepresentable"},
    {"onnx strings are UTF-8", "to=onnx&strict=true",
     "{\"dtype\":\"string\",\"shape\":[2],\"values\":[\"a\",{\"b64\":\"/w==\"}]}",
     .output = "hex 08021008 320161 3201ff", .warnings = "not_portable"},
    {"the name follows strings that repeat", "to=onnx&name=n",
     "dtype: DT_STRING tensor_shape { dim { size: 4 } } string_val: [\"a\", \"bc\"]",
     .output = "hex 08041008 320161 32026263 32026263 32026263 42016e",
     .warnings = "implied_values"},
    {"onnx ends at 2 GiB", "to=onnx&max_tensor=9000000000",
     "dtype: DT_INT8 tensor_shape { dim { size: 2147483647 } }", .error = "too_large",
     .has = "2 GiB"},
    {"a model with no producer", "to=json", "hex 0807 3a03120167 42021011", .has = "\"tensors\"",
     .warnings = "dropped_details"},
    {"a model with no operator set", "to=json", "hex 0802 120170 3a03120167", .has = "\"tensors\"",
     .warnings = "dropped_details"},
    {"a model with an empty graph", "to=json", "hex 0807 3a00 42040a001011", .has = "\"tensors\"",
     .warnings = "dropped_details"},
    {"a model is not pb", "from=pb&to=json", "hex 0807 3a03120167 42021011", .error = "malformed",
     .has = "not pb"},
    {"a model is no ONNX tensor", "from=onnx&to=json", "hex 0807 3a03120167 42021011",
     .error = "malformed", .has = "onnx-model"},
    {"an int_val that could be a graph", "to=json", "hex 0803 120412020803 3a03120167",
     .output = "{\"dtype\":\"int32\",\"shape\":[3],\"values\":[18,1,103]}"},
    {"a string that could be an operator set", "to=json", "hex 0807 42021011", .has = "u0010"},
};

CASES_MAIN(cases)
