#include "puppet/module.hpp"

namespace osier::puppet {
namespace {

class Attachments final : public StatelessSystem {
public:
    explicit Attachments(World& world) : world_(world) {
        world.watch<PuppetAttachment2D>(edited_, Change::edited | Change::reparented);
        world.watch<PuppetAttachment2D>(due_, Change::moved);
        world.watch<Puppet2D>(moved_, Change::moved | Change::edited);
    }

    void run(Phase phase, double) override {
        // Those that are new are in place before any script looks.
        if (phase == Phase::pose || phase == Phase::finish) edited_.drain([&](NodeId id) { link(id); });
        if (phase == Phase::pose && !std::exchange(is_restored_, false))
            for (const NodeId id : fresh_) place(id);
        if (phase == Phase::pose) fresh_.clear();
        if (phase != Phase::finish) return;
        is_restored_ = false;
        if (!links_.empty()) world_.update_transforms();
        for (ChangeList* puppets : {&posed_puppets(world_), &moved_})
            puppets->drain([&](NodeId puppet) {
                for (auto at = followers_.lower_bound({puppet, {}}); at != followers_.end() && at->first == puppet;
                     ++at)
                    due_.add(at->second);
            });
        due_.drain([&](NodeId id) { place(id); });
    }

    void restore(const std::any&) override {
        links_.clear();
        followers_.clear();
        fresh_.clear();
        edited_ = {};
        world_.list_all(edited_);
        is_restored_ = true;
    }

private:
    struct Link {
        NodeId puppet;
        std::weak_ptr<const Rig> rig;  ///< In which `node` was looked up.
        std::optional<std::uint32_t> node;
    };

    void link(NodeId id) {
        if (const auto old = links_.extract(id)) followers_.erase({old.mapped().puppet, id});
        const auto* attachment = world_.get<PuppetAttachment2D>(id);
        if (!attachment || attachment->part.is_null()) return;
        const NodeId puppet = attachment->puppet ? attachment->puppet : world_.parent(id);
        if (world_.valid(puppet) && !world_.get<Puppet2D>(puppet))
            return world_.warn(id, formatted("'puppet' takes a Puppet2D, not a {}", world_.type_of(puppet)->name));
        links_.emplace(id, Link{puppet});
        followers_.emplace(puppet, id);
        fresh_.push_back(id);
        due_.add(id);
    }

    void look_up(NodeId id, Link& link, const std::shared_ptr<const Rig>& rig) {
        const Result<std::uint32_t> node = find_node(*rig, world_.get<PuppetAttachment2D>(id)->part);
        if (!node) world_.warn(id, node.error().message);
        link.rig = rig;
        link.node = node ? std::optional(*node) : std::nullopt;
    }

    void place(NodeId id) {
        const auto found = links_.find(id);
        Pose* pose = found != links_.end() && world_.valid(id) ? pose_of(world_, found->second.puppet) : nullptr;
        if (!pose) return;
        Link& link = found->second;
        if (link.rig.lock() != pose->rig()) look_up(id, link, pose->rig());
        // One that carries its own puppet would chase itself.
        if (!link.node || tree::is_deep_child_of(world_.hierarchy(), id, link.puppet)) return;

        Affine3 inner = pose->matrix(*link.node);
        if (const int vertex = world_.get<PuppetAttachment2D>(id)->vertex; vertex >= 0) {
            const std::span<const Vec2> vertices = pose->vertices(*link.node);
            if (vertex >= std::ssize(vertices))
                return world_.warn(id, formatted("'vertex' counts from 0, and the part has {}", vertices.size()));
            inner.rows[0].w = vertices[static_cast<std::size_t>(vertex)].x;
            inner.rows[1].w = vertices[static_cast<std::size_t>(vertex)].y;
        }
        Affine3 local = flip_y * inner * flip_y;
        if (world_.parent(id) != link.puppet || world_.top_level(id))
            local = inverse(world_.parent_matrix(id)) * world_.world_matrix(link.puppet) * local;
        if (const Node2D placed = Node2D::from_matrix(local); placed != *world_.get<Node2D>(id))
            *world_.edit<Node2D>(id) = placed;
    }

    World& world_;
    ChangeList edited_, due_, moved_;
    std::map<NodeId, Link> links_;
    std::set<std::pair<NodeId, NodeId>> followers_;  ///< A puppet, and an attachment to it.
    std::vector<NodeId> fresh_;
    bool is_restored_ = false;  ///< They are then already where they were.
};

}  // namespace

void add_attachment_system(Registry& registry) { registry.add_system<Attachments>(); }

}  // namespace osier::puppet
