#pragma once

#include <sstream>

#include "osier/assets/json.hpp"
#include "osier/cli/cli.hpp"
#include "osier/core/os.hpp"
#include "osier/scene/shell.hpp"
#include "support/gltf.hpp"
#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"

namespace osier::testing {

/// Views a model headless, by default the rigged one, in frames of 1/8 s, and reads back what came of it.
class View : public ::testing::Test {
protected:
    using Words = std::vector<std::string>;

    /// Lets a test into the viewer's world.
    struct Probe final : System {
        static inline View* test = nullptr;

        explicit Probe(World& probed) : world(probed) {}
        void run(Phase phase, double) override {
            if (!world.find("Studio")) return;
            test->title = world.system<Shell>().window.title;
            if (phase == Phase::finish && test->after_frame) test->after_frame(world);
        }
        [[nodiscard]] std::any save() const override { return {}; }
        void restore(const std::any&) override {}
        void hash(Hasher&) const override {}

        World& world;
    };

    View() {
        Probe::test = this;
        folder.write(file, rigged_model());
    }

    int osier(const Words& arguments) {
        std::ostringstream printed, complained;
        const int status =
            cli::main(arguments, {printed, complained, [](Registry& registry) { registry.add_system<Probe>(); }});
        EXPECT_EQ(printed.str(), "");
        err = complained.str();
        return status;
    }

    void view(int frames, Words options = {}, const std::string& input = "") {
        folder.write("in.jsonl", input);
        options.insert(options.begin(),
                       {"view", folder / file, "--headless", "--frames", std::to_string(frames), "--dt", "0.125",
                        "--size", size, "--input", folder / "in.jsonl", "--dump", folder / "dump.json"});
        ASSERT_EQ(osier(options), 0) << err;
        EXPECT_EQ(err, "");
        dump = parse_json(read("dump.json")).value();
    }

    Image picture(int frames, Words options = {}, const std::string& input = "") {
        options.append_range(Words{"--screenshot", folder / "shot.png"});
        view(frames, options, input);
        return decode_image(read("shot.png")).value();
    }

    [[nodiscard]] std::string read(std::string_view name) const { return os::read_file(folder / name).value(); }

    static const Value& named(const Value* list, std::string_view name) {
        for (const Value& item : *list->as<List>())
            if (item.find("name")->is_word(name)) return item;
        throw std::out_of_range(std::string(name));
    }
    static Vec3 column(const Value& placed, std::size_t index) {
        const auto at = [&](std::size_t row) {
            return static_cast<float>(*placed.find("world")->as<List>()->at(4 * index + row).as<double>());
        };
        return {at(0), at(1), at(2)};
    }
    [[nodiscard]] const Value& node(std::string_view name) const { return named(dump.find("nodes"), name); }
    [[nodiscard]] const Value& field(std::string_view of, std::string_view name) const {
        return *node(of).find("fields")->find(name);
    }
    [[nodiscard]] Vec3 place(std::string_view name) const { return column(node(name), 3); }

    /// How far Bend has moved a bone, and how far Swell has moved a node and raised a morph weight: each from 0 to 1.
    [[nodiscard]] Vec3 pose() const {
        return {column(named(node("Skeleton").find("bones"), "Tip"), 3).x / 2, place("Lamp").x,
                static_cast<float>(*field("Gem", "blend_shape_weights").as<List>()->at(0).as<double>())};
    }

    // Lines of input.
    static std::string key(int frame, std::string_view name, bool down) {
        return formatted("{{\"frame\": {}, \"key\": \"{}\", \"down\": {}}}\n", frame, name, down);
    }
    static std::string tap(int frame, std::string_view name) {
        return key(frame, name, true) + key(frame, name, false);
    }
    static std::string mouse(int frame, Vec2 to) {
        return formatted("{{\"frame\": {}, \"mouse\": [{}, {}]}}\n", frame, to.x, to.y);
    }
    static std::string drag(int frame, std::string_view button, Vec2 from, Vec2 to) {
        return mouse(frame, from) + key(frame, button, true) + mouse(frame, to) + key(frame, button, false);
    }

    ScratchFolder folder;
    std::string file = "модели/人.glb", size = "720x720";
    std::function<void(World&)> after_frame;
    std::string err, title;
    Value dump;
};

MATCHER_P(IsAt, expected, formatted("is at ({}, {}, {})", expected.x, expected.y, expected.z)) {
    *result_listener << formatted("is at ({}, {}, {})", arg.x, arg.y, arg.z);
    return length(arg - expected) < 2e-3f;
}

}  // namespace osier::testing
