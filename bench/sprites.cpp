#include "harness.hpp"
#include "osier/engine/engine.hpp"
#include "osier/render/renderer.hpp"
#include "osier/visual/nodes_2d.hpp"
#include "osier/visual/tile_map.hpp"
#include "support/images.hpp"
#include "thread_time.hpp"

namespace osier::bench {
namespace {

constexpr double frame_length = 1.0 / 60;

Files art() {
    Files files;
    files.mount("res", memory_mount({{"atlas.png", testing::png_of({"rgby", "ybgr"})},
                                     {"set.ptileset", R"(texture = "atlas.png" tile_size = (2, 2)
                                                         tiles = [{ id = 0 atlas = (0, 0) }])"}}));
    return files;
}

/// A view of 60 by 34 tiles that flies over a square map, in microseconds a frame.
double scroll_over(int side) {
    Engine engine(art(), {.threads = 1});
    World& world = engine.world();
    TileMap2D map{engine.assets().load<TileSet>("res://set.ptileset").value(), side, side};
    map.tiles.numbers.resize(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
    require(world.create<TileMap2D>(World::root(), {}, std::move(map)).has_value(), "there is no tile map");
    const NodeId camera = world.create<Camera2D>(World::root(), {}, {.zoom = 16, .active = true}).value();
    constexpr int frames = 256;
    engine.step(0);
    return 1e6 / frames * seconds_of([&] {
               for (int frame = 0; frame < frames; ++frame) {
                   world.edit<Node2D>(camera)->position = {64 + static_cast<float>(frame) / 2, -100};
                   engine.step(frame_length);
               }
           });
}

}  // namespace

Rows sprites() {
    constexpr int count = 100'000;
    Engine engine(art(), {.threads = 1});
    World& world = engine.world();
    const Handle<Image> atlas = engine.assets().load<Image>("res://atlas.png").value();
    std::vector<NodeId> nodes;
    for (int i = 0; i < count; ++i) {
        const Sprite2D sprite{atlas, {static_cast<float>(i % 4), 0, 1, 2}};
        const int row = i / 500;
        world.edit<Node2D>(nodes.emplace_back(world.create<Sprite2D>(World::root(), {}, sprite).value()))->position = {
            static_cast<float>(i % 500 * 3 - 750), static_cast<float>(row * 4 - 400)};
    }
    const std::unique_ptr<Renderer> renderer = Renderer::create().value();
    const auto draw = [&] {
        require(renderer->capture(draw_list(world), {320, 180}).has_value(), "nothing was drawn");
    };
    const auto move = [&] {
        for (const NodeId node : nodes) world.edit<Node2D>(node)->position.x += 0.25f;
        engine.step(frame_length);
    };
    const auto each = [](const auto& work) { return own_seconds_of(work) * 1e9 / count; };

    Rows rows{compare("sprites", "ns/sprite", {{"osier", [&] { return each([&] { move(), draw(); }); }}}, 5),
              compare("sprites.step", "ns/sprite", {{"osier", [&] { return each(move); }}}, 5)};
    draw();
    require(renderer->stats().pieces_drawn == count, "not every sprite was drawn");
    rows.push_back(single("sprites.draw_calls", "count", static_cast<double>(renderer->stats().draw_calls)));
    engine.step(frame_length);
    draw();
    rows.push_back(single("sprites.still_upload", "bytes", static_cast<double>(renderer->stats().bytes_uploaded)));
    rows.push_back(compare("sprites.tiles", "us/frame",
                           {{"osier", [] { return scroll_over(1000); }}, {"128x128", [] { return scroll_over(128); }}},
                           5));
    return rows;
}

}  // namespace osier::bench
