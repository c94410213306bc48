#include "engine/snapshots.hpp"

#include "osier/scene/api.hpp"
#include "osier/scene/input.hpp"
#include "osier/script/scripts.hpp"

namespace osier {
namespace {

struct HeldSnapshot {
    static constexpr const char* api_class = "Snapshot";
    std::optional<World::Snapshot> taken;
};
using SharedSnapshot = std::shared_ptr<HeldSnapshot>;

/// A script is in the middle of a frame, so what it asks for waits until the end.
class Snapshots final : public System {
public:
    explicit Snapshots(World& world) : world_(world) {}

    void run(Phase phase, double) override {
        if (phase != Phase::finish) return;
        for (const SharedSnapshot& wanted : std::exchange(to_take, {})) wanted->taken = world_.snapshot();
        const SharedSnapshot wanted = std::exchange(to_restore, nullptr);
        if (!wanted || !wanted->taken) return;
        // The player's hands do not go back.
        const std::any input = world_.system<Input>().save();
        std::ignore = world_.restore(*wanted->taken);
        world_.system<Input>().restore(input);
    }

    [[nodiscard]] std::any save() const override { return save_script_variables(world_); }
    void restore(const std::any& saved) override {
        restore_script_variables(std::any_cast<const ScriptVariables&>(saved));
    }
    void hash(Hasher&) const override {}

    std::vector<SharedSnapshot> to_take;
    SharedSnapshot to_restore;

private:
    World& world_;
};

}  // namespace

void register_snapshot_system(Registry& registry) { registry.add_system<Snapshots>(); }

void register_snapshot_api(Registry& registry) {
    registry.api()
        .module("Snapshot", "The whole world at one moment, in memory.")
        .add("take()", "Of the world as it will be at the end of this frame, with what each script's `OnSave` returns.",
             [](Call& call) {
                 return call.world.system<Snapshots>().to_take.emplace_back(std::make_shared<HeldSnapshot>());
             })
        .add("restore(self)",
             "Goes back to it at the end of this frame, and runs each `OnRestore`. Input stays as it is.",
             [](Call& call, const SharedSnapshot& self) { call.world.system<Snapshots>().to_restore = self; });
}

}  // namespace osier
