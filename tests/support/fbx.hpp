#pragma once

#include <zlib.h>

#include <variant>
#include <vector>

#include "osier/core/strings.hpp"

namespace osier::testing {

using Numbers = std::vector<double>;

struct FbxRecord {
    std::string name;
    std::vector<std::variant<std::int64_t, double, std::string, Numbers>> values;
    std::vector<FbxRecord> children;
};

/// Builds an FBX scene, and writes it as text or as binary.
class Fbx {
public:
    using Properties = std::vector<std::pair<std::string, Numbers>>;
    static constexpr double second = 46'186'158'000;
    // The flags of a key.
    static constexpr double stepped = 0x2, linear = 0x4, own_slopes = 0x408, automatic = 0x6108;

    /// Adds an object that is connected to `owner`, which is the root if 0, and returns its id.
    std::int64_t add(std::string kind, const std::string& name, std::string type, std::int64_t owner,
                     const Properties& properties = {}, std::vector<FbxRecord> children = {}) {
        children.push_back(table(properties));
        const std::int64_t id = std::ssize(objects_) + 5'000'000'000;
        objects_.push_back({std::move(kind), {id, name, std::move(type)}, std::move(children)});
        if (owner >= 0) connect(id, owner);
        return id;
    }

    void connect(std::int64_t part, std::int64_t owner, const std::string& property = "") {
        connections_.push_back({"C", {property.empty() ? "OO" : "OP", part, owner}});
        if (!property.empty()) connections_.back().values.emplace_back(property);
    }

    /// A square of 100 units, from the origin along x and y.
    std::int64_t square(std::int64_t node, std::vector<FbxRecord> more = {}) {
        more.push_back({"Vertices", {Numbers{0, 0, 0, 100, 0, 0, 100, 100, 0, 0, 100, 0}}});
        more.push_back({"PolygonVertexIndex", {Numbers{0, 1, 2, -4}}});
        return add("Geometry", "Square", "Mesh", node, {}, std::move(more));
    }

    /// Ties vertices to a bone, which was `height` up the mesh when they were bound.
    void cluster(std::int64_t skin, std::int64_t bone, const Numbers& vertices, double weight, double height = 0) {
        connect(bone, add("Deformer", "", "Cluster", skin, {},
                          {{"Indexes", {vertices}},
                           {"Weights", {Numbers(vertices.size(), weight)}},
                           {"Transform", {Numbers{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -height, 0, 1}}}}));
    }

    /// Returns its layer.
    std::int64_t take(const std::string& name, double start, double stop) {
        return add(
            "AnimationLayer", "", "",
            add("AnimationStack", name, "", -1, {{"LocalStart", {start * second}}, {"LocalStop", {stop * second}}}));
    }

    /// One curve, whose keys all have the same `flags` and slopes of zero. Times are in seconds.
    void key(std::int64_t layer, std::int64_t target, const std::string& property, const std::string& axis,
             Numbers times, const Numbers& values, double flags = linear, std::vector<FbxRecord> more = {}) {
        for (double& time : times) time = std::round(time * second);
        more.append_range(std::vector<FbxRecord>{{"KeyTime", {times}},
                                                 {"KeyValueFloat", {values}},
                                                 {"KeyAttrFlags", {Numbers{flags}}},
                                                 {"KeyAttrDataFloat", {Numbers(4)}},
                                                 {"KeyAttrRefCount", {Numbers{static_cast<double>(times.size())}}}});
        const std::int64_t node = add("AnimationCurveNode", "", "", layer);
        connect(node, target, property);
        connect(add("AnimationCurve", "", "", -1, {}, std::move(more)), node, "d|" + axis);
    }

    [[nodiscard]] std::string ascii() const {
        std::string text = "; FBX project file\n";
        for (const FbxRecord& record : records(false)) write_ascii(record, text);
        return text;
    }

    [[nodiscard]] std::string binary() const {
        std::string bytes("Kaydara FBX Binary  \0\x1A\0", 23);
        bytes += raw(version, 4);
        for (const FbxRecord& record : records(true)) write_binary(record, bytes);
        return bytes.append(3 * offset_bytes() + 1, '\0');
    }

    std::int64_t version = 7400;
    std::string creator = "A test";
    Properties settings;

private:
    static FbxRecord table(const Properties& properties) {
        FbxRecord all{"Properties70"};
        for (const auto& [name, numbers] : properties)
            all.children.emplace_back(FbxRecord{"P", {name, "", "", ""}}).values.append_range(numbers);
        return all;
    }

