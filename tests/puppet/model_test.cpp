#include "osier/puppet/limits.hpp"
#include "puppet/puppet_files.hpp"

namespace osier::puppet::model_test {
namespace {

using namespace osier::testing;

std::string names_in_order(const Puppet& puppet) {
    std::string names;
    for (const Node* node : puppet.nodes()) names += node->name + ' ';
    return names;
}

TEST(PuppetModel, FindsAddsMovesAndRemovesNodes) {
    Puppet puppet;
    auto &a = puppet.add<Node>(puppet.root(), "A"), &b = puppet.add<Node>(puppet.root(), "B");
    auto& inner = puppet.add<Part>(a, "B");
    puppet.add<Mask>(inner);
    EXPECT_EQ(names_in_order(puppet), "Root A B Unnamed Node B ");
    EXPECT_EQ(puppet.find("B"), &inner);
    EXPECT_EQ(puppet.find(b.uuid), &b);
    EXPECT_EQ(puppet.find("C"), nullptr);

    EXPECT_EQ(puppet.reparent(a, inner).error().code, ErrorCode::cycle);
    EXPECT_FALSE(puppet.reparent(puppet.root(), b));
    EXPECT_FALSE(puppet.remove(puppet.root()));
    Node stranger;
    EXPECT_FALSE(puppet.reparent(a, stranger));
    EXPECT_FALSE(puppet.remove(stranger));

    ASSERT_TRUE(puppet.reparent(a, b));
    EXPECT_EQ(puppet.parent_of(a), &b);
    const Uuid gone = inner.uuid;
    ASSERT_TRUE(puppet.remove(a));
    EXPECT_EQ(names_in_order(puppet), "Root B ");
    EXPECT_EQ(puppet.find(gone), nullptr);
}

TEST(PuppetModel, UuidsFollowTheSeedAndPassOverThoseInUse) {
    Puppet first(Random{7}), second(Random{7});
    EXPECT_EQ(first.root().uuid, second.root().uuid);
    EXPECT_NE(first.root().uuid, Puppet(Random{8}).root().uuid);
    second.root().uuid = first.fresh_uuid();
    second.parameters.push_back({.uuid = first.fresh_uuid()});
    EXPECT_EQ(second.add<Node>(second.root()).uuid, first.fresh_uuid());
    EXPECT_EQ(second.add_parameter("P").uuid, first.fresh_uuid());
}

TEST(PuppetModel, ATransformScalesThenTurnsAboutXThenYThenZ) {
    for (const Vec3 angles : {Vec3{0.3f, -0.7f, 1.1f}, Vec3{0, 0, 2}, Vec3{1, 0, 0}, Vec3{}})
        EXPECT_THAT((Transform{{1, 2, 3}, angles, {2, -3}}.matrix()),
                    IsWithin(Transform3D{{1, 2, 3}, from_euler(angles), {2, -3, 1}}.matrix(), 1e-5f));
}

TEST(PuppetModel, NodesInheritStateZAndTransform) {
    Puppet puppet;
    puppet.root().transform.translation = {100, 0, 0};
    auto& arm = puppet.add<Node>(puppet.root());
    auto& hand = puppet.add<Node>(arm);
    auto& finger = puppet.add<Node>(hand);
    arm.transform = {{10, 0, 0}, {0, 0, pi / 2}, {2, 2}};
    hand.transform.translation = finger.transform.translation = {1, 0, 0};
    arm.zsort = 1;
    finger.zsort = 0.5f;
    EXPECT_THAT(puppet.world_matrix(finger).origin(), IsAt(110, 4, 0));
    hand.lock_to_root = true;
    EXPECT_THAT(puppet.world_matrix(finger).origin(), IsAt(102, 0, 0));
    EXPECT_EQ(puppet.inherited_zsort(finger), 1.5f);
    EXPECT_TRUE(puppet.is_enabled_in_tree(finger));
    arm.enabled = false;
    EXPECT_FALSE(puppet.is_enabled_in_tree(finger));
    EXPECT_TRUE(puppet.is_enabled_in_tree(puppet.root()));
}

TEST(PuppetModel, OnlyFilesLimitDepth) {
    Puppet puppet;
    Node* last = &puppet.root();
    const auto deepen = [&](std::size_t levels) {
        for (std::size_t i = 0; i < levels; ++i) {
            auto node = std::make_unique<Node>();
            node->uuid = last->uuid + 1;
            node->zsort = 1;
            last = &puppet.add(*last, std::move(node));
        }
    };
    puppet.root().uuid = 0;
    deepen(limits::puppet_depth);
    EXPECT_EQ(error_of(puppet_files::Opened(save(puppet).value()).result), "");
    deepen(100'000 - limits::puppet_depth);
    EXPECT_EQ(puppet.inherited_zsort(*last), 100'000);
    EXPECT_EQ(error_of(puppet.check()), "");
    EXPECT_THAT(error_of(save(puppet)), HasSubstr("limit of 256"));
    EXPECT_TRUE(puppet.remove(*puppet.find(1)));
}

TEST(PuppetModel, CheckRefusesWhatCodeGotWrong) {
    using Spoil = void (*)(Puppet&, Part&);
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const std::vector<std::pair<const char*, Spoil>> cases{
        {"transform", [](Puppet&, Part& part) { part.transform.scale.y = nan; }},
        {"mesh is not finite", [](Puppet&, Part& part) { part.mesh.uvs[2].x = nan; }},
        {"tints", [](Puppet&, Part& part) { part.tint.z = nan; }},
        {"no UUID", [](Puppet&, Part& part) { part.uuid = none; }},
        {"physics", [](Puppet& p, Part&) { p.gravity = nan; }},
        {"2 cells, and the axes have 3", [](Puppet& p, Part&) { p.parameters[0].bindings[0].values.pop_back(); }},
        {"equal cells", [](Puppet& p, Part&) { p.parameters[0].bindings[1].values.pop_back(); }},
        {"is_set", [](Puppet& p, Part&) { p.parameters[0].bindings[0].is_set.pop_back(); }},
        {"values is not", [](Puppet& p, Part&) { p.parameters[0].bindings[1].values[3] = nan; }},
        {"nearest, linear",
         [](Puppet& p, Part&) { p.parameters[0].bindings[0].interpolation = Interpolation::bezier; }},
        {"y axis", [](Puppet& p, Part&) { p.parameters[0].axis_points[1].clear(); }},
        {"repeats", [](Puppet& p, Part&) { p.add_parameter("Twin").uuid = 10; }},
        {"out of order", [](Puppet& p, Part&) { p.animations[0].lanes[0].keyframes[0].frame = 10; }},
        {"texture 1", [](Puppet& p, Part&) { p.textures[1].image = std::make_shared<Image>(Size{2, 2}); }},
    };
    for (const auto& [message, spoil] : cases) {
        puppet_files::Opened opened(puppet_files::sample());
        spoil(*opened, opened.node<Part>("Face"));
        EXPECT_THAT(error_of(opened->check()), HasSubstr(message));
        EXPECT_THAT(error_of(save(*opened)), HasSubstr(message));
    }
}

}  // namespace
}  // namespace osier::puppet::model_test
