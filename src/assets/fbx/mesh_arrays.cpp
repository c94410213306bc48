#include "assets/fbx/mesh_arrays.hpp"

namespace osier::fbx {

std::vector<float> checked_floats(const Record& record, const Element& blamed) {
    std::vector<float> numbers;
    numbers.reserve(record.array.size());
    for (const double number : record.array) numbers.push_back(checked_float(number, blamed));
    return numbers;
}

std::vector<std::int32_t> checked_indices(const Record& record, double least, std::size_t limit,
                                          const Element& blamed) {
    std::vector<std::int32_t> numbers;
    numbers.reserve(record.array.size());
    for (const double number : record.array) {
        if (!(number >= least && number < static_cast<double>(limit)))
            refuse(
                formatted("'{}' has the index {} in its {}, which is out of range", blamed.name, number, record.name));
        numbers.push_back(static_cast<std::int32_t>(number));
    }
    return numbers;
}

std::vector<std::int32_t> polygon_materials(const Element& geometry) {
    const Record& layer = geometry.record["LayerElementMaterial"];
    std::vector<std::int32_t> slots = checked_indices(layer["Materials"], -1, INT32_MAX, geometry);
    if (layer["MappingInformationType"].at(0).text != "ByPolygon" && !slots.empty()) slots.resize(1);
    // A polygon's last corner is negative.
    const auto polygons =
        std::ranges::count_if(geometry.record["PolygonVertexIndex"].array, std::bind_back(std::less(), 0));
    slots.resize(static_cast<std::size_t>(polygons), slots.empty() ? 0 : slots.back());
    return slots;
}

std::vector<std::int32_t> material_slots(const Element& geometry) {
    std::set<std::int32_t> seen;
    std::vector<std::int32_t> slots;
    for (const std::int32_t slot : polygon_materials(geometry))
        if (seen.insert(slot).second) slots.push_back(slot);
    return slots;
}

void write_layers(RecordWriter& file, const Record& geometry, const std::vector<std::int32_t>& materials,
                  const Element& blamed) {
    struct Layer {
        std::string_view name, values, indices;
        std::size_t width;
        std::int32_t most;
    };
    static constexpr std::array layers{Layer{"LayerElementNormal", "Normals", "NormalsIndex", 3, 1},
                                       Layer{"LayerElementUV", "UV", "UVIndex", 2, 2},
                                       Layer{"LayerElementColor", "Colors", "ColorIndex", 4, 1}};
    std::vector<std::pair<std::string_view, std::int32_t>> written;
    const auto open_layer = [&](std::string_view name, std::int32_t index, std::string_view mapping) {
        file.open(written.emplace_back(name, index).first, index);
        file.add("MappingInformationType", mapping == "ByVertex" ? "ByVertice" : mapping);
    };
    for (const Layer& layer : layers) {
        std::int32_t index = 0;
        for (const Record& record : geometry.children) {
            if (record.name != layer.name || index == layer.most) continue;
            std::vector<float> values;
            for (const double value : record[layer.values].array)
                values.push_back(std::abs(value) < 1e15 ? static_cast<float>(value) : 0);
            if (values.empty()) continue;
            open_layer(layer.name, index++, record["MappingInformationType"].at(0).text);
            file.add("ReferenceInformationType", "IndexToDirect");  // Direct, if no indices follow.
            file.add("Name", record["Name"].at(0).text.substr(0, 255));
            file.add(layer.values, values);
            if (record[layer.indices] && record["ReferenceInformationType"].at(0).text != "Direct")
                file.add(layer.indices,
                         checked_indices(record[layer.indices], -1, values.size() / layer.width, blamed));
            file.close();
        }
    }
    open_layer("LayerElementMaterial", 0, "ByPolygon");
    file.add("ReferenceInformationType", "IndexToDirect");
    file.add("Materials", materials);
    file.close();

    file.open("Layer", 0);
    for (const auto& [name, index] : written) {
        file.open("LayerElement");
        file.add("Type", name);
        file.add("TypedIndex", index);
        file.close();
    }
    file.close();
}

}  // namespace osier::fbx
