#pragma once

#include "osier/scene/webcams.hpp"
#include "osier/visual/screens.hpp"

namespace osier {

/// Opens the devices that streams ask for, and closes the rest. It runs after the system that asks.
class Webcams final : public StatelessSystem {
public:
    struct Capture {
        std::tuple<std::string, Vec2, int> opened_as;
        std::shared_ptr<WebcamFeed> feed;        ///< It keeps its source alive.
        std::shared_ptr<draw::Footage> footage;  ///< Null unless it is open.
        std::string error;
        bool is_wanted = false;
    };

    explicit Webcams(World& world) : world_(world) {}

    /// Call it in each draw phase for as long as it is needed. Null if it is closed.
    [[nodiscard]] std::shared_ptr<draw::Footage> footage_of(NodeId webcam);
    /// Null if no stream shows it.
    [[nodiscard]] const Capture* find(NodeId webcam) const;

    void run(Phase phase, double dt) override;

private:
    Result<void> open(const Webcam& node, Capture& capture) const;

    World& world_;
    std::map<NodeId, Capture> captures_;
};

void add_webcam_api(Api& api);

}  // namespace osier
