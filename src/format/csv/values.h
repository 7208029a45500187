/* A tensor's values on their way from cells into memory. */
#ifndef FORMAT_CSV_VALUES_H
#define FORMAT_CSV_VALUES_H

#include "format/csv/sheet.h"
#include "tensor/holes.h"

/* Of a column whose cells are lists. */
typedef struct csv_lists {
    uint64_t count; /* of all their numbers */
    uint64_t width; /* of the first */
    bool is_ragged, has_reals;
    bool is_rounded;         /* NumPy printed some reals */
    const uint8_t *ellipsis; /* the first, or NULL */
} csv_lists;

/* The `reader_data` of a tensor. */
typedef struct csv_part {
    csv_sheet *sheet;
    size_t column;             /* or CSV_ALL_COLUMNS: those that are kept, row by row */
    const csv_lists *lists;    /* or NULL */
    bool is_lengths;           /* of those lists */
    const tensor_hints *hints; /* that its batches are read with; NULL if it is read whole */
} csv_part;

/* The memory for blocks; see patch.h. */
typedef struct csv_patch {
    vector text;
    vector holes; /* of uint32_t: the index of each among the block's cells */
} csv_patch;

typedef struct csv_values {
    const csv_part *part;
    const csv_runs *runs; /* the sheet's files, or a batch of their rows */
    unsigned kinds;       /* of the cells, as far as they were known when reading started */
    const dtype *type;
    bool is_inferred;
    number_guess numbers; /* `type`, and how strictly it takes numbers */
    uint8_t *data;
    uint64_t count, capacity;

    bool fills;   /* some cells are holes */
    bool is_text; /* so only empty cells are */
    hole_filling filling;
    span filler; /* one value of any dtype, which each hole gets a copy of */
    holes found;
    csv_patch patch;
    context *cx; /* for the values, while they are read */
} csv_values;

static inline size_t csv_value_size(const csv_values *v) {
    return tensor_element_size(v->type);
}

/* How many of a row's cells the tensor has. */
static inline size_t csv_part_width(const csv_part *part) {
    return part->column == CSV_ALL_COLUMNS ? csv_first_table(part->sheet)->kept : 1;
}

/* Appends what the cell holds. `c` is any cursor of its file. */
bool csv_store(csv_values *v, const csv_cursor *c, const csv_cell *cell);

#endif
