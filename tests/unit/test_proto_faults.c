/* Where a fault in a TensorProto is placed, and groups. */
#include "cases.h"

#define TEXT "dtype: DT_UINT8 tensor_shape { dim { size: 9 } }\n"
#define JSON "{\"dtype\": 4, \"tensorShape\": [9],\n"

// clang-format off
static const test_case cases[] = {
    {"a value on a line of its own", "to=json", TEXT "int_val: 1\nint_val: 2\nint_val: 300",
     .error = "out_of_range", .path = "int_val[2]", .place = "80 4:10"},
    {"a value in a list", "to=json", TEXT "int_val: [1, 2, 3, 4, - 5, 6]",
     .error = "out_of_range", .path = "int_val[4]", .place = "71 2:23"},
    {"a list in parts", "to=json", TEXT "int_val: [] int_val: [1,], version_number: 300 # 300\nintVal: 2; int_val: [3, 300]",
     .error = "out_of_range", .path = "int_val[3]", .place = "126 3:25"},
    {"a value of a graph", "to=json",
     "node { op: 'Const' attr { key: 'value' value { tensor {\n" TEXT "int_val: [1, 300] } } } }",
     .error = "out_of_range", .place = "118 3:14"},
    {"a value in ProtoJSON", "to=json", JSON "\"intVal\": [1, \"2\", /* 300 */ 300]}",
     .error = "out_of_range", .place = "62 2:30"},
    {"a lone value", "to=json", JSON "intVal: 300}", .error = "out_of_range", .place = "41 2:9"},
    {"a typed array out of order", "to=json", JSON "\"intVal\": {\"1\": 300, \"0\": 1}}",
     .error = "out_of_range", .path = "int_val[1]", .place = "49 2:17"},
    {"groups that match", "from=pb&to=pb", "hex 0803 a306 ab06 ac06 a406",
     .output = "hex 0803 a306 ab06 ac06 a406"},
    {"an inner group with another end", "from=pb", "hex 0803 a306 ab06 b406 a406",
     .error = "malformed", .has = "ends do not match", .place = "2"},
    {"groups that cross", "from=pb", "hex 0803 a306 ab06 a406 ac06", .error = "malformed"},
    {"a group with no end", "from=pb", "hex 0803 a306 ab06 ac06", .error = "malformed", .has = "cut short"},
    {"an end with no group", "from=pb", "hex 0803 a406", .error = "malformed"},
};
// clang-format on

CASES_MAIN(cases)
