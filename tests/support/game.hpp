#pragma once

#include "osier/engine/engine.hpp"
#include "osier/text/printer.hpp"
#include "support/matchers.hpp"

namespace osier::testing {

using FileMap = std::map<std::string, std::string>;

inline Files files_of(FileMap contents) {
    Files files;
    files.mount("res", memory_mount(std::move(contents)));
    return files;
}

/// An engine over files in memory, with `scene` loaded as res://main.scn.
struct Game {
    explicit Game(std::string_view scene = "", FileMap files = {}, const EngineOptions& options = {.threads = 1},
                  ProjectSettings settings = {})
        : engine((files.emplace("main.scn", scene), files_of(std::move(files))), options, std::move(settings)),
          world(engine.world()) {
        if (!scene.empty()) loaded = engine.load("res://main.scn");
    }

    [[nodiscard]] NodeId operator[](std::string_view path) const {
        const NodeId id = world.find(path);
        EXPECT_TRUE(id) << "there is no node " << path;
        return id;
    }
    [[nodiscard]] Vec3 position(std::string_view path) const { return world.world_position((*this)[path]); }
    /// As a scene would write it.
    [[nodiscard]] std::string field(std::string_view path, std::string_view name) const {
        return text::print(world.get((*this)[path], name).value());
    }
    void set(std::string_view path, std::string_view name, const Value& value) const {
        EXPECT_EQ(error_of(world.set((*this)[path], name, value)), "");
    }
    [[nodiscard]] Vec3 bone(std::string_view skeleton, std::string_view name) const {
        const NodeId id = skeleton_of(world, (*this)[skeleton]);
        const auto index = static_cast<std::size_t>(bones_of(world, id)->find(name));
        return (world.world_matrix(id) * bone_matrices(world, id)[index]).origin();
    }

    void step(double dt, int frames = 1) {
        for (int frame = 0; frame < frames; ++frame) engine.step(dt);
    }

    /// Each as `file:line:column: severity: message`.
    [[nodiscard]] std::vector<std::string> problems() {
        std::vector<std::string> lines;
        for (const Diagnostic& diagnostic : engine.diagnostics().all()) {
            const std::string text = diagnostic.text();
            const std::size_t first = text.starts_with("res://") ? 6 : 0;
            lines.push_back(text.substr(first, text.find('\n') - first));
        }
        return lines;
    }

    Engine engine;
    World& world;
    Result<NodeId> loaded;
};

/// A clip at ten frames a second.
inline std::string clip(std::string_view objects,
                        std::initializer_list<std::pair<std::string_view, std::string_view>> frames,
                        std::string_view header = "") {
    std::string text =
        formatted("[Animation]\nfps = 10\n{}\n[/Animation]\n[Objects]\n{}\n[/Objects]\n", header, objects);
    for (const auto& [number, keys] : frames) text += formatted("[Frame{0}]\n{1}\n[/Frame{0}]\n", number, keys);
    return text;
}

/// Upper, Lower and Hand, a unit apart along y.
inline constexpr const char* arm_skeleton = R"(
[bone "Upper"] [/bone]
[bone "Lower"] parent = 0 rest_pos = (0, 1, 0) inv_pos = (0, -1, 0) [/bone]
[bone Hand] parent = 1 rest_pos = (0, 1, 0) inv_pos = (0, -2, 0) [/bone])";

}  // namespace osier::testing
