// What libFuzzer calls. OSIER_FUZZ_TARGET names the target, and without it every format is read. The inputs to start
// from are written to the folder OSIER_FUZZ_CORPUS.

#include <cstdio>
#include <random>

#include "fuzz/fuzz.hpp"
#include "osier/core/os.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

namespace osier::fuzz {
namespace {

bool is_chosen(std::string_view input) {
    static const std::optional<std::string> target = os::variable("OSIER_FUZZ_TARGET");
    const Format* format = format_of(input);
    return format && (!target || format->target == *target);
}

/// Changing bytes seldom makes such numbers out of ordinary ones.
void replace_a_number(std::string& text, std::minstd_rand& dice) {
    constexpr std::array extremes{"0",    "-1",    "1",      "2",          "3",          "0.5",
                                  "255",  "65536", "1e-9",   "1e-38",      "1e-45",      "1e9",
                                  "-1e9", "1e19",  "3e38",   "-3e38",      "1e39",       "1e300",
                                  "1000", "-1000", "1e-300", "2147483647", "4294967295", "-2147483648"};
    constexpr std::string_view of_number = "0123456789.-";
    const std::size_t digit = text.find_first_of("0123456789", dice() % text.size());
    if (digit == std::string::npos) return;
    const std::size_t first = text.find_last_not_of(of_number, digit) + 1;
    text.replace(first, text.find_first_not_of(of_number, digit) - first, extremes[dice() % extremes.size()]);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int*, char***) {
    const std::optional<std::string> corpus = os::variable("OSIER_FUZZ_CORPUS");
    if (!corpus) return 0;
    std::vector<std::string> inputs = seeds();
    inputs.append_range(std::views::values(findings()));
    std::erase_if(inputs, std::not_fn(is_chosen));
    if (inputs.empty()) {
        std::fputs("OSIER_FUZZ_TARGET names no target\n", stderr);
        std::abort();
    }
    for (std::size_t index = 0; index < inputs.size(); ++index)
        if (!os::write_file(formatted("{}/seed-{}", *corpus, index), inputs[index])) std::abort();
    return 0;
}

/// Leaves the format's name alone.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed) {
    const Format* format = format_of({data, size});
    const std::size_t start = format ? format->name.size() + 1 : 0;
    if (start >= most) return size;
    std::minstd_rand dice(seed);
    if (size == start || dice() % 2 == 0) return start + LLVMFuzzerMutate(data + start, size - start, most - start);
    std::string text(data + start, size - start);
    for (int count = 1 << dice() % 5; count > 0; --count) replace_a_number(text, dice);
    return start + text.copy(data + start, most - start);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    if (!is_chosen({data, size})) return -1;
    read_input({data, size});
    return 0;
}

}  // namespace osier::fuzz
// NOLINTEND(readability-identifier-naming)
