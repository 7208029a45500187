#include "format/records/uniform.h"

#include "base/blocks.h"
#include "number/bits.h"
#include "number/varints.h"
#include "text/chunks.h"

enum { BLOCK_BYTES = 32 * 1024, ROUND_BLOCKS = 64 };

typedef struct uniform_round {
    cpu_level cpu;
    const feature_table *table;
    uint8_t *const *outs; /* NULL where the records are only checked */
    uint64_t first;       /* the index of the record whose values `outs` start with */
    record_run blocks[ROUND_BLOCKS];
    bool is_uniform[ROUND_BLOCKS];
} uniform_round;

/* Takes the message's first field, which must be this one, and shorter than 2 MiB. */
SPECIALIZED bool take_field(span *rest, unsigned id, span *content) {
    const uint8_t *at = rest->data;
    if (UNLIKELY(rest->size < 2 || at[0] != (id << 3 | WIRE_BYTES))) {
        return false;
    }
    size_t header = 2, size = at[1];
    if (UNLIKELY(size >= 0x80)) {
        if (rest->size < 0x80 || (at[2] & at[3]) >= 0x80) {
            return false;
        }
        header = 3 + (at[2] >= 0x80);
        size =
            (size & 0x7f) | (size_t)(at[2] & 0x7f) << 7 | (header == 4 ? (size_t)at[3] << 14 : 0);
    }
    if (UNLIKELY(header + size > rest->size)) {
        return false;
    }
    *rest = (span){rest->size - header - size, at + header + size};
    *content = (span){size, at + header};
    return true;
}

/* Replaces a message by its only field. */
SPECIALIZED bool enter_field(span *part, unsigned id) {
    span rest = *part;
    return take_field(&rest, id, part) && rest.size == 0;
}

static inline bool take_strings(span list, uint64_t count, span *out) {
    span text;
    for (uint64_t i = 0; i < count; i++) {
        if (!take_field(&list, 1, &text)) {
            return false;
        }
        if (out) {
            out[i] = text;
        }
    }
    return list.size == 0;
}

/* `out` may be NULL. */
static inline bool take_values(const column *of, span list, uint8_t *out) {
    if (of->kind == FEATURE_BYTES) {
        return take_strings(list, of->width, (span *)(void *)out);
    }
    if (!enter_field(&list, 1) || list.size == 0) {
        return false;
    }
    if (of->kind == FEATURE_FLOAT) {
        return list.size == 4 * of->width && (!out || put_short(out, list));
    }
    span packed = list; /* so that `list` stays in registers */
    return span_end(list)[-1] < 0x80 && varints_count(list) == of->width &&
           (!out || feature_copy_varints(&packed, out));
}

/* Writers keep no order in a map, but most repeat the same one. Gives `count` if there is none. */
static inline size_t find_name(const column *columns, size_t count, size_t expected, span name) {
    for (size_t tried = 0; tried < count; tried++, expected++) {
        expected = expected == count ? 0 : expected;
        if (columns[expected].name.size == name.size &&
            starts_as(columns[expected].name.data, name)) {
            return expected;
        }
    }
    return count;
}

static inline bool take_record(const uniform_round *round, record one) {
    const column *columns = table_column(round->table, 0);
    const size_t count = VECTOR_COUNT(round->table->columns, column);
    span entries = one.data, entry, name;
    if (!enter_field(&entries, 1)) {
        return false;
    }
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        if (!take_field(&entries, 1, &entry) || !take_field(&entry, 1, &name)) {
            return false;
        }
        size_t number = find_name(columns, count, i, name);
        if (number == count || seen >> number & 1) {
            return false;
        }
        seen |= UINT64_C(1) << number;
        const column *of = &columns[number];
        uint8_t *out = round->outs ? round->outs[number] : NULL;
        uint64_t before = (one.index - round->first) * of->width * feature_item_bytes(of->kind);
        if (!enter_field(&entry, 2) || !enter_field(&entry, of->kind) ||
            !take_values(of, entry, out ? out + before : NULL)) {
            return false;
        }
    }
    return entries.size == 0;
}

static void take_block(void *data, size_t index) {
    uniform_round *round = data;
    bool is_uniform = true;
    for (record_run rest = round->blocks[index]; rest.count && is_uniform;) {
        record one = records_step(&rest);
        is_uniform =
            (round->outs || record_is_intact(round->cpu, one.data)) && take_record(round, one);
    }
    round->is_uniform[index] = is_uniform;
}

/* Takes a block off `rest`. */
static record_run cut_block(record_run *rest) {
    record_run block = *rest;
    for (size_t size = 0; size < BLOCK_BYTES && rest->count;) {
        size += records_step(rest).data.size + RECORD_FRAME_BYTES;
    }
    block.count -= rest->count;
    return block;
}

/* Leaves `rest` at the first block that is not uniform. Rounds start small, so that little is lost
 * on a file whose records differ. */
static void take_rounds(context *cx, uniform_round *round, record_run *rest) {
    for (size_t most = 1; rest->count; most = (size_t)least(8 * most, ROUND_BLOCKS)) {
        record_run after = *rest;
        size_t count = 0;
        for (; count < most && after.count; count++) {
            round->blocks[count] = cut_block(&after);
        }
        if (!blocks_run(cx, take_block, round, count)) {
            return;
        }
        for (size_t i = 0; i < count; i++) {
            if (!round->is_uniform[i]) {
                uint64_t left = rest->count - (round->blocks[i].first - rest->first);
                *rest = round->blocks[i];
                rest->count = left;
                return;
            }
        }
        *rest = after;
    }
}

void uniform_count(context *cx, feature_table *table, record_run *rest) {
    const size_t count = VECTOR_COUNT(table->columns, column);
    bool all_have_values = count > 0 && count <= UNIFORM_MOST_COLUMNS;
    for (size_t i = 0; i < count; i++) {
        all_have_values &= table_column(table, i)->width > 0;
    }
    if (!all_have_values) {
        return;
    }
    uint64_t rows = rest->count;
    take_rounds(cx, &(uniform_round){cx->job->cpu, table, .outs = NULL}, rest);
    rows -= rest->count;
    for (size_t i = 0; i < count; i++) {
        column *each = table_column(table, i);
        each->filled_rows += rows;
        each->count += rows * each->width;
    }
}

bool uniform_copy(context *cx, const feature_table *table, record_run records,
                  uint8_t *const *outs) {
    take_rounds(cx, &(uniform_round){cx->job->cpu, table, outs, .first = records.first}, &records);
    return records.count == 0;
}
