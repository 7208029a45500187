/* Input that is larger than the memory which the program may take: from a pipe, or compressed. */
#include "commands.h"

/* A sanitizer's own memory does not fit under such a limit. */
#define CAPPED                                                                                     \
    "mkdir tmp; export TMPDIR=$PWD/tmp; ulimit -d 65536; $T --version >/dev/null 2>&1 || exit "    \
    "77; "
/* 96 MiB of float32 zeros, with the limit at 64 MiB. */
#define LARGE                                                                                      \
    "truncate -s 96M z; $T convert z --from raw --dtype float32 --shape 6144,4096 -o a.npy; "
#define GZIPPED LARGE "gzip -1 a.npy; "
#define STATUS "; echo status $? left$(ls tmp)."
/* 65,536 records, for a pipe to repeat without end. */
#define ENDLESS                                                                                    \
    "echo '[\"abc\"]' | $T convert --to records >r; for i in $(seq 16); do cat r r >s; mv s r; "   \
    "done; "
/* 131,072 tensors, which would take 160 MB if all were listed. */
#define TENSOR_RECORDS                                                                             \
    "echo [0.5,1.5] | $T convert --dtype float32 --to tfrecord >r; for i in $(seq 17); do cat r "  \
    "r >s; mv s r; done; "

static const command_case cases[] = {
    {"shards of csv, with a hole in the last row",
     "mkdir d; (echo a,b; yes 1,2 | head -n 4500000) >d/0.csv; (cat d/0.csv; echo 3,) "
     ">d/1.csv; " CAPPED "$T convert d --combine rows --to csv | sed -n '2p;$p'" STATUS,
     0, "1,2.0\n3,NaN\nstatus 0 left."},
    {"many TensorProtos are listed and cast",
     TENSOR_RECORDS CAPPED "$T inspect r | tail -n 1; $T convert r --cast half --to tfrecord | "
                           "$T convert --tensor 131071 --to json" STATUS,
     0,
     "131071  float32  [2]    0.5  1.5  1     0.5  0      0    0    █              █\n"
     "{\"name\":\"131071\",\"dtype\":\"float16\",\"shape\":[2],\"values\":[0.5,1.5]}status 0"},
    {"a table of many tensors is spoiled by a change",
     TENSOR_RECORDS CAPPED
     "($T inspect r; echo status $? >&2) | (read -r line; touch r; cat >/dev/null)",
     0, "wait until it is whole, and run this again\nstatus 3"},
    {"a pipe is cast", LARGE CAPPED "cat a.npy | $T convert --cast half --to raw | wc -c" STATUS, 0,
     "50331648\nstatus 0 left."},
    {"a gzip is transposed",
     GZIPPED CAPPED "$T convert a.npy.gz --transpose 1,0 --to raw | cmp - z" STATUS, 0,
     "status 0 left."},
    {"a gzip is compared with a pipe", GZIPPED CAPPED "zcat a.npy.gz | $T diff a.npy.gz -" STATUS,
     0, "status 0 left."},
    {"small input needs no TMPDIR", "echo [7] | gzip | TMPDIR=/nowhere $T convert --to json", 0,
     "[7]"},
    {"a pipe with no TMPDIR", LARGE "cat a.npy | TMPDIR=/nowhere $T inspect", 3,
     "cannot keep a temporary file in /nowhere: No such file"},
    {"a gzip with no TMPDIR", GZIPPED "TMPDIR=/nowhere $T inspect a.npy.gz", 3, "set TMPDIR"},
    {"a pipe fills the disk", LARGE CAPPED "ulimit -f 20000; cat a.npy | $T inspect" STATUS, 0,
     "or name an uncompressed file\nstatus 3 left."},
    {"a gzip fills the disk, and the output stays",
     GZIPPED CAPPED "echo old >o.npy; ulimit -f 20000; $T convert a.npy.gz -o o.npy" STATUS
                    "; cat o.npy",
     0, "or name an uncompressed file\nstatus 3 left.\nold"},
    {"a signal leaves no file",
     LARGE CAPPED "mkfifo p; $T inspect p & exec 3>p; cat a.npy >&3; ls -l /proc/$!/fd | grep -q "
                  "tmp/tenconv- || exit 1; "
                  "kill -9 $!; wait $!" STATUS,
     0, "status 137 left."},
    {"a signal is told", LARGE "mkfifo p; $T inspect p & exec 3>p; cat a.npy >&3; kill $!; wait $!",
     143, "stopped by a signal, so the output may be incomplete"},
    {"values are limited to half of the memory",
     CAPPED "echo 'dtype: 4 tensor_shape { dim { size: 40000000 } }' | $T convert --to raw", 1,
     "allows 33554432"},
    {"--max-tensor bounds what is spooled", GZIPPED "$T inspect a.npy.gz --max-tensor 80MiB", 1,
     "once inflated"},
    {"zeros are refused before they reach the disk",
     "head -c 80M /dev/zero | gzip -1 >z.gz; TMPDIR=/nowhere $T inspect z.gz", 1, "in no format"},
    {"a pipe is read only as far as its record",
     ENDLESS "while cat r; do :; done | timeout 60 $T inspect --record 70000 --json", 0,
     "\"records\":null"},
    {"a compressed pipe too",
     ENDLESS "gzip r; while cat r.gz; do :; done | timeout 60 $T convert --record 1:3 --to json", 0,
     "[\"abc\",\"abc\"]"},
    {"the bytes of a pipe are counted on a terminal",
     "script -qec \"(echo [7]; sleep 2) | $T inspect\" /dev/null", 0, "(4 bytes)"},
};

int main(void) {
    return run_commands(cases, COUNT_OF(cases));
}
