#include "anim/bound_clip.hpp"

#include "anim/bone_index.hpp"
#include "osier/scene/dimensions.hpp"

namespace osier {
namespace {

class KeyDecoder final : public Decoder {
public:
    using Decoder::Decoder;
    void keep(const std::shared_ptr<const void>& asset) override { kept.push_back(asset); }

    std::vector<std::shared_ptr<const void>> kept;
};

/// An item or member of a field, or a part of a node, as a field of its own.
std::shared_ptr<const Field> as_field(const World& world, const Accessor& accessor, const std::string& path) {
    const auto set = [accessor](World& in, NodeId, const Value& value, Decoder&) {
        return accessor.set(in, value).has_value();
    };
    const Value now = accessor.get(world).value_or(Value{});
    Field field = accessor.is_whole_field()
                      ? accessor.field()
                      : Field{.between = now.as<double>() || !now.components().empty() ? Field::Between::mixes
                                                                                       : Field::Between::holds,
                              .get = [accessor](const World& in, NodeId) { return accessor.get(in).value_or(Value{}); },
                              .set = set,
                              .canonical =
                                  [&world, accessor](const Value& value, Decoder& decoder) {
                                      const Result<Value> read = accessor.canonical(world, value);
                                      if (!read) decoder.complain(value.position, read.error().message);
                                      return read ? std::optional(*read) : std::nullopt;
                                  }};
    field.name = path;
    return std::make_shared<const Field>(std::move(field));
}

/// A track's keys as `type` takes them, or as `part` does. A bone takes what its skeleton would. Nothing after a
/// warning.
std::optional<BoundTrack> read_track(const Track& track, const TypeInfo& type, const Registry& registry,
                                     Decoder& decoder, std::shared_ptr<const Field> part = nullptr) {
    const bool is_bone = !track.bone.is_null();
    const TypeInfo& place = *registry.find_type(type.space == Space::plane ? slot_of<Node2D>() : slot_of<Node3D>());
    const Field* field = part ? part.get() : (is_bone ? place : type).find_field(track.field);
    if (!field) {
        decoder.complain(track.position, type.no_such_field(track.field));
        return std::nullopt;
    }
    const auto property = is_bone || type.space != Space::none ? transform_property(field->name) : std::nullopt;
    BoundTrack bound{.kind = is_bone    ? BoundTrack::Kind::bone
                             : property ? BoundTrack::Kind::offset
                                        : BoundTrack::Kind::field,
                     .track = &track,
                     .field = field,
                     .part = std::move(part),
                     .property = property.value_or(Property::position)};
    decoder.subject = track.field;
    for (const Value& written : track.values) {
        auto key = field->canonical(written, decoder);
        if (key) bound.keys.push_back(key->as<Quat>() ? Value(normalize(*key->as<Quat>())) : std::move(*key));
    }
    if (bound.keys.size() != track.values.size()) return std::nullopt;
    return bound;
}

Curve curve_of(const BoundTrack& bound) {
    const bool is_rotation = bound.property == Property::rotation;
    Curve curve{.width = is_rotation ? 4u : 3u,
                .is_rotation = is_rotation,
                .times = bound.track->times,
                .segments = bound.track->segments};
    for (const Value& key : bound.keys) {
        curve.is_angle = key.as<double>() != nullptr;
        const Vec4 parts =
            curve.is_angle ? Vec4{static_cast<float>(*key.as<double>())} : as_property(key, bound.property);
        curve.values.append_range(std::bit_cast<std::array<float, 4>>(parts) |
                                  std::views::take(curve.is_angle ? 1 : curve.width));
    }
    return curve;
}

/// The bone made from the same node of the same file, else the first of that name.
int bone_for(const Channel& channel, const Skeleton& skeleton, const BoneIndex& bones) {
    const int same = bones.made_from(channel.source_node);
    return same >= 0 && skeleton.bones[static_cast<std::size_t>(same)].name == channel.target
               ? same
               : bones.find(channel.target);
}

/// The nodes of one model instance, less those of models inside it.
class ModelNodes {
public:
    ModelNodes(const World& world, NodeId root) : world_(world) {
        for (NodeId id = world.hierarchy().links(root).first_child; id;) {
            const bool belongs = world.source_node(id) != World::model_root;
            if (belongs) {
                by_source_.try_emplace(world.source_node(id), id);
                by_name_.try_emplace(std::string(world.name(id)), id);
            }
            const NodeId child = world.hierarchy().links(id).first_child;
            id = belongs && child ? child : tree::next_skipping_children(world.hierarchy(), id, root);
        }
    }

    [[nodiscard]] NodeId find(const Channel& channel) const {
        const auto same = by_source_.find(channel.source_node);
        if (same != by_source_.end() && world_.name(same->second) == channel.target) return same->second;
        const auto named = by_name_.find(channel.target);
        return named == by_name_.end() ? NodeId{} : named->second;
    }

private:
    const World& world_;
    std::map<int, NodeId> by_source_;
    StringMap<NodeId> by_name_;
};

class Binder {
public:
    Binder(World& world, NodeId user, BoundClip bound)
        : world_(world), user_(user), decoder_(world.assets()), bound_(std::move(bound)) {}

