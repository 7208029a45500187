/* The format embeddings. */
#include "cases.h"

#define BODY(items)                                                                                \
    "{\"object\":\"list\",\"data\":[" items "],\"model\":\"m\",\"usage\":{\"a\":1,\"b\":2}}"
#define ITEM(index, values) "{\"index\":" #index ",\"embedding\":" values "}"
#define BARE(values) "{\"embedding\":" values "}"
#define HALF_AND_ONE "\"AAAAPwAAgD8=\""

static const test_case cases[] = {
    {"by their indexes", "to=json", BODY(ITEM(7, "[3,4]") "," ITEM(2, "[1,2]")),
     .output = "{\"tensors\":[{\"name\":\"embedding\",\"dtype\":\"float32\",\"shape\":[2,2],"
               "\"values\":[[1.0,2.0],[3.0,4.0]]}],\"metadata\":{\"model\":\"m\"}}"},
    {"indexes in quotes", "to=json", BODY(ITEM("10", "[1]") "," ITEM(9.0, "[2]")),
     .has = "[[2.0],[1.0]]"},
    {"an index twice", "to=json", BODY(ITEM(1, "[1]") "," ITEM(0, "[2]") "," ITEM(0, "[3]")),
     .has = "[[1.0],[2.0],[3.0]]"},
    {"an item with none", "to=json", BODY(ITEM(1, "[1]") "," BARE("[2]")), .has = "[[1.0],[2.0]]"},
    {"base64 beside a list", "to=json", BODY(ITEM(1, HALF_AND_ONE) "," ITEM(0, "[3,4]")),
     .has = "[[3.0,4.0],[0.5,1.0]]"},
    {"an escaped slash", "to=json", BODY(BARE("\"AAD\\/Pw==\"")), .has = "[[1.9921875]]"},
    {"no items", "to=json&from=embeddings", BODY(""), .has = "\"shape\":[0,0]"},
    {"other members", "to=json", "{\"id\":\"a\",\"data\":[{\"text\":\"b\",\"embedding\":[1]}]}",
     .has = "[[1.0]]", .warnings = "dropped_details"},
    {"arithmetic takes it", "to=json&multiply=2,4", BODY(BARE(HALF_AND_ONE)), .has = "[[1.0,4.0]]"},

    {"lists of two sizes", "to=json", BODY(BARE("[1,2]") "," BARE("[3]")), .error = "ragged"},
    {"base64 of two sizes", "to=json", BODY(BARE(HALF_AND_ONE) "," BARE("\"AAAAPw==\"")),
     .error = "ragged", .path = "data[1].embedding"},
    {"a part of a float", "to=json", BODY(BARE("\"AAAA\"")), .error = "count_mismatch"},
    {"three bytes, with their dtype", "to=json&dtype=int8",
     BODY(BARE("\"AQL/\"") "," BARE("[4,5,6]")), .has = "[[1,2,-1],[4,5,6]]"},
    {"bytes that are no bools", "to=json&dtype=bool", BODY(BARE("\"AQL/\"")),
     .error = "out_of_range"},
    {"no base64", "to=json", BODY(BARE("\"a b\"")), .error = "invalid_value"},
    {"null", "to=json", BODY(BARE("[1]") "," BARE("null")), .error = "invalid_value",
     .path = "data[1].embedding"},
    {"an item without one", "to=json", BODY(BARE("[1]") ",{}"), .error = "invalid_value",
     .path = "data[1]"},
    {"two in an item", "to=json", BODY(BARE("[1],\"embedding\":[2]")), .error = "duplicate_field"},
    {"data twice", "to=json", BODY(BARE("[1]") "],\"data\":["), .error = "duplicate_field"},
    {"too large", "to=json", BODY(BARE("[1e39]")), .error = "out_of_range"},
    {"no data", "to=json&from=embeddings", "{\"model\":\"m\"}", .error = "invalid_value"},
};

CASES_MAIN(cases)
