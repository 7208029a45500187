/* Prints among the words of a log. */
#include "cases.h"

#define TENSOR(name, dtype, shape, values)                                                         \
    "{\"name\":\"" name "\",\"dtype\":\"" dtype "\",\"shape\":" shape ",\"values\":" values "}"
#define PAIR(name, values) TENSOR(name, "int64", "[2]", values)
#define SET(first, second) "{\"tensors\":[" first "," second "]}"
#define X PAIR("x", "[1,2]")
#define TWO_X SET(X, PAIR("x#2", "[3,4]"))
#define LIST_X TENSOR("x", "int32", "[4]", "[1,2,3,4]")
#define WORDS "dropped_details"
#define JS_MEMBERS_TEXT "dims: [ 2 ], type: 'int64', data: BigInt64Array(2) [ 1n, 2n ]"

static const test_case cases[] = {
    /* Names */
    {"a label", "to=json", "x: tensor([1, 2])", .output = X},
    {"a label on the line above", "to=json", "x =\ntensor([1, 2])", .output = X},
    {"a label twice", "to=json", "x=tensor([1, 2]) x=tensor([3, 4])", .output = TWO_X},
    {"levels are no labels", "to=json", "INFO:root:tensor([1, 2])\nWARNING: tensor([3, 4])",
     .output = SET(PAIR("0", "[1,2]"), PAIR("1", "[3,4]")), .warnings = WORDS},
    {"pairs in a wrapper", "to=json", "OrderedDict([('x', tensor([1, 2]))])", .output = X,
     .warnings = WORDS},
    {"plain values beside a print", "to=json", "Output(loss=None, epoch=3, x=tensor([1, 2]))",
     .output = X, .warnings = WORDS},

    /* Prefixes */
    {"ranks in turns", "to=json",
     "[rank0]: x: tensor([1,\n[rank1]: x: tensor([3,\n[rank1]:  4])\n[rank0]:  2])\n",
     .output = TWO_X, .warnings = WORDS},
    {"srun's ranks", "to=json", "0: x: tensor([1,\n1: x: tensor([3,\n0:  2])\n1:  4])\n",
     .output = TWO_X, .warnings = WORDS},
    {"docker compose", "to=json", "api-1 | x: tensor([1,\ndb-1  | 7,\napi-1 |  2])\n", .output = X,
     .warnings = WORDS},
    {"kubectl", "to=json",
     "[pod/a-bc] x: tensor([1,\n[pod/a-de] x: tensor([3,\n[pod/a-bc] 2])\n[pod/a-de] 4])",
     .output = TWO_X, .warnings = WORDS},
    {"times, CRLF and colours", "to=json",
     "\x1b[2m[04:10:59]\x1b[0m x: tensor([1,\r\n\x1b[2m[04:11:00]\x1b[0m  2])\r\n", .output = X,
     .warnings = WORDS},
    {"TensorFlow's matrix below a prefix", "to=json",
     "a | x: tf.Tensor(\na | [[1]\na |  [2]], shape=(2, 1), dtype=int8)",
     .output = TENSOR("x", "int8", "[2,1]", "[[1],[2]]"), .warnings = WORDS},
    {"rich's margin, with its link", "to=json",
     "INFO x: tensor([1,   \x1b]8;;file:///a.py\x1b\\a.py\x1b]8;;\x1b\\:4\n     2])", .output = X,
     .warnings = WORDS},
    {"rich's margin after a list", "to=json", "INFO x: [1 2 3 4]   a.py:4\n", .output = LIST_X,
     .warnings = WORDS " inferred_dtype"},
    {"line numbers and tabs", "to=json", " 41\tx: [1 2\n 42\t 3 4]\n", .output = LIST_X,
     .warnings = WORDS " inferred_dtype"},
    {"line numbers that could be values", "to=json", "41 x: [1 2\n42  3 4]\n", .error = "malformed",
     .has = "another prefix", .place = "11 2:1"},
    {"a progress bar before", "to=json",
     " 0%| | 0/2 [00:00<?]\r50%|#| 1/2 [00:01]x: tensor([1, 2])", .output = X, .warnings = WORDS},
    {"a progress bar inside", "to=json", "y: tensor(1)\nx: [[1 2]\n50%|#| 1/2\n [3 4]]",
     .error = "malformed", .has = "no other output", .place = "23 3:1"},
    {"pytest's line ends", "to=json", "E   where x = tensor([1,\\n   2])", .output = X,
     .warnings = WORDS},
    {"an error's place behind prefixes", "to=json", "a | x: array([1,\na |  300], dtype=uint8)",
     .error = "out_of_range", .has = "300", .place = "22 2:6"},

    /* Lists */
    {"a labelled list", "to=json", "step 1 x: [1, 2, 3, 4]\nrank: [0]\n", .output = LIST_X,
     .warnings = WORDS " inferred_dtype"},
    {"a label above a list is no header", "to=json", "x:\n[1, 2, 3, 4]\n", .output = LIST_X,
     .warnings = "inferred_dtype"},
    {"a list with no label", "to=json", "step [1 2]\n", .error = "unsupported_format",
     .has = "no label", .place = "5 1:6"},
    {"the shape of another tensor", "to=json", "Tensor(shape=[2, 3])\nx: tensor([1, 2])",
     .output = X, .warnings = WORDS},
    {"the shapes in a graph", "to=json",
     "Data(x=[34, 34], y=[34])\nHeteroData(\n  a={ x=[4, 8] }\n)\nx: tensor([1, 2])", .output = X,
     .warnings = WORDS},
    {"a graph alone has no values", "to=json&from=print", "DataBatch(x=[9, 7], edge_index=[2, 40])",
     .error = "malformed"},
    {"a field of a TensorProto", "to=json", "INFO got half_val: [15360, 16384]",
     .error = "malformed", .has = "field of a TensorProto"},
    {"a body after a prefix", "to=json",
     "INFO got "
     "{\"inputs\":[{\"name\":\"x\",\"shape\":[2,2],\"datatype\":\"FP32\",\"data\":[1,2,3,4]}]}",
     .error = "malformed", .has = "Remove the words around the JSON"},
    {"values before their shape, in a dict of several lines", "to=json",
     "INFO got {'values': [1, 2],\n 'shape': [2, 1]}", .error = "malformed", .has = "these braces"},
    {"a body of one axis", "to=json", "INFO got {\"shape\":[2],\"data\":[1,2]}",
     .error = "malformed", .has = "these braces"},
    {"a body of one value", "to=json", "INFO got {\"shape\":[1,1],\"data\":[7]}",
     .error = "malformed", .has = "these braces"},
    {"a dtype after the values", "to=json", "INFO got {\"data\":[1,2],\"datatype\":\"FP16\"}",
     .error = "malformed", .has = "these braces"},
    {"a body of which nothing is read", "to=json",
     "INFO {'shape': [1], 'data': [7]} gave tensor([3, 4])", .has = "[3,4]",
     .warnings = "dropped_details"},
    {"a shape in other braces than the values", "to=json&tensor=data",
     "INFO {'shape': [2, 1]} then {'data': [7, 8]}", .has = "[7,8]",
     .warnings = "dropped_details inferred_dtype"},
    {"a message as Node prints it", "to=json",
     "{\n  dtype: 1,\n  tensorContent: Uint8Array(0) [],\n  floatVal: [ 1.5, 2.5 ]\n}",
     .error = "malformed", .has = "JSON.stringify"},
    {"a title whose next line ends the text", "to=json", "a\nTensor\r\t\t\xe2~",
     .error = "unsupported_format"},
    {"a number in a list of prints", "to=json", "got [tensor(1), 2]", .error = "malformed",
     .has = "plain number", .place = "16 1:17"},
    {"a list of prints that is cut", "to=json", "got [tensor(1),\n", .error = "malformed",
     .has = "partial=true"},
    {"values left out", "to=json", "x: tensor([1,  ..., 2])", .error = "malformed",
     .has = "partial=true"},
    {"the values on show", "to=json&partial=true", "x: array([1, ..., 2], shape=(9,))", .output = X,
     .warnings = "cut_short"},

    /* Source code */
    {"a traceback alone", "to=json", "  File \"a.py\", line 3, in f\n    y = tensor([9, 9])\n",
     .error = "unsupported_format", .has = "source code"},
    {"a traceback behind times of two lengths", "to=json",
     "04:10:32.123 x: tensor([1, 2])\n04:10:32.123456   File \"a.py\", line 3, in f\n"
     "04:10:32.2     y = [9, 9]\n",
     .output = X, .warnings = WORDS},
    {"a traceback with no-break spaces", "to=json",
     "\u00a0 File \"a.py\", line 3, in f\n\u00a0 \u00a0 y = [9, 9]\nx: tensor([1, 2])", .output = X,
     .warnings = WORDS},
    {"prompts", "to=json",
     ">>> y = tensor([9])\nIn [1]: tensor([9])\n(Pdb) y = tensor([9])\nx: tensor([1, 2])",
     .output = X, .warnings = WORDS},
    {"pytest's listing", "to=json",
     "    def test_a():\n        y = [9, 9]\n>       f(tensor([9]))\nE       x: tensor([1, 2])\n",
     .output = X, .warnings = WORDS},
    {"calls and quotes", "to=json", "ran np.array([9]) and \"tensor([9])\" x: tensor([1, 2])",
     .output = X, .warnings = WORDS},
    {"an operator", "to=json", "x = tensor([1, 2]) * 2", .error = "malformed", .has = "operator",
     .place = "19 1:20"},
    {"a cell of a table", "to=json&tensor=note", "n,note\n1,\"x: tensor([1, 2])\"\n2,tensor(3)\n",
     .output = TENSOR("note", "string", "[2]", "[\"x: tensor([1, 2])\",\"tensor(3)\"]"),
     .warnings = "inferred_dtype"},
    {"a table with no numbers", "to=json", "a,b\nc,tensor(3)\n", .error = "unsupported_format",
     .has = "from=csv"},
    {"a string of JSON", "to=json&dtype=string", "[\"x: tensor([1, 2])\"]",
     .output = "{\"dtype\":\"string\",\"shape\":[1],\"values\":[\"x: tensor([1, 2])\"]}"},

    /* JavaScript */
    {"console.log", "to=json",
     "web | ready\nweb | x: Tensor {\nweb |   " JS_MEMBERS_TEXT "\nweb | }", .output = X,
     .warnings = WORDS},
    {"console.log with doubled line ends", "to=json",
     "ready\r\r\nx: Tensor {\r\r\n  " JS_MEMBERS_TEXT "\r\r\n}", .output = X, .warnings = WORDS},
    {"console.log, cut short", "to=json", "ready\nx: Tensor {\n  " JS_MEMBERS_TEXT ",\n",
     .error = "malformed", .has = "cut short"},
    {"a tensor that shows no values", "to=json",
     "got Tensor {\n  kept: false,\n  shape: [ 2, 3 ]\n}\nx: tensor([1, 2])", .output = X,
     .warnings = WORDS},

    /* Notebooks */
    {"a notebook's outputs", "to=json",
     "{\"cells\": [{\"cell_type\": \"code\", \"source\": [\"y: tensor([9])\"], \"outputs\": ["
     "{\"text\": [\"x: tensor([1,\\n\", \" 2])\"]},"
     "{\"data\": {\"text/plain\": \"x: tensor([3, 4])\"}}]}]}",
     .output = TWO_X},
    {"lines from a notebook's file", "to=json", "\"x: tensor([1,\\n\",\n\" 2])\"\n", .output = X},
    {"a notebook that was not run", "to=json",
     "{\"cells\": [{\"cell_type\": \"code\", \"source\": [\"tensor([9])\"], \"outputs\": []}]}",
     .error = "unsupported_format", .has = "run the cell"},

    /* libtorch */
    {"libtorch", "to=json", "x:  1\n 2\n[ CUDALongType{2} ]", .output = X},
    {"libtorch's scale runs into its heading", "to=json",
     "x: Columns 1 to 20.001 *\n 1.0000 2.5000\n\nColumns 3 to 30.001 *\n-3.0000\n"
     "[ CPUDoubleType{1,3} ]",
     .output = TENSOR("x", "float64", "[1,3]", "[[0.001,0.0025,-0.003]]"),
     .warnings = "rounded_print"},
    {"libtorch's blocks", "to=json&layout=flat",
     "x: (1,1,.,.) = \n 1\n\n(2,1,.,.) = \n 3\n\n(1,2,.,.) = \n 2\n\n(2,2,.,.) = \n 4\n"
     "[ CPUIntType{2,2,1,1} ]",
     .output = TENSOR("x", "int32", "[2,2,1,1]", "[1,2,3,4]")},
    {"libtorch in two services", "to=json",
     "a | x: 1\nb | x: 3\na |  2\nb |  4\na | [ CPULongType{2} ]\nb | [ CPULongType{2} ]",
     .output = TWO_X, .warnings = WORDS},
    {"other output among libtorch's rows", "to=json", " 1\nstep 7\n 2\n[ CPULongType{2} ]",
     .error = "count_mismatch", .has = "no more rows"},
    {"libtorch's integer with an exponent", "to=json", " 1.2346e+14\n[ CPULongType{1} ]",
     .error = "invalid_value", .has = "digits"},
};

CASES_MAIN(cases)
