#include "visual/module.hpp"

namespace osier {
namespace {

/// Tells the draw list the time on the scene's clock.
class ShaderClock final : public System {
public:
    explicit ShaderClock(World& world) : world_(world), now_(draw_list(world).now) {}

    void run(Phase phase, double dt) override {
        if (phase != Phase::animate) return;
        const double passed = dt * world_.clock().rate();
        now_ = {now_.seconds + passed, static_cast<float>(passed), world_.frame()};
    }

    [[nodiscard]] std::any save() const override { return now_; }
    void restore(const std::any& saved) override { now_ = std::any_cast<draw::Moment>(saved); }
    /// It affects only what is drawn.
    void hash(Hasher&) const override {}

private:
    World& world_;
    draw::Moment& now_;
};

}  // namespace

void register_shader_clock(Registry& registry) { registry.add_system<ShaderClock>(); }

}  // namespace osier
