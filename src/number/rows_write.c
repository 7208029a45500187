#include "number/gaps.h"
#include "number/text.h"
#include "number/x86/avx2.h"

SPECIALIZED uint8_t *write_each(number_type type, non_finite_style style, const uint8_t *values,
                                size_t count, number_rows *rows, uint8_t *out) {
    const padded_gap gaps[2] = {pad_gap(rows->between), pad_gap(rows->row_end)};
    number_rows place = *rows;
    for (size_t i = 0; i < count; i++) {
        out = put_number(type, values + i * type_traits[type].size, style, out);
        pass_gap(&place);
        out = put_gap(&gaps[place.column == 0], out);
    }
    rows->column = place.column;
    return out;
}

uint8_t *number_write_rows(cpu_level cpu, number_type type, non_finite_style style,
                           const void *values, size_t count, number_rows *rows, uint8_t *out) {
    size_t done = WITH_AVX2(cpu, avx2_write_rows(type, style, values, count, rows, &out), 0);
    if (done == count) {
        return out;
    }
    const uint8_t *rest = (const uint8_t *)values + done * type_traits[type].size;
#define WRITE(constant) out = write_each(constant, style, rest, count - done, rows, out)
    SPECIALIZE(type, WRITE)
    return out;
}
