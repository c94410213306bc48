#pragma once

#include "cli/command.hpp"
#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"

namespace osier::testing {

/// A project on disk, whose hero moves a unit along x in each frame that D is held.
struct SmallProject : ::testing::Test {
    SmallProject() {
        write("project.toml", "[project]\nname = 'Моя игра'\nmain_scene = 'res://main.scn'\n");
        write("res/main.scn", "[Hero] script = \"hero.lua\" [Node2D/] [/Hero]\n");
        write("res/hero.lua",
              "function Update() if Input.key('KeyD').held then Scene.self().position = Scene.self().position + { 1, 0 "
              "} end end");
    }

    void write(const std::string& name, std::string_view text) const { folder.write("a game/" + name, text); }
    [[nodiscard]] std::string at(const std::string& name) const { return folder / ("a game/" + name); }
    [[nodiscard]] std::string read(const std::string& name) const {
        return os::read_file(at(name)).value_or("(no file)");
    }

    ScratchFolder folder;
    std::string project = folder / "a game";
};

}  // namespace osier::testing
