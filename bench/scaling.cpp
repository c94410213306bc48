#include "crowd.hpp"
#include "support/allocations.hpp"
#include "tweened.hpp"

namespace osier::bench {
namespace {

/// Does one frame of some work, and returns its nanoseconds for each item.
using Frame = std::function<double()>;

/// A row of time and a row of memory, each with the greatest count first.
void add_rows(Rows& rows, const std::string& name, std::span<const std::size_t> counts, Frame (*make)(std::size_t)) {
    std::vector<Contender> contenders;
    Row memory{formatted("scaling.{}.memory", name), "bytes each"};
    for (const std::size_t count : counts) {
        const std::size_t before = testing::bytes_in_use();
        contenders.emplace_back(contenders.empty() ? "osier" : with_thousands(count), make(count));
        contenders.back().measure();
        const double bytes = static_cast<double>(testing::bytes_in_use() - before) / static_cast<double>(count);
        memory.figures.push_back({contenders.back().name, bytes, bytes});
    }
    rows.push_back(compare("scaling." + name, "ns each", contenders, 6));
    rows.push_back(std::move(memory));
}

/// Four to a parent. Each is moved, and the world is stepped.
Frame moving_nodes(std::size_t count) {
    const auto engine = std::make_shared<Engine>(Files{}, EngineOptions{.threads = 1});
    std::vector ids{World::root()};
    for (std::size_t i = 0; i < count; ++i) ids.push_back(engine->world().create<Node3D>(ids[i / 4], "").value());
    return [engine, ids, count] {
        return 1e9 / static_cast<double>(count) * seconds_of([&] {
                   World& world = engine->world();
                   for (const NodeId id : std::views::drop(ids, 1)) world.edit<Node3D>(id)->position.y += 1;
                   engine->step(1.0 / 60);
               });
    };
}

Frame running_tweens(std::size_t count) {
    return [tweened = std::make_shared<Tweened>(static_cast<int>(count))] { return tweened->run(4); };
}

Frame posed_characters(std::size_t count) {
    return [crowd = std::shared_ptr(node_crowd(CrowdData::regular(count))), count] {
        return 1e9 / static_cast<double>(count) * seconds_of([&] { crowd->pose(0); });
    };
}

}  // namespace

Rows scaling() {
    constexpr std::array<std::size_t, 3> many{1'000'000, 100'000, 10'000}, fewer{10'000, 1000, 100};
    Rows rows;
    add_rows(rows, "nodes", many, moving_nodes);
    add_rows(rows, "tweens", many, running_tweens);
    add_rows(rows, "characters", fewer, posed_characters);
    return rows;
}

}  // namespace osier::bench
