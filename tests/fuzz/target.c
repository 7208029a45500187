/* One libFuzzer target for every reader. $TENCONV_FUZZ names it: a format, "detect" or "validate".
 */
#include "tests/unit/reseal.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *target = getenv("TENCONV_FUZZ");
    span input = {size, data};
    REQUIRE(target);
    if (strcmp(target, "validate") != 0) {
        const char *from = strcmp(target, "detect") == 0 ? NULL : target;
        check_any_input(from, input);
        if (span_starts(input, "PK\3\4")) {
            span sealed = resealed(input);
            check_any_input(from, sealed);
            free((void *)sealed.data);
        }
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
