#include "tools/bench/codecs.h"

#include <charconv>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <google/protobuf/util/json_util.h>
#include <jansson.h>
#include <simdjson.h>

#include "floats.pb.h"
#include "tenconv.h"

namespace {

void require(bool condition, const char *what) {
    if (!condition) {
        throw std::runtime_error(what);
    }
}

/* A whole job, through the public header. */
size_t convert(const char *from, const char *to, std::string_view input, void *out, size_t room) {
    std::unique_ptr<tenconv_job, void (*)(tenconv_job *)> job(tenconv_job_new(nullptr),
                                                              tenconv_job_free);
    require(job != nullptr, "out of memory");
    tenconv_set(job.get(), "from", from);
    tenconv_set(job.get(), "to", to);
    tenconv_set(job.get(), "dtype", "float32");
    tenconv_set(job.get(), "shape", "-1");
    tenconv_code code = tenconv_convert(job.get(), input.data(), input.size());
    require(code == TENCONV_OK, tenconv_error(job.get())->detail);
    return tenconv_read(job.get(), out, room);
}

size_t tenconv_writes(const floats &values, std::string &room) {
    std::string_view bytes(reinterpret_cast<const char *>(values.data()), 4 * values.size());
    return convert("raw", "json", bytes, room.data(), room.size());
}

void tenconv_reads(std::string_view text, floats &values) {
    convert("json", "raw", text, values.data(), 4 * values.size());
}

/* Masks the vector code for as long as it lives. */
struct portable_code {
    portable_code() {
        setenv("TENCONV_CPU", "portable", 1);
    }
    ~portable_code() {
        unsetenv("TENCONV_CPU");
    }
};

size_t portable_writes(const floats &values, std::string &room) {
    portable_code masked;
    return tenconv_writes(values, room);
}

void portable_reads(std::string_view text, floats &values) {
    portable_code masked;
    tenconv_reads(text, values);
}

size_t charconv_writes(const floats &values, std::string &room) {
    char *out = room.data();
    *out++ = '[';
    for (float value : values) {
        out = std::to_chars(out, out + 32, value).ptr;
        *out++ = ',';
    }
    out[-1] = ']';
    return size_t(out - room.data());
}

void charconv_reads(std::string_view text, floats &values) {
    const char *at = text.data();
    for (float &value : values) {
        at = std::from_chars(at + 1, text.data() + text.size(), value).ptr;
    }
}

void simdjson_reads(std::string_view text, floats &values) {
    static simdjson::ondemand::parser parser;
    simdjson::ondemand::document list =
        parser.iterate(text.data(), text.size(), text.size() + text_padding);
    size_t index = 0;
    for (double value : list) {
        values.at(index++) = float(value);
    }
}

size_t jansson_writes(const floats &values, std::string &room) {
    json_t *list = json_array();
    for (float value : values) {
        json_array_append_new(list, json_real(value));
    }
    size_t size = json_dumpb(list, room.data(), room.size(), JSON_COMPACT | JSON_REAL_PRECISION(9));
    json_decref(list);
    return size;
}

void jansson_reads(std::string_view text, floats &values) {
    json_t *list = json_loadb(text.data(), text.size(), 0, nullptr);
    for (size_t i = 0; i < values.size(); i++) {
        values[i] = float(json_number_value(json_array_get(list, i)));
    }
    json_decref(list);
}

size_t protobuf_writes(const floats &values, std::string &room) {
    Floats message;
    message.mutable_float_val()->Add(values.begin(), values.end());
    static std::string text;
    text.clear();
    require(google::protobuf::util::MessageToJsonString(message, &text).ok(), "protobuf failed");
    return text.copy(room.data(), room.size());
}

void protobuf_reads(std::string_view text, floats &values) {
    Floats message;
    require(google::protobuf::util::JsonStringToMessage({text.data(), text.size()}, &message).ok(),
            "protobuf failed");
    values.assign(message.float_val().begin(), message.float_val().end());
}

} // namespace

std::vector<codec> all_codecs() {
    return {
        {"tenconv", true, tenconv_writes, tenconv_reads},
        {"tenconv, portable code", true, portable_writes, portable_reads},
        {"`to_chars`, `from_chars`", true, charconv_writes, charconv_reads},
        {"simdjson On Demand", true, nullptr, simdjson_reads},
        {"jansson", true, jansson_writes, jansson_reads},
        {"C++ protobuf JSON", false, protobuf_writes, protobuf_reads},
    };
}
