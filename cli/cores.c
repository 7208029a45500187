#include "cli/cores.h"

#include "common/crew.h"
#include "common/machine.h"

/* The threads end with the program. */
void cores_lend(tenconv_job *job) {
    static thread_crew crew;
    static crew_offer offer;
    crew_init(&crew, (size_t)machine_cores());
    crew_join(&crew, &offer, job);
}
