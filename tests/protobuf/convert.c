/* convert FROM TO: one Every from stdin to stdout, for tests/oracle. A warning fails it too. */
#include "syntax.h"

#include <stdio.h>

int main(int count, char **arguments) {
    enum { PIECE = 1 << 16 };
    if (count != 3) {
        fputs("usage: convert b|j|t b|j|p|t\n", stderr);
        return 2;
    }
    context cx;
    job_state job;
    start_context(&cx, &job);
    vector input = {0};
    for (uint8_t *room;
         !feof(stdin) && !ferror(stdin) && (room = vector_room(&cx, &input, PIECE));) {
        vector_keep(&input, room + fread(room, 1, PIECE, stdin));
    }
    const Every__Every *m = read_every(&cx, NULL, *arguments[1], vector_span(input));
    span output = m ? write_every(&cx, NULL, *arguments[2], m) : (span){0};
    bool is_clean = !failed(&cx) && cx.job->warning_count == 0;
    if (!is_clean) {
        fprintf(stderr, "%s: %s\n", cx.job->error.path,
                failed(&cx) ? cx.job->error.detail : cx.job->warnings[0].detail);
    } else if (output.size) {
        fwrite(output.data, 1, output.size, stdout);
    }
    arena_free(&cx.memory);
    return !is_clean;
}
