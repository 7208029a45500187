/* Decimals at and beside the points halfway between two floats, against strtof and strtod. */
#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "tests/sweep/random.h"
#include "tests/sweep/sweep.h"

namespace {

template <typename Float> class decimals {
  public:
    void add(const std::string &literal) {
        Float value = sizeof(Float) == 4 ? Float(std::strtof(literal.c_str(), nullptr))
                                         : Float(std::strtod(literal.c_str(), nullptr));
        if (std::isfinite(value)) {
            text += literal + ",";
            values.push_back(value);
        }
        if (values.size() == 2048) {
            check();
        }
    }

    /* Returns how many have been checked in all. */
    uint64_t check() {
        expect_read(type_of<Float>, text, values.data(), values.size());
        checked += values.size();
        text.clear();
        values.clear();
        return checked;
    }

  private:
    std::string text;
    std::vector<Float> values;
    uint64_t checked = 0;
};

/* d.ddd, one unit of its last place higher. */
std::string next_up(std::string digits) {
    size_t at = digits.size();
    while (at-- > 0 && (digits[at] == '9' || digits[at] == '.')) {
        digits[at] = digits[at] == '.' ? '.' : '0';
    }
    if (at == SIZE_MAX) {
        return "1" + digits;
    }
    digits[at]++;
    return digits;
}

template <typename Float> Float random_float(uint64_t *seed, bool ordinary) {
    Float value = std::fabs(from_bits<Float>(random_next(seed)));
    if (!(value < std::numeric_limits<Float>::max())) {
        return 0;
    }
    int exponent = 0;
    return ordinary ? std::ldexp(std::frexp(value, &exponent), int(random_below(seed, 90)) - 20)
                    : value;
}

/* The vector code takes only short literals, so those are kept apart from the exact ones. */
template <typename Float> uint64_t check_boundaries(uint64_t count, int exact_digits) {
    uint64_t seed = sizeof(Float);
    decimals<Float> near, exact;
    for (uint64_t i = 0; i < count; i++) {
        auto below = random_float<Float>(&seed, i % 2);
        long double above = std::nextafter(below, std::numeric_limits<Float>::max());
        char buffer[1024];
        std::snprintf(buffer, sizeof buffer, "%.*Le", exact_digits, (below + above) / 2);
        std::string_view text = buffer;
        std::string digits(text.substr(0, text.find('e')));
        std::string exponent(text.substr(digits.size()));
        exact.add(digits + exponent);
        exact.add(next_up(digits) + exponent);
        for (size_t size = std::numeric_limits<Float>::digits10 + 2; size <= 27; size++) {
            near.add(digits.substr(0, size) + exponent);
            near.add(next_up(digits.substr(0, size)) + exponent);
        }
    }
    return near.check() + exact.check();
}

/* Those of up to 16 bytes with no exponent have a path of their own. It passes on a whole batch
 * if one of them may be a tie, so ties are kept apart. */
uint64_t check_plain_boundaries(uint64_t count) {
    uint64_t seed = 3;
    decimals<float> near, ties;
    for (uint64_t i = 0; i < count; i++) {
        auto below = from_bits<float>((uint64_t(127 - 20) << 23) + random_below(&seed, 60 << 23));
        double middle = (double(below) + std::nextafter(below, INFINITY)) / 2;
        char buffer[128];
        std::snprintf(buffer, sizeof buffer, "%.60f", middle);
        std::string digits = buffer;
        for (size_t size = std::max<size_t>(digits.find('.') + 2, 8); size <= 16; size++) {
            for (const auto &literal : {digits.substr(0, size), next_up(digits.substr(0, size))}) {
                if (literal.size() <= 16) {
                    (std::stod(literal) == middle ? ties : near).add(literal);
                }
            }
        }
    }
    return near.check() + ties.check();
}

} // namespace

void sweep_boundaries(uint64_t stride) {
    uint64_t count = 1000000 / stride;
    uint64_t total = check_boundaries<float>(count, 120) + check_boundaries<double>(count, 800) +
                     check_plain_boundaries(count);
    std::printf("boundaries: %" PRIu64 " decimals at and beside %" PRIu64 " rounding boundaries\n",
                total, 3 * count);
}
