#include "assets/side/retarget.hpp"

#include "osier/assets/codec.hpp"

namespace osier {
namespace {

using Names = std::set<std::string, std::less<>>;

/// Carries a bone's values from one rest to another. Each map is linear but for an offset, so serves tangents too.
struct RestChange {
    Transform3D from, to;

    [[nodiscard]] Vec3 scale(Vec3 value) const {
        const auto divided = [](float number, float by) { return std::abs(by) > 1e-8f ? number / by : number; };
        return Vec3{divided(value.x, from.scale.x), divided(value.y, from.scale.y), divided(value.z, from.scale.z)} *
               to.scale;
    }
    [[nodiscard]] Vec3 velocity(Vec3 value) const {
        return rotate(to.rotation, scale(rotate(conjugate(from.rotation), value)));
    }
    [[nodiscard]] Vec3 position(Vec3 value) const { return to.position + velocity(value - from.position); }
    [[nodiscard]] Quat rotation(Quat value) const { return to.rotation * conjugate(from.rotation) * value; }

    void apply(Channel& channel) const {
        Curve& curve = channel.curve;
        for (std::size_t i = 0; i < curve.values.size() / curve.width; ++i) {
            const auto parts = std::span(curve.values).subspan(i * curve.width, curve.width);
            const Vec3 value{parts[0], parts[1], parts[2]};
            const bool is_tangent = curve.is_cubic && i % 3 != 1;
            const Value changed = channel.property == Property::rotation
                                      ? Value(rotation({parts[0], parts[1], parts[2], parts[3]}))
                                  : channel.property == Property::scale ? scale(value)
                                  : is_tangent                          ? velocity(value)
                                                                        : position(value);
            std::ranges::copy(changed.components(), parts.begin());
        }
    }

    /// A `.panim`'s rotations are already relative to the rest.
    void apply(Track& track, Assets& assets) const {
        if (track.field == "rotation") return;
        Decoder decoder(assets);
        decoder.subject = track.field;
        for (Value& key : track.values)
            if (Vec3 value; decode(key, decoder, value))
                key = Value(track.field == "scale" ? scale(value) : position(value)).at(key.position);
    }
};

/// What a file does to each of the source's bones.
class BoneMap {
public:
    explicit BoneMap(const Retarget& retarget) : retarget_(retarget) {
        for (const auto& [from, to] : retarget.renames) taken_.insert(to.value);
    }

    /// Nothing if its keys are dropped. An unmapped bone gives way to one that is renamed to it.
    [[nodiscard]] std::optional<std::string> target_of(const std::string& bone) const {
        if (const auto found = retarget_.renames.find(bone); found != retarget_.renames.end())
            return found->second.value;
        return retarget_.keep_unmapped && !is_taken(bone) ? std::optional(bone) : std::nullopt;
    }

    [[nodiscard]] bool is_taken(std::string_view name) const { return taken_.contains(name); }

    [[nodiscard]] bool keeps_position(std::string_view bone) const {
        return retarget_.translation == Retarget::Translation::all ||
               (retarget_.translation == Retarget::Translation::root_only && retarget_.root_bone &&
                retarget_.root_bone->value == bone);
    }

    /// Nothing unless both rests are known. `own_rest` stands in for a `source_rest`.
    [[nodiscard]] std::optional<RestChange> rest_change(std::string_view bone, std::string_view target,
                                                        const Transform3D* own_rest) const {
        const auto from = retarget_.source_rests.find(bone), to = retarget_.target_rests.find(target);
        const Transform3D* rest = from == retarget_.source_rests.end() ? own_rest : &from->second.value;
        if (!rest || to == retarget_.target_rests.end()) return std::nullopt;
        return RestChange{*rest, to->second.value};
    }

