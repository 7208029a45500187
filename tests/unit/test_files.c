/* raw, npy, onnx, safetensors, tfrecord and graphs. */
#include "cases.h"

static const test_case cases[] = {
    {"raw is a vector", "from=raw&dtype=int16&to=json", "hex 0100ffff",
     .output = "{\"dtype\":\"int16\",\"shape\":[2],\"values\":[1,-1]}"},
    {"raw may be empty", "from=raw&dtype=int16&to=json", "",
     .output = "{\"dtype\":\"int16\",\"shape\":[0],\"values\":[]}"},
    {"raw with half a value", "from=raw&dtype=int16&to=json", "hex 010000",
     .error = "count_mismatch"},
    {"npy, big-endian and Fortran", "to=json",
     "hex 934e554d505901003f007b2764657363 72273a20273e6932272c2027666f7274 "
     "72616e5f6f72646572273a2054727565 2c20277368617065273a2028324c2c20 "
     "314c2c20334c297d0a00010004000200 0500030006",
     .output = "{\"dtype\":\"int16\",\"shape\":[2,1,3],\"values\":[[[1,2,3]],[[4,5,6]]]}"},
    {"npy bools", "to=json",
     "hex 934e554d5059010038007b2764657363 72273a20277c6231272c2027666f7274 "
     "72616e5f6f72646572273a2046616c73 652c20277368617065273a2028322c29 7d0a0200",
     .has = "[true,false]"},
    {"npy text", "to=json",
     "hex 934e554d5059010036007b2764657363 72273a20273e5532272c2027666f7274 "
     "72616e5f6f72646572273a2046616c73 652c20277368617065273a2028297d0a 000000e900000000",
     .output = "{\"dtype\":\"string\",\"shape\":[],\"values\":\"é\"}"},
    {"npy with a surrogate", "to=json",
     "hex 934e554d5059010036007b2764657363 72273a20273c5531272c2027666f7274 "
     "72616e5f6f72646572273a2046616c73 652c20277368617065273a2028297d0a 00d80000",
     .error = "invalid_value"},
    {"npy from ml_dtypes", "to=json&dtype=bfloat16",
     "hex 934e554d5059010036007b2764657363 72273a20273c5632272c2027666f7274 "
     "72616e5f6f72646572273a2046616c73 652c20277368617065273a2028297d0a c03f",
     .output = "{\"dtype\":\"bfloat16\",\"shape\":[],\"values\":1.5}"},
    {"npy with fields", "to=json",
     "hex 934e554d505901003f007b2764657363 72273a205b282761272c20273c663427 "
     "295d2c2027666f727472616e5f6f7264 6572273a2046616c73652c2027736861 7065273a2028297d0a00000000",
     .error = "unrepresentable"},
    {"npy of dates", "to=json",
     "hex 934e554d5059010039007b2764657363 72273a20273c4d385b735d272c202766 "
     "6f727472616e5f6f72646572273a2046 616c73652c20277368617065273a2028 297d0a0000000000000000",
     .error = "unrepresentable"},
    {"npy that claims much", "to=json",
     "hex 934e554d5059010046007b2764657363 72273a20273c6638272c2027666f7274 "
     "72616e5f6f72646572273a2046616c73 652c20277368617065273a2028313030 "
     "303030302c2031303030303030297d0a",
     .error = "malformed", .has = "cut short"},
    {"npy with a second array", "to=json",
     "hex 934e554d5059010036007b2764657363 72273a20277c7531272c2027666f7274 "
     "72616e5f6f72646572273a2046616c73 652c20277368617065273a2028297d0a 6162",
     .error = "count_mismatch"},
    {"npy has no bfloat16", "to=npy", "{\"dtype\":\"bfloat16\",\"shape\":[],\"values\":1}",
     .error = "unrepresentable", .has = "cast=float32"},
    {"npy has no quantized types", "to=npy", "{\"dtype\":\"qint8\",\"shape\":[],\"values\":1}",
     .has = "'|i1'", .warnings = "dropped_details"},
    {"npy would lose a NUL", "to=npy",
     "{\"dtype\":\"string\",\"shape\":[],\"values\":\"a\\u0000\"}", .error = "unrepresentable"},
    {"npy pads against max_tensor", "to=npy&max_tensor=60",
     "{\"dtype\":\"string\",\"shape\":[2],\"values\":[\"0123456789\",\"\"]}", .error = "too_large"},
    {"onnx packs halves", "to=onnx", "{\"dtype\":\"int4\",\"shape\":[3],\"values\":[1,-2,3]}",
     .output = "hex 080310164a02e103"},
    {"onnx lists packed halves", "to=json", "hex 080310162a03e10103",
     .output = "{\"dtype\":\"int4\",\"shape\":[3],\"values\":[1,-2,3]}"},
    {"onnx writes empty raw_data", "to=onnx", "{\"dtype\":\"float32\",\"shape\":[0],\"values\":[]}",
     .output = "hex 080010014a00"},
    {"onnx counts are exact", "to=json", "hex 080210062a0101", .error = "count_mismatch"},
    {"onnx with the wrong list", "to=json", "hex 10072a0101", .error = "wrong_field",
     .has = "int64_data"},
    {"onnx with external data", "to=json", "hex 10017001", .error = "unrepresentable",
     .has = "external"},
    {"safetensors in order of offsets", "to=json",
     "hex 69000000000000007b2262223a7b2264 74797065223a225538222c2273686170 "
     "65223a5b315d2c22646174615f6f6666 73657473223a5b312c325d7d2c226122 "
     "3a7b226474797065223a225538222c22 7368617065223a5b315d2c2264617461 "
     "5f6f666673657473223a5b302c315d7d 7d0102",
     .output = "{\"tensors\":[{\"name\":\"a\",\"dtype\":\"uint8\",\"shape\":[1],\"values\":[1]},{"
               "\"name\":\"b\",\"dtype\":\"uint8\",\"shape\":[1],\"values\":[2]}]}"},
    {"safetensors with a hole", "to=json",
     "hex 35000000000000007b2261223a7b2264 74797065223a225538222c2273686170 "
     "65223a5b315d2c22646174615f6f6666 73657473223a5b312c325d7d7d0102",
     .error = "malformed", .has = "holes"},
    {"safetensors with an overlap", "to=json",
     "hex 69000000000000007b2261223a7b2264 74797065223a225538222c2273686170 "
     "65223a5b315d2c22646174615f6f6666 73657473223a5b302c315d7d2c226222 "
     "3a7b226474797065223a225538222c22 7368617065223a5b315d2c2264617461 "
     "5f6f666673657473223a5b302c315d7d 7d01",
     .error = "malformed", .has = "overlap"},
    {"safetensors with bytes left over", "to=json",
     "hex 35000000000000007b2261223a7b2264 74797065223a225538222c2273686170 "
     "65223a5b315d2c22646174615f6f6666 73657473223a5b302c315d7d7d0102",
     .error = "malformed", .has = "no tensor"},
    {"safetensors beside an unknown type", "to=raw&tensor=b",
     "hex 69000000000000007b2261223a7b2264 74797065223a224634222c2273686170 "
     "65223a5b315d2c22646174615f6f6666 73657473223a5b302c315d7d2c226222 "
     "3a7b226474797065223a225538222c22 7368617065223a5b315d2c2264617461 "
     "5f6f666673657473223a5b312c325d7d 7d0102",
     .output = "hex 02"},
    {"safetensors keeps a name for itself", "to=safetensors&name=__metadata__",
     "{\"dtype\":\"int8\",\"shape\":[],\"values\":1}", .error = "unrepresentable"},
    {"tfrecord has no names", "to=tfrecord&name=x",
     "{\"dtype\":\"int8\",\"shape\":[],\"values\":65}", .has = "A", .warnings = "dropped_details"},
    {"tfrecord cut short", "to=json", "hex 16000000000000004f61be280801", .error = "malformed",
     .has = "cut short"},
    {"a constant in a function", "to=json",
     "library { function { signature { name: \"f\" } node_def { name: \"c\" op: \"Const\" attr { "
     "key: \"value\" value { tensor { dtype: DT_INT8 int_val: 1 } } } } } }",
     .output = "{\"tensors\":[{\"name\":\"f/c\",\"dtype\":\"int8\",\"shape\":[],\"values\":1}]}"},
    {"only the first graph, and its variables", "to=json",
     "meta_graphs { meta_info_def { any_info { [a.b/c.D] { x: [1, 2] } } } graph_def { node { "
     "name: \"v\" op: \"VarHandleOp\" } } } meta_graphs { graph_def { node { name: \"c\" op: "
     "\"Const\" } } }",
     .output = "{\"tensors\":[]}", .warnings = "variables_not_read"},
    {"a tensor is no graph", "from=graph.pbtxt", "dtype: DT_INT8 int_val: 1", .error = "malformed",
     .has = "from=pbtxt"},
    {"graphs are read only", "to=graph.pb", "[1]", .error = "bad_option", .has = "only be read"},
    {"a cut archive", "to=json", "hex 504b03041400", .error = "malformed", .has = "zip"},
};

CASES_MAIN(cases)
