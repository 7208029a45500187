#include "base/scratch.h"

context *scratch_new(context *outer) {
    context *scratch = allocate(outer, 1, sizeof *scratch);
    if (!scratch) {
        return outer;
    }
    scratch->job = outer->job;
    arena_start_inner(&outer->memory, &scratch->memory);
    return scratch;
}

void scratch_clear(context *scratch) {
    if (!failed(scratch)) {
        arena_free(&scratch->memory);
    }
}