    BoundClip run() {
        if (!bound_.clip) return std::move(bound_);
        const Clip& clip = *bound_.clip;
        bound_.objects.resize(clip.objects.size());
        std::map<std::string_view, std::size_t> objects;
        for (std::size_t object = 0; object < clip.objects.size(); ++object)
            objects.try_emplace(clip.objects[object].name, object);
        HintBudget hints;
        for (const auto& [name, node] : bound_.bindings) {
            if (const auto object = objects.find(name); object != objects.end())
                bound_.objects[object->second] = node;
            else
                world_.warn(user_, formatted("the clip has no object '{}'{}", name,
                                             hints.spend() ? did_you_mean(name, clip.objects, &ClipObject::name) : ""));
        }
        if (!clip.channels.empty() && !bound_.objects.empty())
            bind_model(bound_.objects[0] ? bound_.objects[0] : bound_.parent);
        std::vector<std::vector<const Track*>> tracks(clip.objects.size());
        for (const Track& track : clip.tracks) tracks[track.object].push_back(&track);
        for (std::size_t object = 0; object < clip.objects.size(); ++object)
            if (world_.valid(bound_.objects[object])) bind_object(object, tracks[object]);
        bound_.keyed_assets = std::move(decoder_.kept);
        return std::move(bound_);
    }

private:
    /// `curves_for(skeleton)` is called only if this clip's object has not yet been packed for it.
    void bind_skeleton(NodeId node, std::size_t object, const auto& curves_for) {
        const Handle<Skeleton>& skeleton = bones_of(world_, node);
        BoundSkeleton& bound = bound_.skeletons.emplace_back(node, skeleton, object);
        if (!skeleton) return;
        bound.clip = world_.system<PoseSystem>().packed_clips.get(bound_.clip.shared(), skeleton.shared(), object, [&] {
            return PackedClip(*world_.system<PoseSystem>().rig_of(skeleton), curves_for(*skeleton), bound_.clip->cycle);
        });
    }

    void bind_model(NodeId root) {
        const Clip& clip = *bound_.clip;
        if (const NodeId node = skeleton_of(world_, root)) {
            bind_skeleton(node, 0, [&](const Skeleton& skeleton) {
                std::vector<BoneCurve> curves;
                const BoneIndex bones(skeleton);
                for (const Channel& channel : clip.channels)
                    if (const int bone = bone_for(channel, skeleton, bones);
                        bone >= 0 && channel.property != Property::morph_weights)
                        curves.push_back({static_cast<std::uint32_t>(bone), channel.property, &channel.curve});
                return curves;
            });
        }
        const ModelNodes nodes(world_, root);
        for (const Channel& channel : clip.channels) {
            NodeId node = nodes.find(channel);
            if (channel.property == Property::morph_weights) {
                // The mesh of a joint is the first child of its attachment.
                if (world_.get<BoneAttachment3D>(node)) node = world_.hierarchy().links(node).first_child;
                const Field* weights = node ? world_.type_of(node)->find_field("blend_shape_weights") : nullptr;
                if (weights && weights->set_floats) bound_.channels.push_back({&channel, node, weights});
            } else if (world_.get<Node3D>(node) && !world_.get<BoneAttachment3D>(node)) {
                bound_.channels.push_back({&channel, node});
            }
        }
    }

    /// Resolves the bone, and makes rotations, which are keyed from the rest, absolute.
    bool place_on_bone(BoundTrack& bound, const Skeleton& skeleton, const BoneIndex& bones) {
        const Value& key_of_bone = bound.track->bone;
        const int named = key_of_bone.text() ? bones.find(*key_of_bone.text()) : -1;
        const Result<BoneId> bone = find_bone(world_, bound.node, named >= 0 ? Value(named) : key_of_bone);
        if (!bone) {
            decoder_.complain(bound.track->bone.position, bone.error().message);
            return false;
        }
        bound.bone = bone->index;
        const Quat rest = normalize(skeleton.bones[bound.bone].rest.rotation);
        for (Value& key : bound.keys) {
            if (key.as<Quat>()) key = rest * *key.as<Quat>();
            if (key.as<double>()) key = angle_in_plane(rest) + *key.as<double>();
        }
        return true;
    }

    std::optional<BoundTrack> read_for(const Track& track, NodeId node) {
        std::shared_ptr<const Field> part;
        if (track.field.contains('[')) {
            const Result<Accessor> accessor = Accessor::bind(world_, node, track.field);
            if (!accessor) return decoder_.complain(track.position, accessor.error().message), std::nullopt;
            part = as_field(world_, *accessor, track.field);
        }
        return read_track(track, *world_.type_of(node), world_.registry(), decoder_, std::move(part));
    }