    /// Warns of each line that does nothing, given the `bones` that its `owner` has.
    void report_unused(const Names& bones, std::string_view owner, bool has_own_rests, Diagnostics& diagnostics) const {
        HintBudget hints;
        const auto is_known = [&](const std::string& bone, Position where) {
            if (bones.contains(bone)) return true;
            diagnostics.warn(where, formatted("the {} has no bone '{}'{}", owner, bone,
                                              hints.spend() ? did_you_mean(bone, bones) : ""));
            return false;
        };
        for (const auto& [bone, to] : retarget_.renames) is_known(bone, to.position);
        if (retarget_.root_bone) is_known(retarget_.root_bone->value, retarget_.root_bone->position);
        for (const auto& [bone, rest] : retarget_.source_rests)
            if (is_known(bone, rest.position) && !retarget_.target_rests.contains(target_of(bone).value_or("")))
                diagnostics.warn(rest.position, "this rest does nothing without a 'target_rest' for the same bone");

        std::map<std::string, std::string> source_of;
        for (const std::string& bone : bones)
            if (const auto target = target_of(bone)) source_of[*target] = bone;
        for (const auto& [target, rest] : retarget_.target_rests) {
            const auto source = source_of.find(target);
            if (source == source_of.end() && !is_taken(target))
                diagnostics.warn(rest.position,
                                 formatted("no bone becomes '{}'{}", target,
                                           hints.spend() ? did_you_mean(target, std::views::keys(source_of)) : ""));
            else if (source != source_of.end() && !has_own_rests && !retarget_.source_rests.contains(source->second))
                diagnostics.warn(rest.position, "this rest does nothing without a 'source_rest' for the same bone");
        }
    }

private:
    const Retarget& retarget_;
    Names taken_;  ///< The names that bones are renamed to.
};

/// The index of the object that a `.panim`'s tracks are read from; nothing after an error.
std::optional<std::size_t> source_object(const Retarget& retarget, const Clip& clip, Diagnostics& diagnostics) {
    if (!retarget.source) {
        diagnostics.error(retarget.start, "a .panim needs 'source = …': the object whose bones it keys");
        return std::nullopt;
    }
    const auto& [name, position] = *retarget.source;
    const auto found = std::ranges::find(clip.objects, name, &ClipObject::name);
    if (found != clip.objects.end()) return static_cast<std::size_t>(found - clip.objects.begin());
    diagnostics.error(position, formatted("the clip has no object '{}'{}", name,
                                          did_you_mean(name, clip.objects, &ClipObject::name)));
    return std::nullopt;
}

/// Returns the name of a node that the model's own instances now move otherwise, if there is one.
std::string retarget_imported(const BoneMap& map, bool keep_source, const Model& model, const Names& nodes,
                              Clip& clip) {
    std::string disturbed;
    for (Channel& channel : std::exchange(clip.channels, {})) {
        if (channel.property == Property::morph_weights) {
            clip.channels.push_back(std::move(channel));
            continue;
        }
        const std::optional<std::string> target = map.target_of(channel.target);
        const bool is_kept = target && (channel.property != Property::position || map.keeps_position(channel.target));
        const bool is_renamed = target && *target != channel.target;
        const Transform3D& rest = model.nodes[static_cast<std::size_t>(channel.source_node)].transform;
        const auto change = target ? map.rest_change(channel.target, *target, &rest) : std::nullopt;

        // Channels bind by name, so one for each rig can sit side by side while their names differ.
        const bool can_stay = is_renamed && !map.is_taken(channel.target);
        if (can_stay && keep_source) clip.channels.push_back(channel);
        if (disturbed.empty() && !can_stay && (!is_kept || is_renamed || change)) disturbed = channel.target;
        if (!target || !is_kept) continue;
        if (disturbed.empty() && is_renamed && nodes.contains(*target)) disturbed = *target;

        if (change) change->apply(channel);
        if (is_renamed) channel.source_node = -1;
        channel.target = *target;
        clip.channels.push_back(std::move(channel));
    }
    return disturbed;
}

}  // namespace

bool retarget_tracks(const Retarget& retarget, Clip& clip, Assets& assets) {
    Diagnostics& diagnostics = assets.diagnostics();
    const std::optional<std::size_t> source = source_object(retarget, clip, diagnostics);
    if (!retarget.target)
        diagnostics.error(retarget.start, "a .panim needs 'target = …': the object that its bones' keys move to");
    if (retarget.keep_source) diagnostics.warn(retarget.keep_source->position, "'keep_source' is only for a model");
    if (!source || !retarget.target || retarget.has_errors) return false;

    const auto target = static_cast<std::size_t>(
        std::ranges::find(clip.objects, retarget.target->value, &ClipObject::name) - clip.objects.begin());
    if (target == clip.objects.size())
        clip.objects.push_back({retarget.target->value, "Skeleton3D", retarget.target->position});

    const BoneMap map(retarget);
    Names bones;
    for (Track& track : std::exchange(clip.tracks, {})) {
        if (track.object == *source && !track.bone.is_null()) {
            track.object = target;
            const std::string bone = track.bone.text() ? *track.bone.text() : "";  // An index is never renamed.
            if (track.bone.text()) bones.insert(bone);
            const std::optional<std::string> renamed = map.target_of(bone);
            if (!renamed || (track.field == "position" && !map.keeps_position(bone))) continue;
            if (const auto change = map.rest_change(bone, *renamed, nullptr)) change->apply(track, assets);
            if (const auto line = retarget.renames.find(bone); line != retarget.renames.end())
                track.bone = Value(*renamed).at(line->second.position);
        }
        clip.tracks.push_back(std::move(track));
    }
    map.report_unused(bones, "clip", false, diagnostics);
    return true;
}

bool retarget_channels(const Retarget& retarget, Model& model, Diagnostics& diagnostics) {
    if (retarget.source && retarget.source->value != model_object)
        diagnostics.warn(retarget.source->position,
                         formatted("a model's clips have the one object '{}', which is used instead", model_object));
    if (retarget.has_errors) return false;

    const BoneMap map(retarget);
    const Names nodes(std::from_range, model.nodes | std::views::transform(&ModelNode::name));
    map.report_unused(nodes, "model", true, diagnostics);
    std::string disturbed;
    for (Clip& clip : model.clips) {
        if (retarget.target) clip.objects[0].name = retarget.target->value;
        std::string node =
            retarget_imported(map, !retarget.keep_source || retarget.keep_source->value, model, nodes, clip);
        if (disturbed.empty()) disturbed = std::move(node);
    }
    if (!disturbed.empty() && !retarget.keep_source && !model.meshes.empty())
        diagnostics.warn(retarget.start,
                         formatted("this also changes how the model's own '{}' moves, since clips find bones by name; "
                                   "write 'keep_source = true' or 'false' to accept that",
                                   disturbed));
    return true;
}

}  // namespace osier
