#include "read/batch_part.h"

#include "transform/slice.h"
#include "values/stack.h"

bool slice_fits_batches(const option_value *slice) {
    const slicing *cut = slice->slicing;
    return cut->count == 1 && cut->ellipsis == 1 && cut->items->is_range && cut->items->step > 0;
}

const option_value *batch_part_slice(context *cx, const batch_part *part,
                                     const option_value *slice) {
    option_value *own = allocate(cx, 1, sizeof *own);
    slicing *cut = allocate(cx, 1, sizeof *cut + sizeof(subscript));
    if (!own || !cut) {
        return NULL;
    }
    axis_range all = range_within(slice->slicing->items, (int64_t)part->axis_length);
    int64_t start = all.start - (int64_t)part->axis_start;
    int64_t passed = start < 0 ? (-start - 1) / all.step + 1 : 0; /* of those that it takes */
    cut->count = cut->ellipsis = 1;
    cut->items[0] = (subscript){.is_range = true, .step = all.step};
    if (passed < all.count) {
        cut->items->start = start + passed * all.step;
        cut->items->stop = start + (all.count - 1) * all.step + 1;
    }
    *own = *slice;
    own->slicing = cut;
    return own;
}

uint64_t batch_part_all_rows(const batch_part *part, const option_value *slice) {
    return (uint64_t)range_within(slice->slicing->items, (int64_t)part->axis_length).count;
}

static bool check_first_element(batch_part *part, const transform *unpack, const transforming *how,
                                const tensor *strings) {
    context *cx = how->cx;
    size_t rank = strings->shape.rank;
    int64_t ones[MAX_RANK];
    for (size_t i = 0; i < rank; i++) {
        ones[i] = 1;
    }
    tensor first = *strings;
    first.shape.dims = ones;
    first.count = first.stored = 1;
    /* One element alone may well look like letters. */
    read_request request = *how->request;
    request.takes_letters = true;
    transforming alone = *how;
    alone.request = &request;
    if (!unpack->apply(&alone, &first)) {
        return false;
    }
    first.shape = (shape){first.shape.dims + rank, first.shape.rank - rank};
    if (!part->element_type) {
        part->element_type = first.dtype;
        return shape_copy(part->owner, &part->element_shape, first.shape.dims, first.shape.rank);
    }
    tensor model = {.dtype = part->element_type, .shape = part->element_shape};
    return stack_check_like(cx, strings, 0, &first, &model, tensor_string(strings, 0));
}

bool batch_part_unpack(batch_part *part, const transform *unpack, const transforming *how,
                       tensor *t) {
    bool has_strings = t->dtype->kind == KIND_STRING && part->has_values;
    part->is_blank = has_strings && t->count == 0;
    if (part->is_blank) {
        return true;
    }
    if ((has_strings && !check_first_element(part, unpack, how, t)) || !unpack->apply(how, t)) {
        return false;
    }
    /* A lone element may stay a short list, but among many it would have been written out. */
    return charge_tensor(how->cx,
                         saturating_mul(t->count - t->stored, greatest(dtype_size(t->dtype), 1)));
}
