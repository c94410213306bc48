#pragma once

#include "anim/layer_pile.hpp"
#include "osier/anim/animation.hpp"

namespace osier {

/// A clip as it was when it was asked for: from a file, or made in code.
struct ClipSource {
    std::string name;
    Handle<Clip> file;
    std::shared_ptr<const animation::KeyedClip> keyed;
    NodeId model;  ///< The root or skeleton that imported channels and bone tracks look under.
    std::vector<animation::Marker> markers;
    int lone_mesh = -1;  ///< For a mesh outside any instance of its model, the file's node that it stands for.

    [[nodiscard]] double length(bool looping) const {
        return keyed ? keyed->duration : looping ? file->cycle : file->end;
    }
};

/// Keeps each node's clips by name, and where those that are playing have got to.
class ClipLibrary final : public System {
public:
    struct Playhead {
        std::uint64_t serial = 0;
        std::string clip;
        double cursor = 0, speed = 1;
        bool loop = false;
    };

    /// Of one node that clips write to.
    struct Piles {
        std::map<std::string, LayerPile<Value>> by_lane;
        LayerPile<std::vector<float>> morphs;
    };

    explicit ClipLibrary(World& world) : world_(world) {}

    [[nodiscard]] std::vector<std::string> names(NodeId node);
    [[nodiscard]] Result<ClipSource> find(NodeId node, std::string_view name);
    [[nodiscard]] ClipSource source_of(NodeId node, const std::shared_ptr<const animation::KeyedClip>& keyed);
    Result<void> load(NodeId node, std::string_view source);
    void add_clip(NodeId node, animation::KeyedClip clip);
    void add_marker(NodeId node, const std::string& clip, animation::Marker marker);
    [[nodiscard]] std::vector<Playhead>& playheads(NodeId node) { return shelf_of(node).playheads; }
    [[nodiscard]] Piles& piles(NodeId node) { return shelf_of(node).piles; }

    /// Null unless one has a clip of that name for the node.
    [[nodiscard]] const animation::ClipProvider* provider_of(NodeId node, std::string_view name) const;

    std::vector<animation::ClipProvider> providers;

    void run(Phase, double) override {}
    [[nodiscard]] std::any save() const override { return shelves_; }
    void restore(const std::any& saved) override { shelves_ = std::any_cast<SparseMap<Shelf>>(saved); }
    void hash(Hasher& hasher) const override;

private:
    struct ShownModel {
        std::string path;
        NodeId root;
    };
    /// Files are kept by path, so that a play after a reload gets the new version.
    struct Added {
        std::string path;
        std::shared_ptr<const animation::KeyedClip> keyed;
    };
    struct Shelf {
        NodeId node;
        ShownModel loaded;
        std::map<std::string, Added, std::less<>> clips;
        std::map<std::string, std::vector<animation::Marker>, std::less<>> markers;
        std::vector<std::shared_ptr<const void>> keeps_loaded;
        std::vector<Playhead> playheads;
        Piles piles;
    };

    Shelf& shelf_of(NodeId node);
    [[nodiscard]] ShownModel model_of(NodeId node);
    /// Gives a skinned mesh that has no skeleton its model's. Returns ClipSource::lone_mesh.
    int rig_lone_mesh(NodeId node, const ShownModel& shown);
    [[nodiscard]] std::vector<std::string> names_in(const ShownModel& shown) const;

    World& world_;
    SparseMap<Shelf> shelves_;
};

}  // namespace osier
