/* Values that are worked out only when they are read, a window at a time: decoded, gathered along
 * strides, put in our byte order, and cast. So a tensor can be transformed and written without
 * being held in memory. */
#ifndef TENSOR_DEFERRED_H
#define TENSOR_DEFERRED_H

#include "number/arithmetic.h"
#include "number/cast.h"
#include "tensor/tensor.h"
#include "tensor/view.h"

/* Neither it nor what it points to changes, once a tensor has it. */
typedef struct deferred {
    const uint8_t *data;
    const encoding *encoding;     /* of `data`; or NULL. There are then no strides. */
    int64_t first;                /* the element of `data` that the tensor starts at */
    shape dims;                   /* that the strides are for; a later reshape leaves them */
    const int64_t *strides;       /* NULL for neighbours in their order */
    const dtype *from, *to;       /* both real or both complex, if they differ */
    const arithmetic *arithmetic; /* that is done on the way from one to the other; or NULL */
    bool is_big_endian;           /* `data` is; there is then no encoding */
} deferred;

/* How the values of a tensor are had, whether they are deferred or in memory. */
deferred deferred_of(const tensor *t);

/* Makes them the tensor's values, all `count` of them. */
bool tensor_defer(context *cx, tensor *t, deferred values);

/* For readers. Like tensor_take_bytes, once the shape and the encoding are set. */
bool tensor_take_encoded(context *cx, tensor *t, span bytes, const char *what);

/* For readers. The numbers that the tensor has taken have their most significant byte first. */
bool tensor_from_big_endian(context *cx, tensor *t);

/* For readers. The tensor's elements are those that `v` shows of its `data`, which are all there.
 */
bool tensor_take_view(context *cx, tensor *t, const view *v);

/* Whether a writer that streams is given its values deferred, were they of that dtype. A few are
 * smaller than the step that would write them, and those of less than a byte get packed. */
static inline bool tensor_is_worth_deferring(const tensor *t, const dtype *type) {
    return t->count >= 64 && t->stored == t->count && dtype_size(type) && !dtype_is_sub_byte(type);
}

/* Works out deferred values, and keeps them as the tensor's `data`. */
bool tensor_hold(context *cx, tensor *t);

/* Does to a part that was cut what its reader has left to `finish`. */
bool tensor_finish(context *cx, tensor *t);

/* What a cast did to the values. Start with {0}. */
typedef struct cast_outcome {
    number_status status; /* why a number failed; or else whether any was NUMBER_LOST */
    uint64_t index;       /* of the number that failed */
    uint64_t first_loss;  /* of the first integer that was lost or failed */
} cast_outcome;

/* Works out all `count` elements into `out`, or if that is NULL, only to see the outcome. It
 * stops at one that fails. False for lack of memory, or after a cancel. */
bool deferred_make_all(context *cx, const deferred *values, uint64_t count, uint8_t *out,
                       cast_outcome *outcome);

/* One element as it is before the cast. */
void deferred_peek(const deferred *values, uint64_t index, uint8_t out[16]);

/* The most elements in a window: a multiple of RUN_GRAIN. */
size_t deferred_window(const deferred *values);

/* The memory that a window of up to `count` elements needs. */
size_t deferred_window_bytes(const deferred *values, uint64_t count);

/* Works out a window of values that were checked, at the start of `memory`. It allocates nothing,
 * and fails only after a cancel. */
bool deferred_make_window(context *cx, const deferred *values, uint64_t start, size_t count,
                          uint8_t *memory);

/* Shows all bytes of a run to `visit`, in order and in pieces, be they present, implied or
 * deferred. */
bool run_visit(context *cx, const number_run *run, void (*visit)(void *state, span bytes),
               void *state);

#endif
