/* Prints the table of codecs: 2^20 float32 values in memory, to a JSON list and back, on one core.
 */
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <random>

#include "tools/bench/codecs.h"

namespace {

constexpr size_t count = 1 << 20;
constexpr size_t turns = 9;

class timings {
  public:
    bool empty() const {
        return each.empty();
    }

    void add(const std::function<void()> &work) {
        auto start = std::chrono::steady_clock::now();
        work();
        std::chrono::duration<double, std::nano> taken = std::chrono::steady_clock::now() - start;
        each.push_back(taken.count() / count);
    }

    /* The first turn only warms up. */
    double median() {
        std::sort(each.begin() + 1, each.end());
        return each[1 + turns / 2];
    }

  private:
    std::vector<double> each;
};

/* The last list of a document. */
std::string_view list_in(std::string_view document) {
    size_t start = document.rfind('[');
    return document.substr(start, document.rfind(']') + 1 - start);
}

floats read_by_strtof(std::string_view list) {
    floats values;
    char *end = nullptr;
    for (const char *at = list.data(); at < &list.back(); at = end) {
        values.push_back(std::strtof(at + 1, &end));
    }
    return values;
}

void check(const codec &tried, const floats &got, const floats &wanted) {
    if (got != wanted) {
        std::printf("%s gave other values\n", tried.name);
        std::exit(1);
    }
}

void print_cells(timings &times, double ours) {
    if (times.empty()) {
        std::printf(" | |");
    } else {
        std::printf(" %.1f | %.2fx |", times.median(), times.median() / ours);
    }
}

void print_table() {
    std::mt19937 random(1);
    std::normal_distribution<float> normal;
    floats values(count);
    std::generate(values.begin(), values.end(), [&] { return normal(random); });

    std::vector<codec> codecs = all_codecs();
    std::string room(count * 32, 0);
    std::string message = "{\"floatVal\":";
    message += list_in({room.data(), codecs[0].write(values, room)});
    message += '}';
    message.reserve(message.size() + text_padding);
    std::string_view list = list_in(message);

    std::vector<timings> writes(codecs.size()), reads(codecs.size());
    timings copies;
    for (size_t turn = 0; turn <= turns; turn++) {
        for (size_t i = 0; i < codecs.size(); i++) {
            const codec &tried = codecs[i];
            if (tried.write) {
                size_t size = 0;
                writes[i].add([&] { size = tried.write(values, room); });
                check(tried, read_by_strtof(list_in({room.data(), size})), values);
            }
            floats got(count);
            reads[i].add([&] { tried.read(tried.is_bare ? list : message, got); });
            check(tried, got, values);
        }
        copies.add([&] { std::memcpy(room.data(), list.data(), list.size()); });
    }

    std::puts("\n### The codec alone\n");
    std::puts(
        "| Codec | Write, ns a value | Against tenconv | Read, ns a value | Against tenconv |");
    std::puts("|---|---|---|---|---|");
    for (size_t i = 0; i <= codecs.size(); i++) {
        bool is_copy = i == codecs.size();
        std::printf("| %s |", is_copy ? "`memcpy` of the text" : codecs[i].name);
        print_cells(is_copy ? copies : writes[i], writes[0].median());
        print_cells(is_copy ? copies : reads[i], reads[0].median());
        std::puts("");
    }
}

} // namespace

int main() {
    try {
        print_table();
    } catch (const std::exception &error) {
        std::printf("%s\n", error.what());
        return 1;
    }
}
