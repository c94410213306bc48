#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace osier::bench {

struct Figure {
    std::string name;
    double least = 0, median = 0;
};

/// Lower is better. The first figure is Osier's.
struct Row {
    std::string name, unit;
    std::vector<Figure> figures;
};
using Rows = std::vector<Row>;

struct Contender {
    std::string name;
    std::function<double()> measure;  ///< Does the work once, and returns its figure.
};

/// Runs the contenders in turn, a few times each so that caches are warm, for a number of rounds.
[[nodiscard]] Row compare(std::string name, std::string unit, const std::vector<Contender>& contenders, int rounds,
                          int repeats = 4);
/// A figure that was not timed.
[[nodiscard]] Row single(std::string name, std::string unit, double value);

/// Throws if results that must agree do not.
void require(bool condition, const std::string& what);

/// Runs a program, and returns its standard output; nothing if it can't be run or fails.
[[nodiscard]] std::optional<std::string> output_of(const std::vector<std::string>& command);
/// The numbers that a program prints after the word `result`.
[[nodiscard]] std::vector<double> results_of(const std::vector<std::string>& command);

template <class Work>
[[nodiscard]] double seconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Rows crowd_kernel();
Rows crowd_accuracy();
Rows crowd_threads();
Rows crowd_world();
Rows crowd_varied();
Rows hierarchy_all();
Rows hierarchy_few();
Rows hierarchy_churn();
Rows load();
Rows tweens();
Rows script_lua();
Rows script_languages();
Rows sprites();
Rows meshes();
Rows physics_pile();
Rows audio_mixing();
Rows puppet_update();
Rows idle();
Rows memory();
Rows scaling();
Rows snapshots();
Rows start();

}  // namespace osier::bench
