#include <iostream>

#include "harness.hpp"
#include "osier/core/json_writer.hpp"
#include "osier/core/simd.hpp"
#include "osier/core/strings.hpp"

namespace {

using namespace osier;
using namespace osier::bench;

constexpr auto benchmarks = std::to_array<std::pair<std::string_view, Rows (*)()>>({
    {"crowd.kernel", crowd_kernel},
    {"crowd.accuracy", crowd_accuracy},
    {"crowd.threads", crowd_threads},
    {"crowd.world", crowd_world},
    {"crowd.varied", crowd_varied},
    {"hierarchy.all", hierarchy_all},
    {"hierarchy.few", hierarchy_few},
    {"hierarchy.churn", hierarchy_churn},
    {"load", load},
    {"tweens", tweens},
    {"script.lua", script_lua},
    {"script.languages", script_languages},
    {"sprites", sprites},
    {"meshes", meshes},
    {"physics", physics_pile},
    {"audio", audio_mixing},
    {"puppet", puppet_update},
    {"idle", idle},
    {"memory", memory},
    {"scaling", scaling},
    {"snapshot", snapshots},
    {"start", start},
});

void print(const Row& row) {
    const Figure& ours = row.figures[0];
    std::cout << formatted("{:26} {:>9.4g} {:10} (median {:.4g})", row.name, ours.least, row.unit, ours.median);
    for (const Figure& peer : std::views::drop(row.figures, 1))
        std::cout << formatted("   {} {:.4g} (median {:.4g}) = {:.2f}x", peer.name, peer.least, peer.median,
                               peer.least / ours.least);
    std::cout << '\n' << std::flush;
}

void write(JsonWriter& json, const Row& row) {
    json.begin_object().key("name").string(row.name).key("unit").string(row.unit);
    json.key("osier").number(row.figures[0].least).key("peers").begin_object();
    for (const Figure& peer : std::views::drop(row.figures, 1)) json.key(peer.name).number(peer.least);
    json.end_object().key("medians").begin_object();
    for (const Figure& figure : row.figures) json.key(figure.name).number(figure.median);
    json.end_object().end_object();
}

}  // namespace

int main(int count, char** arguments) try {
    std::vector<std::string_view> wanted(arguments + 1, arguments + count);
    const bool as_json = std::erase(wanted, "--json") != 0;
    const auto matches = [](std::string_view name, std::string_view word) {
        return name == word || name.starts_with(formatted("{}.", word.substr(0, word.find(".*"))));
    };
    for (const std::string_view word : wanted) {
        if (std::ranges::any_of(benchmarks, [&](const auto& entry) { return matches(entry.first, word); })) continue;
        std::cerr << "there is no benchmark '" << word << "'" << did_you_mean(word, std::views::keys(benchmarks))
                  << '\n';
        return 2;
    }

    JsonWriter json;
    json.begin_object().key("simd").string(simd_target()).key("results").begin_array();
    if (!as_json)
        std::cout << "The least of many runs, with " << simd_target()
                  << ". A ratio is the peer's figure over Osier's.\n";
    for (const auto& [name, run] : benchmarks)
        if (wanted.empty() || std::ranges::any_of(wanted, [&](std::string_view word) { return matches(name, word); }))
            for (const Row& row : run()) as_json ? write(json, row) : print(row);
    if (as_json) std::cout << json.end_array().end_object().finish();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "a benchmark's check failed: " << error.what() << '\n';
    return 1;
}
