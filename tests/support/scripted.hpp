#pragma once

#include "support/game.hpp"

namespace osier::testing {

/// A script that runs `body` in Start, where `me` is its node. The body starts on the file's first line.
inline std::string on_start(std::string_view body) {
    return formatted("return {{ Start = function() local me = Scene.self() {}\nend }}", body);
}

/// A game whose node `Actor`, a Node3D, runs `main.lua`. What its scripts print is kept.
struct Scripted : Game {
    /// `nodes` is more of the scene. Unless `files` has a `main.lua`, that is `on_start(body)`.
    explicit Scripted(std::string_view body, std::string_view nodes = "", FileMap files = {},
                      ProjectSettings settings = {})
        : Game("", with_main(body, nodes, std::move(files)), {.threads = 1}, std::move(settings)) {
        engine.assets().files().mount("user", memory_mount({}));
        world.system<Shell>().on_print = [this](std::string_view line) { lines_.emplace_back(line); };
        engine.watch();
        loaded = engine.load("res://main.scn");
    }

    /// The lines printed since this was last called.
    [[nodiscard]] std::vector<std::string> printed() { return std::exchange(lines_, {}); }

private:
    static FileMap with_main(std::string_view body, std::string_view nodes, FileMap files) {
        files.emplace("main.lua", on_start(body));
        files.emplace("main.scn", formatted("[Actor] script = \"main.lua\" [Node3D/] [/Actor]\n{}", nodes));
        return files;
    }

    std::vector<std::string> lines_;
};

}  // namespace osier::testing
