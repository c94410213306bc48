#pragma once

#include "osier/engine/engine.hpp"

namespace osier {

/// The frame, time, hash and every node, as JSON.
[[nodiscard]] Result<std::string> dump_json(const World& world);

/// Every node type with its own fields and their defaults. `world` is used for a moment, and must have room for a node.
[[nodiscard]] std::string schema_json(World& world);
[[nodiscard]] std::string schema_markdown(World& world);

/// Visits every vertex of every mesh, morphed and skinned, in the world. A multimesh counts as one copy.
void for_each_vertex(const draw::DrawList& list, const std::function<void(Vec3)>& visit);

struct ModelPose {
    std::map<int, Affine3> nodes;  ///< World matrices, by the file's node.
    Bounds bounds;                 ///< Of every vertex, morphed and skinned.
};

/// Instances a model in a world of its own, and holds a clip (an index or name; empty for the rest pose) at `time`.
[[nodiscard]] Result<ModelPose> pose_model(Engine& engine, std::string_view path, std::string_view clip = {},
                                           double time = 0);

/// A model's parts with their selectors, and a pose.
[[nodiscard]] std::string model_json(const Model& model, std::string_view path, const ModelPose& pose);
[[nodiscard]] std::string model_text(const Model& model, std::string_view path, const ModelPose& pose);

}  // namespace osier
