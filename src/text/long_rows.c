/* Text is cut into blocks of one size. Every gap has one mark, such as its comma, so the marks
 * before a block tell where its numbers belong. That is only a guess: a block counts if those
 * before it were read whole and ended where it starts, and then it is what one thread would read.
 */
#include "text/long_rows.h"

#include "base/blocks.h"
#include "number/gaps.h"

enum { NUMBERS_ALONE = 1 << 18 }; /* between notes of progress */
enum { FEWEST_BLOCKS = 3, MOST_BLOCKS = 256 };
/* A round is at most so many times what was read before it, which bounds the work that is lost. */
enum { ROUND_GROWTH = 32 };

/* Each gap has just one byte that is either of these. */
typedef struct gap_marks {
    uint8_t bytes[2];
    size_t to_end[GAP_KINDS]; /* from that byte */
} gap_marks;

/* It has the numbers that follow its marks; the first block also has the first number. */
typedef struct row_block {
    _Atomic size_t marks_plus_one; /* 0 until they are counted */
    const uint8_t *start, *end;    /* of what it read; NULL if it had nothing to read */
    size_t count;
    bool is_whole, lost;
} row_block;

typedef struct row_round {
    cpu_level cpu;
    number_type type;
    gap_marks marks;
    span text;
    number_rows rows;
    size_t limit;
    uint8_t *out;
    _Atomic size_t stopped_at; /* a block that was not whole, so those after it are of no use */
    row_block blocks[MOST_BLOCKS];
} row_round;

static bool is_mark(const gap_marks *marks, uint8_t byte) {
    return byte == marks->bytes[0] || byte == marks->bytes[1];
}

static bool try_marks(gap_marks *marks, const number_rows *rows, uint8_t one, uint8_t other) {
    *marks = (gap_marks){{one, other}, {0}};
    for (gap_kind kind = 0; kind < GAP_KINDS; kind++) {
        span gap = gap_of(rows, kind);
        size_t found = 0;
        for (size_t i = 0; i < gap.size; i++) {
            found += is_mark(marks, gap.data[i]);
            marks->to_end[kind] += found > 0;
        }
        if (found != 1) {
            return false;
        }
    }
    return true;
}

static bool find_marks(gap_marks *marks, const number_rows *rows) {
    return try_marks(marks, rows, ',', ',') || try_marks(marks, rows, '\n', '\n') ||
           try_marks(marks, rows, gap_of(rows, GAP_BETWEEN).data[0],
                     span_end(gap_of(rows, GAP_ROW_END))[-1]);
}

/* In pieces of a fixed size, which compilers turn into vector code. */
static size_t count_marks(const gap_marks *marks, span text) {
    enum { LANES = 16, PIECE = 128 * LANES };
    const uint8_t one = marks->bytes[0], other = marks->bytes[1];
    size_t count = 0;
    size_t done = 0;
    for (; done + PIECE <= text.size; done += PIECE) {
        uint8_t counts[LANES] = {0};
#pragma GCC unroll 4
        for (size_t at = 0; at < PIECE; at += LANES) {
            fetch_ahead(text.data + done + (at & ~(size_t)63));
            for (size_t i = 0; i < LANES; i++) {
                uint8_t byte = text.data[done + at + i];
                counts[i] += (uint8_t)((byte == one) | (byte == other));
            }
        }
        for (size_t i = 0; i < LANES; i++) {
            count += counts[i];
        }
    }
    for (; done < text.size; done++) {
        count += is_mark(marks, text.data[done]);
    }
    return count;
}

static span text_of(const row_round *round, size_t index) {
    size_t start = index * LONG_ROWS_BLOCK;
    return (span){(size_t)least(round->text.size - start, LONG_ROWS_BLOCK),
                  round->text.data + start};
}

/* Whoever needs a count first makes it, so no block waits for another. That is nearly always the
 * block itself, which thereby has its text in the cache. */
static size_t marks_in(row_round *round, size_t index) {
    _Atomic size_t *kept = &round->blocks[index].marks_plus_one;
    size_t count = atomic_load_explicit(kept, memory_order_relaxed);
    if (count == 0) {
        count = count_marks(&round->marks, text_of(round, index)) + 1;
        atomic_store_explicit(kept, count, memory_order_relaxed);
    }
    return count - 1;
}

/* Passes the first gap of a block that has a mark. `rows` is at the number after it. */
static const uint8_t *pass_first_gap(const row_round *round, size_t index,
                                     const number_rows *rows) {
    span text = text_of(round, index);
    size_t at = 0;
    while (at < text.size && !is_mark(&round->marks, text.data[at])) {
        at++;
    }
    at += round->marks.to_end[rows->column ? GAP_BETWEEN : rows->row ? GAP_ROW_END : GAP_BLOCK_END];
    return text.data + least(at, (size_t)(span_end(round->text) - text.data));
}

