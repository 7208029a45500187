/* How a request differs from a signature, and what would mend each difference. */
#ifndef TENCONV_OPERATION_MISFITS_H
#define TENCONV_OPERATION_MISFITS_H

#include "base/sort.h"
#include "tensor/signature.h"

/* A tensor of the request, after its transforms. */
typedef struct offered {
    span name;
    bool is_named;
    span listed_name;   /* by which options know it */
    const dtype *dtype; /* NULL, and no shape, if it is of a type that TensorFlow lacks */
    bool is_inferred;
    shape shape;
} offered;

/* Reports all differences in one error. `inputs` indexes those of `wanted`. */
bool misfits_check(context *cx, const signature *wanted, const name_index *inputs,
                   const offered *tensors, size_t count);

#endif
