#include "number/x86/avx2.h"

const kernels avx2_kernels = {
    .name = "avx2",
    .lower = &portable_kernels,
    .write_rows = avx2_write_rows,
    .read_rows = avx2_read_rows,
    .scan_brackets = avx2_scan_brackets,
    .scan_plain_text = avx2_scan_plain_text,
    .bracket_block = AVX2_SCAN_BLOCK,
    .base64_encode = avx2_base64_encode,
    .base64_decode = avx2_base64_decode,
    .crc32c = avx2_crc32c,
};
