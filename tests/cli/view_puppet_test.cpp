#include "cli/viewing.hpp"
#include "support/puppets.hpp"

namespace osier::testing {
namespace {

class ViewPuppet : public View {
protected:
    ViewPuppet() {
        puppet::Puppet model;
        add_part(model, model.root(), "Face");
        puppet::Parameter& look = model.add_parameter("Look");
        look.is_vec2 = true;
        look.axis_points[1] = {0, 1};
        model.animations.push_back({"Glance", 0.1f, 11, -1, -1, {{.parameter = look.uuid, .keyframes = {{0, 0}, {10, 1}}}}});
        folder.write("a.inp", save(model).value());
    }

    /// As the dump has it.
    Value node_after(std::string_view name, Words options) {
        options.insert(options.begin(), {"view", folder / "a.inp", "--headless", "--dump", folder / "dump.json"});
        EXPECT_EQ(osier(options), 0) << err;
        const Value dump = parse_json(os::read_file(folder / "dump.json").value()).value();
        for (const Value& node : *dump.find("nodes")->as<List>())
            if (node.find("name")->is_word(name)) return node;
        return Map();
    }
};

TEST_F(ViewPuppet, SlidersFollowAnAnimation) {
    const Value slider = node_after("Look x", {"--clip", "Glance", "--time", "0.25", "--frames", "0"});
    EXPECT_NEAR(*slider.find("fields")->find("value")->as<double>(), 0.25, 1e-5);
    EXPECT_EQ(osier({"view", folder / "a.inp", "--headless", "--clip", "Glanse"}), 1);
    EXPECT_THAT(err, HasSubstr("did you mean 'Glance'"));
}

TEST_F(ViewPuppet, ASliderSetsItsAxis) {
    const Value slider = node_after("Look y", {"--frames", "1"});
    const auto side = [&](std::size_t index) { return *slider.find("rect")->as<List>()->at(index).as<double>(); };
    folder.write("input", formatted("{{\"frame\": 2, \"mouse\": [{}, {}]}}\n{{\"frame\": 2, \"button\": \"left\", \"down\": true}}\n",
                                    side(0) + side(2) / 2, side(1) + side(3) / 2));
    const Value puppet = node_after("Puppet", {"--frames", "4", "--input", folder / "input"});
    const List& look = *puppet.find("fields")->find("params")->find("Look")->as<List>();
    EXPECT_EQ(look[0], Value(0));
    EXPECT_NEAR(*look[1].as<double>(), 0.5, 0.01);
}

}  // namespace
}  // namespace osier::testing
