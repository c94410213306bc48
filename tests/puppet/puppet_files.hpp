#pragma once

#include "osier/assets/assets.hpp"
#include "osier/assets/json.hpp"
#include "osier/puppet/puppet.hpp"
#include "support/matchers.hpp"

// Puppet files, put together by hand.
namespace osier::testing::puppet_files {

inline std::string u32(std::size_t number) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
    return bytes;
}

inline std::string sized(const std::string& bytes) { return u32(bytes.size()) + bytes; }
inline std::string record(char encoding, const std::string& bytes) { return u32(bytes.size()) + encoding + bytes; }
/// A container, as far as the end of its JSON.
inline std::string head(const std::string& json) { return std::string("TRNSRTS\0", 8) + sized(json); }
inline std::string png_of_one(Pixel pixel) { return encode_png({{1, 1}, {pixel}}).value(); }
inline std::string json_in(const std::string& file) {
    std::size_t size = 0;
    for (const char byte : file.substr(8, 4)) size = size << 8 | static_cast<std::uint8_t>(byte);
    return file.substr(12, size);
}
inline std::string after_json(const std::string& file) { return file.substr(12 + json_in(file).size()); }

/// Of the first, which must be there.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// Has keys that the model lacks at every level, and the oddities of real files.
inline const std::string sample_json = R"({
"meta": {"name": "Sample", "version": "v0.8.3", "rigger": "R", "artist": null, "rights": {"allowViolence": false}},
"physics": {"pixelsPerMeter": 500.0, "gravity": 9.80000000001, "wind": 3},
"nodes": {"uuid": 1, "name": "Root", "type": "Node", "children": [
  {"uuid": 4000000001, "name": "Face", "type": "Part", "zsort": 0.5, "pinToMesh": true,
   "transform": {"trans": [1, 2, 3], "rot": [0, 0, 0.25], "scale": [2, 3], "rot_lock": [true, false, false]},
   "mesh": {"verts": [0, 0, 8, 0, 0, 8], "uvs": [0, 0, 1, 0, 0, 1], "indices": [0, 1, 2], "grid_axes": [[0, 8], [0]]},
   "textures": [0, 4294967295], "blend_mode": "ClipToLower", "tint": [1, 0.5, 0], "tint": [0, 0, 0], "opacity": 0.75,
   "masks": [{"source": 3, "mode": "DodgeMask", "soft": 1}, {"source": 99, "mode": "Mask"}], "children": null},
  {"uuid": 3, "type": "Mask", "enabled": false, "lockToRoot": true, "mesh": {"verts": null, "indices": null}},
  {"uuid": 4, "name": "Hair", "type": "SimplePhysics", "param": 10, "model_type": "spring_pendulum", "map_mode": "YX"},
  {"uuid": 5, "name": "Path", "type": "PathDeform", "joints": [[0, 0], [4, 1]],
   "bindings": [{"bound_to": 4000000001, "bind_data": [[0, 2], null], "weight": 2}]}]},
"param": [{"uuid": 10, "name": "Turn", "min": [-1, 0], "axis_points": [[0, 0.5, 1], [0]], "parentUUID": 77,
  "merge_mode": "passthrough", "bindings": [
  {"node": 4000000001, "param_name": "opacity", "values": [[0.25], [0.5], [1]], "isSet": [[true], [false], [true]],
   "interpolate_mode": "Cubic", "note": "n"},
  {"node": 4000000001, "param_name": "deform",
   "values": [[[[1, 2], [3, 4], [5, 6]]], [[[0, 0], [0, 0], [0, 0]]], [[[7, 7], [8, 8], [9, 10]]]]},
  {"node": 3, "param_name": "deform", "values": [[null], [null], [null]]},
  {"node": 99, "param_name": "emissionStrength", "values": [[0], [1], [2]]}]}],
"automation": [{"type": "sine", "name": "Sway", "speed": 2, "sine_type": 1, "phase": 4,
  "bindings": [{"param": "Turn", "axis": 0, "range": [-1, 1]}]}],
"animations": {"Nod": {"timestep": 0.1, "length": 20, "leadIn": 2, "animationWeight": "nan", "additive": true, "lanes": [
  {"uuid": 10, "target": 0, "interpolation": "Bezier", "colour": "red",
   "keyframes": [{"frame": 0, "value": -1, "tension": 0.25, "pin": 1}, {"frame": 9, "value": 1}]}]}},
"groups": [{"groupUUID": 77, "name": "Head"}]
})";

inline std::string sample_sections() {
    return "TEX_SECT" + u32(2) + record(0, png_of_one({100, 50, 0, 128})) + record(1, "") + "EXT_SECT" + u32(1) +
           sized("com.example") + sized(std::string("\0\xFF", 2));
}
inline std::string sample() { return head(sample_json) + sample_sections(); }
inline std::string sample_with(std::string_view from, std::string_view to) {
    return head(replaced(sample_json, from, to)) + sample_sections();
}

/// What comes of loading a file as `folder/p.inp`.
struct Opened {
    explicit Opened(std::string file, std::map<std::string, std::string> others = {},
                    const puppet::NodeFactory* factory = nullptr) {
        others["folder/p.inp"] = std::move(file);
        Assets assets;
        assets.files().mount("res", memory_mount(std::move(others)));
        if (factory) use_factory(assets, *factory);
        result = puppet::read_puppet(assets, "folder/p.inp");
        for (const Diagnostic& each : assets.diagnostics().all()) warnings.push_back(each.text());
    }

    puppet::Puppet& operator*() {
        if (!result) throw std::runtime_error(result.error().text());
        return *result;
    }
    puppet::Puppet* operator->() { return &**this; }
    template <class T>
    T& node(std::string_view name) {
        return dynamic_cast<T&>(*(*this)->find(name));
    }

    Result<puppet::Puppet> result;
    std::vector<std::string> warnings;
};

}  // namespace osier::testing::puppet_files
