/* Ways to turn float32 values into a JSON list and back. Each reuses the memory of its output. */
#ifndef BENCH_CODECS_H
#define BENCH_CODECS_H

#include <string>
#include <string_view>
#include <vector>

using floats = std::vector<float>;

/* Readers may look this far past the end of their text. */
constexpr size_t text_padding = 64;

/* Every document is {"floatVal":[...]}, or where `is_bare` the list alone. */
struct codec {
    const char *name;
    bool is_bare;
    size_t (*write)(const floats &values, std::string &room); /* returns the size; may be null */
    void (*read)(std::string_view text, floats &values);
};

std::vector<codec> all_codecs();

#endif
