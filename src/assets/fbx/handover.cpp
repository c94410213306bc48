#include "assets/fbx/handover.hpp"

#include "assets/fbx/deformers.hpp"
#include "assets/fbx/mesh_arrays.hpp"

namespace osier::fbx {
namespace {

/// Joint indices have 16 bits, and one is kept for the vertices that no cluster holds.
constexpr std::size_t most_clusters = 0xFFFF;
/// What assimp takes for each corner of a polygon, and again for each blend shape.
constexpr std::size_t corner_bytes = 256, shape_corner_bytes = 64;

class Handover {
public:
    Handover(Document& document, const Hierarchy& hierarchy) : document_(document), hierarchy_(hierarchy) {}

    std::string run() {
        file_.open("FBXHeaderExtension");
        file_.add("FBXVersion", 7400);
        file_.close();
        file_.open("Objects");
        for (const Element* texture : document_.all("Texture")) write_texture(*texture);
        for (const Element* material : document_.all("Material")) write_material(*material);
        for (const Element* model : document_.all("Model")) write_model(*model);
        for (const Element* material : document_.all("Material")) write_swatch(*material);
        file_.close();
        file_.open("Connections");
        for (const auto& [part, owner, property] : connections_)
            file_.add("C", property.empty() ? "OO" : "OP", part, owner, property);
        file_.close();
        return file_.finish();
    }

private:
    std::int64_t id_of(const Element& element) { return ids_.try_emplace(&element, ++last_id_).first->second; }

    void open(const Element& element, std::string_view type) {
        file_.open(element.record.name, id_of(element), std::to_string(element.index), type);
    }

    /// Starts an object that belongs to one owner alone.
    std::int64_t open_part(std::string_view kind, std::string_view type, std::int64_t owner) {
        connections_.emplace_back(++last_id_, owner, "");
        file_.open(kind, last_id_, formatted("part {}", last_id_), type);
        return last_id_;
    }

    void write_properties(const Element& element) {
        constexpr std::size_t first = first_property_value;
        file_.open("Properties70");
        for (const Record* table : {&element.record["Properties70"], &element.defaults}) {
            for (const Record& property : table->children) {
                const std::string_view name = property.at(0).text.substr(0, 255);
                const auto number = [&](std::size_t i) { return property.at(first + i).number; };
                if (property.arguments.size() <= first) continue;
                if (property.at(first).is_text)
                    file_.add("P", name, "KString", "", "", property.at(first).text.substr(0, 255));
                else if (property.arguments.size() < first + 3)
                    file_.add("P", name, "double", "", "", number(0));
                else
                    file_.add("P", name, "Vector3D", "", "", number(0), number(1), number(2));
            }
        }
        file_.close();
    }

    void write_texture(const Element& texture) {
        open(texture, "");
        file_.add("RelativeFilename", std::to_string(texture.index));
        write_properties(texture);
        file_.close();
    }

    void write_material(const Element& material) {
        open(material, "");
        write_properties(material);
        file_.close();
        for (const auto& [part, property] : material.parts) {
            const bool is_layered = part->record.name == "LayeredTexture";
            if (is_layered && part->parts_of("Texture").size() > 1)
                document_.lacks("only the first layer of a layered texture is used", material);
            const Element* texture = is_layered ? part->part("Texture") : part;
            if (texture && texture->record.name == "Texture" && !property.empty())
                connections_.emplace_back(id_of(*texture), id_of(material), property.substr(0, 255));
        }
    }

    /// assimp reads only the materials of a mesh's first node, so each also gets a triangle of its own.
    void write_swatch(const Element& material) {
        const std::int64_t node = open_part("Model", "Null", 0);
        file_.close();
        connections_.emplace_back(id_of(material), node, "");
        open_part("Geometry", "Mesh", node);
        file_.add("Vertices", std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0});
        file_.add("PolygonVertexIndex", std::vector{0, 1, ~2});
        write_layers(file_, {}, {0}, material);
        file_.close();
    }

    void write_model(const Element& model) {
        open(model, "Null");
        file_.close();
        const int parent = hierarchy_.parent(model.index);
        connections_.emplace_back(
            id_of(model), parent < 0 ? 0 : id_of(*document_.all("Model")[static_cast<std::size_t>(parent)]), "");
        const Element* geometry = geometry_of(model);
        if (!geometry) return;
        if (!ids_.contains(geometry)) write_geometry(*geometry, model);
        connections_.emplace_back(id_of(*geometry), id_of(model), "");
        for (const Element* material : model.parts_of("Material"))
            connections_.emplace_back(id_of(*material), id_of(model), "");
    }

