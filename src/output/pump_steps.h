/* How each kind of step is written; for the plan and the pump only. A pump_* function gets at least
 * the pump's least room, writes something, advances `state`, and returns the end of what it wrote.
 */
#ifndef OUTPUT_PUMP_STEPS_H
#define OUTPUT_PUMP_STEPS_H

#include "output/step.h"

enum { ESCAPE_MAX_BYTES = 4 };

/* For a step of any kind. */
uint8_t *pump_step(cpu_level cpu, const step *current, step_state *state, uint8_t *out,
                   size_t room);

/* For STEP_RAW, STEP_BASE64 and STEP_ESCAPED. `out` has room for ESCAPE_MAX_BYTES a byte. */
uint8_t *encode_bytes(cpu_level cpu, step_kind kind, span bytes, uint8_t *out);
uint8_t *pump_bytes(cpu_level cpu, const step *current, step_state *state, uint8_t *out,
                    size_t room);

uint8_t *pump_repeats(const step *current, step_state *state, uint8_t *out, size_t room);
uint8_t *pump_varints(const step *current, step_state *state, uint8_t *out, size_t room);

/* A bound on the list's opening, its closing, and any gap between two of its values. */
size_t list_longest_gap(const list_layout *layout);
uint8_t *pump_list(cpu_level cpu, const step *current, step_state *state, uint8_t *out,
                   size_t room);

#endif
