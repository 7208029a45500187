#include "output/pump_steps.h"

uint8_t *pump_step(cpu_level cpu, const step *current, step_state *state, uint8_t *out,
                   size_t room) {
    switch (current->kind) {
    case STEP_LIST:
        return pump_list(cpu, current, state, out, room);
    case STEP_REPEAT:
        return pump_repeats(current, state, out, room);
    case STEP_VARINTS:
        return pump_varints(current, state, out, room);
    case STEP_OWN:
        return current->pump(cpu, current->data, state, out, room);
    default:
        return pump_bytes(cpu, current, state, out, room);
    }
}
