/* The warning for decimals that an inferred float32 cannot hold. */
#include "cases.h"

#define KEPT .has = "float32", .warnings = "inferred_dtype"
#define LOST .has = "float32", .warnings = "lost_precision inferred_dtype"

static const test_case cases[] = {
    {"timestamps", "to=json", "[1700000000.25, 1700000001.5]", LOST},
    {"a double's digits", "to=json", "0.123456789012", LOST},
    {"a float32's shortest digits", "to=json", "[[0.1], [3.1415927]]", KEPT},
    {"a float32 as a double", "to=json", "0.10000000149011612", KEPT},
    {"its last digit off by two", "to=json", "0.10000000149011614", LOST},
    {"a float32 in full", "to=json", "0.100000001490116119384765625", KEPT},
    {"one unit above it", "to=json", "0.100000001490116119384765626", KEPT},
    {"two units above it", "to=json", "0.100000001490116119384765627", LOST},
    {"one unit below it", "to=json", "0.100000001490116119384765624", KEPT},
    {"two units below it", "to=json", "0.100000001490116119384765623", LOST},
    {"zeros that pad", "to=json", "[0.1000000000, 1.100000000000000000000000e+30]", KEPT},
    {"one unit exactly", "to=json", "[16777217.0, 33554435e0]", KEPT},
    {"two units exactly", "to=json", "33554434.0", LOST},
    {"the least subnormal", "to=json", "1e-45", KEPT},
    {"a subnormal with three digits", "to=json", "1.23e-44", LOST},
    {"what is not finite", "to=json", "[0.5, \"NaN\"]", KEPT},
    {"a dtype that is given", "to=json&dtype=float32", "0.123456789012", .has = "0.12345679"},
};

CASES_MAIN(cases)
