/* npy: one NumPy array. */
#include "format/evidence.h"
#include "format/numpy/npy_header.h"
#include "format/numpy/npy_read.h"
#include "format/numpy/npy_write.h"

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(is_npy(seen->bytes));
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const reading *r = t->reader_data;
    return npy_load(cx, r->format, r->input, hints, t);
}

static bool read_npy(const reading *r) {
    return document_add(r->cx, r->doc, &(tensor){.load = load, .reader_data = r});
}

static bool write_npy(writing *w) {
    number_run values;
    if (!npy_prepare(w, document_tensor(w->doc, 0), w->out, &values)) {
        return false;
    }
    plan_run(w->out, STEP_RAW, &values);
    return true;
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
    KNOWN_FILES({"*.npy", .role = FILE_ARRAYS}, {"*.npy", .role = FILE_ARRAY_MEMBER}),
    .streams = true,
    .dtypes = &npy_labels,
};
