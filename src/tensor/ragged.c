#include "tensor/ragged.h"

#include "base/ascii.h"
#include "number/cast.h"

bool name_is_of_lengths(span name, span *column) {
    size_t end = name.size;
    while (end && is_digit(name.data[end - 1])) {
        end--;
    }
    end = end && end < name.size && name.data[end - 1] == '#' ? end - 1 : name.size;
    span suffix = span_of("/" ROW_LENGTHS);
    if (end < suffix.size ||
        !span_equal((span){suffix.size, name.data + end - suffix.size}, suffix)) {
        return false;
    }
    *column = (span){end - suffix.size, name.data};
    return true;
}

/* A negative length comes out as more than any tensor has. */
uint64_t row_length_at(const tensor *lengths, uint64_t row) {
    if (lengths->stored == 0) {
        return 0;
    }
    size_t offset = (size_t)least(row, lengths->stored - 1) * dtype_size(lengths->dtype);
    return number_to_bits64(lengths->dtype->number, (const uint8_t *)lengths->data + offset);
}

uint64_t values_in_rows(const tensor *lengths, uint64_t start, uint64_t end) {
    uint64_t total = 0;
    for (; start < least(end, lengths->stored); start++) {
        total = saturating_add(total, row_length_at(lengths, start));
    }
    return saturating_add(total, saturating_mul(end - start, row_length_at(lengths, start)));
}

bool may_be_lengths(const tensor *t) {
    return t->shape.rank == 1 && dtype_is_plain_integer(t->dtype);
}

void rows_of_places(const tensor *lengths, const uint64_t *places, size_t count, uint64_t *rows) {
    uint64_t row = 0;
    uint64_t start = 0; /* of that row's values */
    for (size_t i = 0; i < count; i++) {
        while (row + 1 < lengths->stored && start + row_length_at(lengths, row) <= places[i]) {
            start += row_length_at(lengths, row++);
        }
        /* After a short list all rows are of one length. */
        rows[i] = row + (places[i] - start) / greatest(row_length_at(lengths, row), 1);
    }
}
