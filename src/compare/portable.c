#include "compare/lanes_loops.h"

const lane_loops portable_lanes = {measure, measure_same, widen, max_ulp};