    [[nodiscard]] std::vector<FbxRecord> records(bool is_binary) const {
        std::vector<FbxRecord> objects = objects_;
        for (FbxRecord& object : objects) {
            auto& name = std::get<std::string>(object.values[1]);
            name = is_binary ? formatted("{}{}\1{}", name, '\0', object.name) : formatted("{}::{}", object.name, name);
        }
        return {{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}, {"Creator", {creator}}}},
                {"GlobalSettings", {}, {table(settings)}},
                {"Objects", {}, std::move(objects)},
                {"Connections", {}, connections_}};
    }

    static void write_ascii(const FbxRecord& record, std::string& text) {
        text += record.name + ":";
        for (const char* gap = " "; const auto& value : record.values) {
            text += std::exchange(gap, ", ");
            if (const auto* whole = std::get_if<std::int64_t>(&value)) text += std::to_string(*whole);
            if (const auto* number = std::get_if<double>(&value)) text += formatted("{}", *number);
            if (const auto* words = std::get_if<std::string>(&value)) text += formatted("\"{}\"", *words);
            if (const auto* numbers = std::get_if<Numbers>(&value)) {
                text += formatted("*{} {{\na: ", numbers->size());
                for (const char* comma = ""; const double item : *numbers)
                    text += formatted("{}{}", std::exchange(comma, ","), item);
                text += "\n}";
            }
        }
        if (!record.children.empty()) text += " {\n";
        for (const FbxRecord& child : record.children) write_ascii(child, text);
        text += record.children.empty() ? "\n" : "}\n";
    }

    static std::string raw(auto value, std::size_t size) { return {reinterpret_cast<const char*>(&value), size}; }
    [[nodiscard]] std::size_t offset_bytes() const { return version >= 7500 ? 8 : 4; }

    static std::string packed(const Numbers& numbers) {
        uLongf size = compressBound(8 * numbers.size());
        std::string bytes(size, '\0');
        compress(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(numbers.data()),
                 8 * numbers.size());
        return raw(numbers.size(), 4) + raw(1, 4) + raw(size, 4) + bytes.substr(0, size);
    }

    void write_binary(const FbxRecord& record, std::string& bytes) const {
        std::string values;
        for (const auto& value : record.values) {
            if (const auto* whole = std::get_if<std::int64_t>(&value)) values += 'L' + raw(*whole, 8);
            if (const auto* number = std::get_if<double>(&value)) values += 'D' + raw(*number, 8);
            if (const auto* words = std::get_if<std::string>(&value)) values += 'S' + raw(words->size(), 4) + *words;
            if (const auto* numbers = std::get_if<Numbers>(&value)) values += 'd' + packed(*numbers);
        }
        const std::size_t start = bytes.size(), width = offset_bytes();
        bytes += std::string(width, '\0') + raw(record.values.size(), width) + raw(values.size(), width) +
                 raw(record.name.size(), 1) + record.name + values;
        for (const FbxRecord& child : record.children) write_binary(child, bytes);
        if (!record.children.empty()) bytes.append(3 * width + 1, '\0');
        bytes.replace(start, width, raw(bytes.size(), width));
    }

    std::vector<FbxRecord> objects_, connections_;
};

/// In centimetres. Bones Root and Tip (a metre up) skin a square whose top follows Tip, which holds a Socket bone.
/// Bend, from 2 s to 3 s, moves Tip by a metre along x; Turn, from 0 to 1 s, turns Root a quarter about z.
inline Fbx rigged_fbx() {
    Fbx file;
    const auto root = file.add("Model", "Root", "LimbNode", 0);
    const auto tip = file.add("Model", "Tip", "LimbNode", root, {{"Lcl Translation", {0, 100, 0}}});
    file.add("Model", "Socket", "LimbNode", tip, {{"Lcl Translation", {0, 50, 0}}});
    const auto skin = file.add("Deformer", "", "Skin", file.square(file.add("Model", "Body", "Mesh", 0)));
    file.cluster(skin, root, {0, 1}, 1);
    file.cluster(skin, tip, {2, 3}, 1, 100);
    file.key(file.take("Bend", 2, 3), tip, "Lcl Translation", "X", {2, 3}, {0, 100});
    file.key(file.take("Turn", 0, 1), root, "Lcl Rotation", "Z", {0, 1}, {0, 90});
    return file;
}

}  // namespace osier::testing
