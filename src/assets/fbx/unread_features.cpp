#include "assets/fbx/deformers.hpp"
#include "assets/fbx/readers.hpp"

namespace osier::fbx {
namespace {

void check_mesh(Document& document, const Element& node, const Element& geometry) {
    if (node.parts_of("Geometry", "Mesh").size() > 1) document.lacks("only a node's first mesh is read", node);
    if (node.number("Visibility", 1) == 0) document.lacks("a hidden mesh is shown", node);
    if (geometry.record["Smoothness"].at(0).integer > 1 && geometry.record["PreviewDivisionLevels"].at(0).integer > 0)
        document.lacks("a subdivision surface is shown as its cage; convert it to polygons", node);
    if (geometry.part("Deformer", "VertexCacheDeformer")) document.lacks("a vertex cache is not played", node);

    const std::vector<const Element*> skins = geometry.parts_of("Deformer", "Skin");
    if (skins.empty()) return;
    if (skins.size() > 1) document.lacks("only a mesh's first skin is read", node);
    const Record& skin = skins[0]->record;
    const std::string_view method = skin["SkinningType"].at(0).text;
    if (method == "DualQuaternion" ||
        (method == "Blend" && std::ranges::any_of(skin["BlendWeights"].array, [](double part) { return part > 0; })))
        document.lacks("dual quaternion skinning is played as linear skinning", node);
    for (const Element* cluster : clusters_of(geometry))
        if (cluster->record["Mode"].at(0).text == "Additive")
            document.lacks("additive skin weights are normalised", node);
}

void check_node(Document& document, const Element& node) {
    if (const Element* geometry = geometry_of(node)) check_mesh(document, node, *geometry);
    for (const std::string_view surface : {"NurbsSurface", "TrimNurbsSurface", "Nurb", "Patch"})
        if (node.part("Geometry", surface))
            document.lacks("a NURBS or patch surface is not shown; convert it to polygons", node);
    if (node.type == "LodGroup") document.lacks("every level of detail in a group is shown", node);
    const bool is_empty = (node.type == "Camera" || node.type == "Light") && !node.part("Model");
    if (!is_empty && std::ranges::contains(node.parts, "LookAtProperty", &Link::property))
        document.lacks("a look-at target is not followed; bake the animation", node);
}

bool changes(const Element& curve_node) {
    return std::ranges::any_of(curve_node.parts, [](const Link& curve) {
        const std::vector<double>& values = curve.element->record["KeyValueFloat"].array;
        return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
    });
}

/// Attributes that people add for themselves, and those of cameras and lights, change nothing that is shown.
void check_animated(Document& document, const Element& target, std::string_view property) {
    const std::string_view kind = target.record.name;
    if (kind == "Material" || kind == "Texture")
        document.lacks("the animation of a material or texture is not played", target);
    else if (kind == "AnimationLayer" && property == "Weight")
        document.lacks("the animation of a layer's weight is not played; merge the layers", target);
    else if (kind == "Model" && (property == "Visibility" || property.starts_with("Geometric")))
        document.lacks(property == "Visibility" ? "animated visibility is not played"
                                                : "an animated geometric transform is not played",
                       target);
}

}  // namespace

void find_unread_features(Document& document) {
    for (const Element* node : document.all("Model")) check_node(document, *node);
    for (const Element* constraint : document.all("Constraint"))
        if (constraint->type != "Character" && constraint->number("Active", 1) != 0)
            document.lacks("a constraint is not solved; bake the animation, and export it without", *constraint);
    for (const Element* curve_node : document.all("AnimationCurveNode"))
        if (changes(*curve_node))
            for (const auto& [target, property] : curve_node->owners) check_animated(document, *target, property);
}

}  // namespace osier::fbx
