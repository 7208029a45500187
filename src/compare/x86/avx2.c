#include "compare/lanes_loops.h"

const lane_loops avx2_lanes = {measure, measure_same, widen, max_ulp};
