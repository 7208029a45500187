/* One libFuzzer target for every reader. $TENCONV_FUZZ names it: a format, "detect" or "validate".
 */
#include "tests/unit/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = getenv("TENCONV_FUZZ");
    span input = {size, data};
    REQUIRE(target);
    if (strcmp(target, "validate") != 0) {
        check_any_input(strcmp(target, "detect") == 0 ? NULL : target, input);
        return 0;
    }
    /* Whatever was echoed, the answer must be strict JSON. */
    outcome verdicts = run_query("op=validate", input);
    outcome again = run_query("op=tidy&strict=true", answer_of(&verdicts));
    REQUIRE(verdicts.code != TENCONV_OK || again.code == TENCONV_TOO_LARGE ||
            span_equal(answer_of(&again), answer_of(&verdicts)));
    outcome_free(&verdicts);
    outcome_free(&again);
    return 0;
}