    void bind_object(std::size_t object, std::span<const Track* const> tracks) {
        const NodeId node = bound_.objects[object], skeleton_node = skeleton_of(world_, node);
        const Skeleton* skeleton = bones_of(world_, skeleton_node).get();
        std::vector<BoundTrack> bone_tracks;
        bool keys_bones = false;
        std::optional<BoneIndex> bones;
        for (const Track* track : tracks) {
            auto bound = read_for(*track, track->bone.is_null() || !skeleton_node ? node : skeleton_node);
            if (!bound) continue;
            const bool is_bone = bound->kind == BoundTrack::Kind::bone;
            keys_bones |= is_bone;
            bound->node = is_bone ? skeleton_node : node;
            if (is_bone && !(skeleton && place_on_bone(*bound, *skeleton, bones ? *bones : bones.emplace(*skeleton))))
                continue;
            if (is_bone) bone_tracks.push_back(*bound);
            if (!is_bone || std::ranges::contains(track->open, true)) bound_.tracks.push_back(std::move(*bound));
        }
        if (!keys_bones) return;
        if (!skeleton_node) {
            world_.warn(user_, formatted("the clip keys bones of '{}', which is no skeleton", world_.name(node)));
            return;
        }
        std::deque<Curve> curves;
        bind_skeleton(skeleton_node, object, [&](const Skeleton&) {
            std::vector<BoneCurve> bone_curves;
            bone_curves.reserve(bone_tracks.size());
            for (const BoundTrack& track : bone_tracks)
                bone_curves.push_back({track.bone, track.property, &curves.emplace_back(curve_of(track))});
            return bone_curves;
        });
    }

    World& world_;
    NodeId user_;
    KeyDecoder decoder_;
    BoundClip bound_;
};

}  // namespace

std::string_view field_of(Property property) {
    constexpr std::array<std::string_view, 4> fields{"position", "rotation", "scale", "blend_shape_weights"};
    return fields[std::to_underlying(property)];
}

std::optional<Property> transform_property(std::string_view field) {
    if (field == "position") return Property::position;
    if (field == "rotation") return Property::rotation;
    if (field == "scale") return Property::scale;
    return std::nullopt;
}

Vec4 as_property(const Value& value, Property property) {
    if (const auto* angle = value.as<double>()) return axis_angle({0, 0, 1}, static_cast<float>(*angle)).xyzw();
    std::array<float, 4> parts{0, 0, property == Property::scale ? 1.0f : 0.0f, 0};
    std::ranges::copy(value.components(), parts.begin());
    return std::bit_cast<Vec4>(parts);
}

Value property_value(const Transform3D& transform, Property property, const Value& like) {
    if (like.as<double>()) return 2 * std::atan2(transform.rotation.z, transform.rotation.w);
    if (property == Property::rotation) return transform.rotation;
    const Vec3 vector = property == Property::position ? transform.position : transform.scale;
    return like.as<Vec2>() ? Value(Vec2{vector.x, vector.y}) : Value(vector);
}

BoundClip bind_clip(World& world, NodeId user, BoundClip bound) { return Binder(world, user, std::move(bound)).run(); }

BoundClip bind_clip_to(World& world, NodeId user, const Handle<Clip>& clip, const std::vector<Binding>& bindings) {
    BoundClip bound = bind_clip(world, user, {clip, bindings, world.parent(user)});
    if (clip && !clip->channels.empty() && !bound.objects.empty() && !bound.drives_model())
        world.warn(user,
                   formatted("the clip matches no bone or node of '{}'; put the player under the model, or bind {}",
                             world.name(bound.objects[0] ? bound.objects[0] : bound.parent), model_object));
    return bound;
}

bool rebind(std::vector<Binding>& bindings, const Handle<Clip>& clip, std::string_view object, NodeId node) {
    if (clip && !std::ranges::contains(clip->objects, object, &ClipObject::name)) return false;
    std::erase_if(bindings, [&](const Binding& binding) { return binding.object == object; });
    bindings.emplace_back(std::string(object), node);
    return true;
}

void check_clip(const Clip& clip, const Registry& registry, Assets& assets) {
    for (const ClipObject& object : clip.objects)
        if (!registry.find_type(object.type))
            assets.diagnostics().error(object.position, registry.no_such_type(object.type));
    Decoder decoder(assets);
    for (const Track& track : clip.tracks) {
        const TypeInfo* type = registry.find_type(clip.objects[track.object].type);
        if (!type) continue;
        // What is inside a field depends on the node. `param[Name]` is inside `params`.
        const std::string_view field = std::string_view(track.field).substr(0, track.field.find('['));
        if (field == track.field || !(type->find_field(field) || type->find_field(formatted("{}s", field))))
            read_track(track, *type, registry, decoder);
    }
}

}  // namespace osier
