/* Standard input, of any format, to JSON with libtenconv; no daemon is needed.
 * Run: cc convert.c $(pkg-config --cflags --libs tenconv) -o convert && ./convert < tensor.pb */
#include <stdio.h>
#include <tenconv.h>

int main(void) {
    static char input[1 << 20], piece[1 << 16];
    size_t size = fread(input, 1, sizeof input, stdin);
    /* A TensorProto that is cut short can be a valid, wrong tensor. */
    if (!feof(stdin)) {
        fputs("The input could not be read, or has 1 MiB or more\n", stderr);
        return 1;
    }

    tenconv_job *job = tenconv_job_new(NULL);
    if (job == NULL) {
        return 1;
    }
    tenconv_set(job, "to", "json");
    tenconv_code code = tenconv_convert(job, input, size);
    if (code == TENCONV_OK) {
        while ((size = tenconv_read(job, piece, sizeof piece)) > 0) {
            fwrite(piece, 1, size, stdout);
        }
    } else {
        fprintf(stderr, "%s\n", tenconv_error(job)->detail);
    }
    tenconv_job_free(job);
    return code != TENCONV_OK;
}
