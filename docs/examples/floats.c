/* Reads a tensor of any format into a float[], halves it, and writes a PredictRequest.
 * Run: cc floats.c $(pkg-config --cflags --libs tenconv) -o floats && ./floats < x.npy > request.pb
 */
#include <stdio.h>
#include <tenconv.h>

static char input[1 << 20];
static float values[1 << 18];

/* A failure stays with its job, so it is enough to check the last call. */
static bool succeeded(tenconv_job *job, tenconv_code code) {
    if (code != TENCONV_OK) {
        fprintf(stderr, "%s\n", tenconv_error(job)->detail);
    }
    for (size_t i = 0; tenconv_warning_at(job, i); i++) {
        fprintf(stderr, "warning: %s\n", tenconv_warning_at(job, i)->detail);
    }
    return code == TENCONV_OK;
}

static bool make_request(tenconv_job *reader, tenconv_job *writer, size_t size) {
    tenconv_open(reader, input, size);
    if (!succeeded(reader, tenconv_copy_values(reader, 0, "float32", values, sizeof values))) {
        return false;
    }
    const tenconv_tensor *tensor = tenconv_tensor_at(reader, 0);
    for (size_t i = 0; i < tensor->count; i++) {
        values[i] /= 2;
    }

    tenconv_set(writer, "to", "predict-request.pb");
    tenconv_set(writer, "model", "ranker");
    tenconv_add_tensor(writer, "x", "float32", tensor->dims, tensor->rank, values,
                       tensor->count * sizeof *values);
    if (!succeeded(writer, tenconv_write(writer))) {
        return false;
    }
    char piece[1 << 16];
    while ((size = tenconv_read(writer, piece, sizeof piece)) > 0) {
        fwrite(piece, 1, size, stdout);
    }
    return true;
}

int main(void) {
    size_t size = fread(input, 1, sizeof input, stdin);
    if (!feof(stdin)) {
        fputs("The input could not be read, or has 1 MiB or more\n", stderr);
        return 1;
    }
    tenconv_job *reader = tenconv_job_new(NULL);
    tenconv_job *writer = tenconv_job_new(NULL);
    bool is_made = reader && writer && make_request(reader, writer, size);
    tenconv_job_free(reader);
    tenconv_job_free(writer);
    return !is_made;
}
