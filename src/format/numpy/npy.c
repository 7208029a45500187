/* npy: one NumPy array. */
#include "format/evidence.h"
#include "format/numpy/npy_header.h"
#include "format/numpy/npy_read.h"
#include "format/numpy/npy_write.h"

// clang-format off
static const dtype_labels labels = {"npy", {
    [DTYPE_FLOAT32] = {"<f4"}, [DTYPE_FLOAT64] = {"<f8"}, [DTYPE_INT32] = {"<i4"},
    [DTYPE_UINT8] = {"|u1"}, [DTYPE_INT16] = {"<i2"}, [DTYPE_INT8] = {"|i1"},
    [DTYPE_COMPLEX64] = {"<c8"}, [DTYPE_INT64] = {"<i8"}, [DTYPE_BOOL] = {"|b1"},
    [DTYPE_UINT16] = {"<u2"}, [DTYPE_COMPLEX128] = {"<c16"}, [DTYPE_FLOAT16] = {"<f2"},
    [DTYPE_UINT32] = {"<u4"}, [DTYPE_UINT64] = {"<u8"},
}};
// clang-format on

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(is_npy(seen->bytes));
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const reading *r = t->source;
    return npy_load(cx, r->format, r->input, hints, t);
}

static bool read_npy(const reading *r) {
    return document_add(r->cx, r->doc, &(tensor){.load = load, .source = r});
}

static bool write_npy(writing *w) {
    return npy_write(w, document_tensor(w->doc, 0));
}

const format format_npy = {
    .info = {.name = "npy",
             .media_type = "application/x-npy",
             .extensions = {".npy"},
             .summary = "NumPy array",
             .binary = true,
             .chosen_by = {"application/x-npy"},
             READ_AND_WRITTEN},
    .probe = probe,
    .list = read_npy,
    .write = write_npy,
    .dtypes = &labels,
};