    void write_geometry(const Element& geometry, const Element& model) {
        const Record &points = geometry.record["Vertices"], &corners = geometry.record["PolygonVertexIndex"];
        const std::size_t count = points.array.size() / 3;
        if (points.array.size() % 3 != 0 || !(corners.array.back() <= -1))
            refuse(formatted("the mesh of '{}' is incomplete", model.name));
        document_.reserve(corners.array.size(), corner_bytes + material_slots(geometry).size(), model);

        open(geometry, "Mesh");
        file_.add("Vertices", checked_floats(points, model));
        file_.add("PolygonVertexIndex", checked_indices(corners, -static_cast<double>(count), count, model));
        write_layers(file_, geometry.record, polygon_materials(geometry), model);
        file_.close();
        write_skin(geometry, count, model);
        write_shapes(geometry, count, model);
    }

    void write_skin(const Element& geometry, std::size_t points, const Element& model) {
        const std::vector<const Element*> clusters = clusters_of(geometry);
        if (clusters.empty()) return;
        if (clusters.size() > most_clusters)
            refuse(formatted("'{}' has {} joints, which is over the limit of {} that 16-bit indices set", model.name,
                             with_thousands(clusters.size()), with_thousands(most_clusters)),
                   ErrorCode::over_limit);
        const std::int64_t skin = open_part("Deformer", "Skin", id_of(geometry));
        file_.close();
        const std::vector<float> unread_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        document_.reserve(clusters.size(), 2048 * material_slots(geometry).size(), model);
        for (const Element* cluster : clusters) {
            const Record &held = cluster->record["Indexes"], &weights = cluster->record["Weights"];
            if (held.array.size() != weights.array.size())
                refuse(formatted("the skin of '{}' has not one weight for each vertex", model.name));
            document_.reserve(held.array.size(), shape_corner_bytes, model);
            const std::int64_t id = open_part("Deformer", "Cluster", skin);
            file_.add("Indexes", checked_indices(held, 0, points, model));
            file_.add("Weights", checked_floats(weights, model));
            file_.add("Transform", unread_matrix);
            file_.add("TransformLink", unread_matrix);
            file_.close();
            // A node of its own, since assimp frees a bone twice if two clusters name it.
            open_part("Model", "Null", id);
            file_.close();
        }
    }

    void write_shapes(const Element& geometry, std::size_t points, const Element& model) {
        const std::int64_t deformer = open_part("Deformer", "BlendShape", id_of(geometry));
        file_.close();
        for (const ShapeChannel& channel : shape_channels_of(geometry)) {
            for (const Element* shape : channel.shapes) {
                const Record &moved = shape->record["Indexes"], &offsets = shape->record["Vertices"];
                if (offsets.array.size() != 3 * moved.array.size())
                    refuse(formatted("the blend shape '{}' has not one offset for each vertex", shape->name));
                document_.reserve(geometry.record["PolygonVertexIndex"].array.size() + moved.array.size() + 32,
                                  shape_corner_bytes, model);
                const std::int64_t slider = open_part("Deformer", "BlendShapeChannel", deformer);
                file_.close();
                open_part("Geometry", "Shape", slider);
                file_.add("Indexes", checked_indices(moved, 0, points, *shape));
                file_.add("Vertices", checked_floats(offsets, *shape));
                if (const Record& normals = shape->record["Normals"]; normals.array.size() == offsets.array.size())
                    file_.add("Normals", checked_floats(normals, *shape));
                file_.close();
            }
        }
    }

    Document& document_;
    const Hierarchy& hierarchy_;
    RecordWriter file_;
    std::map<const Element*, std::int64_t> ids_;
    std::int64_t last_id_ = 0;
    std::vector<std::tuple<std::int64_t, std::int64_t, std::string_view>> connections_;  ///< Part, owner, property.
};

}  // namespace

std::string write_for_assimp(Document& document, const Hierarchy& hierarchy) {
    return Handover(document, hierarchy).run();
}

}  // namespace osier::fbx
