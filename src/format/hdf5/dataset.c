#include "format/hdf5/dataset.h"

#include "format/hdf5/datatype.h"
#include "tensor/deferred.h"

enum { LAYOUT_COMPACT, LAYOUT_CONTIGUOUS, LAYOUT_CHUNKED };

static bool refuse(const h5_file *file, const h5_object *dataset, const char *why) {
    return reject(file->cx, TENCONV_UNREPRESENTABLE, dataset->at, "%s", why);
}

static bool read_shape(const h5_file *file, const h5_object *dataset, tensor *t) {
    enum { SPACE_NULL = 2 };
    h5_cursor c = h5_over(file, dataset->space);
    uint64_t version = h5_uint(&c, 1);
    size_t rank = (size_t)h5_uint(&c, 1);
    h5_expect(&c, version == 1 || version == 2);
    h5_bytes(&c, version == 1 ? 6 : 1);
    if (version == 2 && h5_uint(&c, 1) == SPACE_NULL) {
        return refuse(file, dataset, "it has neither a shape nor values, as h5py.Empty");
    }
    int64_t *dims = allocate(file->cx, rank, sizeof *dims);
    for (size_t i = 0; dims && i < rank; i++) {
        dims[i] = (int64_t)h5_length(&c);
        h5_expect(&c, dims[i] >= 0);
    }
    return h5_check(&c, "a dataset's shape") &&
           tensor_set_shape(file->cx, t, (shape){dims, rank}, c.start);
}

/* Sets *values to its `size` bytes, or leaves them with no `data` if they were never written. */
static bool find_values(const h5_file *file, const h5_object *dataset, uint64_t size,
                        span *values) {
    h5_cursor c = h5_over(file, dataset->layout);
    uint64_t version = h5_uint(&c, 1);
    uint64_t layout = h5_uint(&c, 1);
    if (version == 1 || version == 2) {
        return refuse(file, dataset,
                      "it has the layout of HDF5 before 1.6.3: rewrite the file with " H5_REPACK);
    }
    if (layout == LAYOUT_CHUNKED) {
        return refuse(file, dataset,
                      "it is stored in chunks, as a compressed or resizable dataset is: rewrite "
                      "the file with " H5_REPACK);
    }
    if (layout > LAYOUT_CHUNKED || dataset->is_external) {
        return refuse(file, dataset,
                      "its values are in other files or datasets: open it with h5py, and save it "
                      "as npy");
    }
    uint64_t address = layout == LAYOUT_CONTIGUOUS ? h5_address(&c) : H5_NOWHERE;
    uint64_t stored = layout == LAYOUT_CONTIGUOUS ? h5_length(&c) : h5_uint(&c, 2);
    h5_expect(&c, version != 0 && stored == size);
    if (layout == LAYOUT_COMPACT) {
        *values = h5_bytes(&c, size);
    } else if (address != H5_NOWHERE && size) {
        h5_cursor data = h5_at(file, address, "");
        *values = h5_bytes(&data, size);
        h5_expect(&c, !data.is_bad);
    }
    return h5_check(&c, "the place or the size of a dataset's values");
}

/* What stands for each element of a dataset that was never written. With no bytes, that is zero. */
static bool find_fill(const h5_file *file, const h5_object *dataset, size_t size, span *fill) {
    enum { HAS_VALUE = 32 };
    h5_cursor c = h5_over(file, dataset->fill.data ? dataset->fill : dataset->old_fill);
    bool has_value = dataset->old_fill.data != NULL;
    if (dataset->fill.data) {
        has_value = h5_uint(&c, 1) < 3 ? h5_uint(&c, 3) >> 16 : h5_uint(&c, 1) & HAS_VALUE;
    }
    *fill = h5_bytes(&c, has_value ? h5_uint(&c, 4) : 0);
    h5_expect(&c, fill->size == 0 || fill->size == size);
    return h5_check(&c, "a dataset's fill value");
}

bool h5_load_dataset(const h5_file *file, const h5_object *dataset, load_extent wanted, tensor *t) {
    if (dataset->has_shared_message) {
        return refuse(file, dataset,
                      "its type is a named one, stored apart: open it with h5py, and save it as "
                      "npy");
    }
    bool is_big_endian = false;
    const dtype *type = h5_read_dtype(file, dataset, &is_big_endian);
    span values = {0};
    if (!type || !read_shape(file, dataset, t) ||
        !find_values(file, dataset, saturating_mul(t->count, dtype_size(type)), &values)) {
        return false;
    }
    t->dtype = type;
    t->lacks_values = wanted == LOAD_SHAPE;
    if (t->lacks_values) {
        return true;
    }
    if (values.data) {
        tensor_take_bytes(file->cx, t, values, "the dataset");
    } else if (find_fill(file, dataset, dtype_size(type), &values)) {
        t->data = values.data;
        t->stored = values.size && t->count;
        t->is_sample = true;
    }
    return !failed(file->cx) && (!is_big_endian || tensor_from_big_endian(file->cx, t));
}
