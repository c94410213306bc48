#pragma once

#include <map>
#include <vector>

#include "osier/core/strings.hpp"

namespace osier::testing {

/// Builds a glTF file around JSON written by hand. Each array of numbers gets a buffer view of its own.
class Gltf {
public:
    template <class T>
    std::size_t view(const std::vector<T>& numbers, std::string_view extra = "") {
        views_.push_back(formatted(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", binary.size(),
                                   numbers.size() * sizeof(T), extra));
        binary.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T));
        binary.resize((binary.size() + 3) / 4 * 4);
        return views_.size() - 1;
    }

    std::size_t accessor(std::string json) {
        accessors_.push_back(std::move(json));
        return accessors_.size() - 1;
    }

    template <class T = float>
    std::size_t add(std::size_t width, const std::vector<T>& numbers, std::string_view extra = "") {
        const int code = std::is_floating_point_v<T>
                             ? 5126
                             : 5118 + 2 * static_cast<int>(sizeof(T)) + (std::is_unsigned_v<T> ? 1 : 0);
        const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : formatted("VEC{}", width);
        return accessor(formatted(R"({{"bufferView":{},"componentType":{},"type":"{}","count":{}{}}})", view(numbers),
                                  code, type, numbers.size() / width, extra));
    }

    /// `members` are the rest of the top-level object.
    [[nodiscard]] std::string json(std::string_view members, std::string_view uri = "") const {
        return formatted(
            R"({{"asset":{{"version":"2.0"}},"buffers":[{{{}"byteLength":{}}}],"bufferViews":[{}],"accessors":[{}],{}}})",
            uri.empty() ? "" : formatted(R"("uri":"{}",)", uri), binary.size(), joined(views_), joined(accessors_),
            members);
    }

    [[nodiscard]] std::string glb(std::string_view members) const {
        std::string text = json(members);
        text.resize((text.size() + 3) / 4 * 4, ' ');
        return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" + text +
               word(binary.size()) + std::string("BIN\0", 4) + binary;
    }

    std::string binary;

private:
    static std::string word(std::size_t number) { return {reinterpret_cast<const char*>(&number), 4}; }
    static std::string joined(const std::vector<std::string>& items) {
        std::string text;
        for (const std::string& item : items) text += (text.empty() ? "" : ",") + item;
        return text;
    }

    std::vector<std::string> views_, accessors_;
};

/// Under a Rig scaled by 2, joints Root and Tip (a unit up) skin a unit square whose top follows Tip. Tip holds
/// a Gem, which has a morph target that doubles it. In a second, Bend moves Tip by 1 along x, and Swell sets the
/// Gem's weight to 1 and lifts the Lamp.
inline std::string rigged_model() {
    Gltf file;
    file.add(3, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    file.add<std::uint8_t>(1, {0, 1, 2, 0, 2, 3});
    file.add<std::uint8_t>(4, {1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    file.add(4, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    file.add(16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    file.add(1, {0, 1});
    file.add(3, {0, 1, 0, 1, 1, 0});
    return file.glb(R"(
        "nodes": [{"name": "Rig", "scale": [2, 2, 2], "children": [1]}, {"name": "Root", "children": [2]},
                  {"name": "Tip", "translation": [0, 1, 0], "children": [3]}, {"name": "Gem", "mesh": 1, "scale": [0.25, 0.25, 0.25]},
                  {"name": "Skin", "mesh": 0, "skin": 0, "translation": [50, 0, 0]},
                  {"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}}, {"camera": 0}],
        "cameras": [{"type": "orthographic", "orthographic": {"xmag": 3, "ymag": 3, "znear": 1, "zfar": 9}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 4, "range": 7, "spot": {}}]}},
        "skins": [{"name": "Pair", "joints": [2, 1], "inverseBindMatrices": 4}],
        "materials": [{"name": "Red", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}},
                      {"name": "Green", "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
        "meshes": [{"name": "Square", "primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1, "material": 0}]},
                   {"name": "Gem", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 1, "targets": [{"POSITION": 0}]}]}],
        "animations": [{"name": "Bend", "samplers": [{"input": 5, "output": 6}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},
                       {"name": "Swell", "samplers": [{"input": 5, "output": 5}, {"input": 5, "output": 6}],
                        "channels": [{"sampler": 0, "target": {"node": 3, "path": "weights"}}, {"sampler": 1, "target": {"node": 5, "path": "translation"}}]}])");
}

}  // namespace osier::testing