static void read_block(void *data, size_t index) {
    row_round *round = data;
    row_block *block = &round->blocks[index];
    if (index > atomic_load_explicit(&round->stopped_at, memory_order_relaxed)) {
        return;
    }
    size_t wanted = marks_in(round, index) + (index == 0);
    size_t first = index > 0;
    for (size_t i = 0; i < index; i++) {
        first += marks_in(round, i);
    }
    wanted = (size_t)least(wanted, round->limit - least(first, round->limit));
    if (wanted) {
        number_rows rows = round->rows;
        advance_rows(&rows, first);
        block->start = index ? pass_first_gap(round, index, &rows) : round->text.data;
        span rest = span_between(block->start, span_end(round->text));
        uint8_t *out = round->out + first * number_traits_of(round->type)->size;
        block->count =
            number_read_rows(round->cpu, round->type, &rest, &rows, wanted, out, &block->lost);
        block->end = rest.data;
    }
    block->is_whole = block->count == wanted;
    if (!block->is_whole) {
        atomic_store_explicit(&round->stopped_at, index, memory_order_relaxed);
    }
}

/* Moves the round on past `count` numbers, which end at `end`. */
static void pass_numbers(row_round *round, size_t count, const uint8_t *end) {
    round->text = span_between(end, span_end(round->text));
    advance_rows(&round->rows, count);
    round->limit -= count;
    round->out += count * number_traits_of(round->type)->size;
}

/* Takes the blocks that follow on from each other. Returns whether that is all of them. */
static bool join_blocks(row_round *round, size_t count, bool *lost) {
    for (const row_block *block = round->blocks; block < round->blocks + count; block++) {
        if (block->start == round->text.data) {
            pass_numbers(round, block->count, block->end);
            *lost |= block->lost;
        } else if (block->start) {
            return false;
        }
        if (!block->is_whole) {
            return false;
        }
    }
    return true;
}

/* After `done` numbers in `bytes`: enough for the rest of the limit, if they are as long. */
static size_t count_blocks(const row_round *round, size_t done, size_t bytes) {
    uint64_t expected = saturating_mul(round->limit, 16 * (uint64_t)bytes / done + 1) / 16;
    uint64_t size = least(least(expected, round->text.size), saturating_mul(bytes, ROUND_GROWTH));
    return (size_t)least((size + LONG_ROWS_BLOCK - 1) / LONG_ROWS_BLOCK, MOST_BLOCKS);
}

/* Goes on from `done` numbers that began at `start`, while threads are spare and the run lasts.
 * Out of line, so that short runs do not pay for its stack. */
__attribute__((noinline)) static size_t read_rounds(context *cx, number_type type, span *text,
                                                    number_rows *rows, size_t limit, uint8_t *out,
                                                    bool *lost, const uint8_t *start) {
    row_round round = {cx->job->cpu, type, .text = *text, .rows = *rows, .limit = limit};
    round.out = out;
    block_batch batch = {cx, read_block, &round};
    for (bool going = find_marks(&round.marks, rows); going;) {
        size_t count = count_blocks(&round, LONG_ROWS_FIRST + limit - round.limit,
                                    (size_t)(round.text.data - start));
        memset(round.blocks, 0, count * sizeof *round.blocks);
        round.stopped_at = count;
        going = count >= FEWEST_BLOCKS && blocks_start(&batch, count) && blocks_finish(&batch) &&
                join_blocks(&round, count, lost);
        progress_reach(cx, round.text.data);
    }
    *text = round.text;
    *rows = round.rows;
    return limit - round.limit;
}

size_t long_rows_read(context *cx, number_type type, span *text, number_rows *rows, size_t limit,
                      uint8_t *out, bool *lost) {
    size_t width = number_traits_of(type)->size;
    const uint8_t *start = text->data;
    size_t done = 0;
    if (blocks_may_share(cx) && limit > LONG_ROWS_FIRST) {
        done = number_read_rows(cx->job->cpu, type, text, rows, LONG_ROWS_FIRST, out, lost);
        if (done < LONG_ROWS_FIRST) {
            return done;
        }
        done += read_rounds(cx, type, text, rows, limit - done, out + done * width, lost, start);
    }
    done += number_read_rows(cx->job->cpu, type, text, rows,
                             (size_t)least(limit - done, NUMBERS_ALONE), out + done * width, lost);
    if (done >= 1024) {
        progress_reach(cx, text->data);
    }
    return done;
}
