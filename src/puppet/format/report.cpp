#include "osier/puppet/report.hpp"

#include "osier/core/json_writer.hpp"
#include "osier/core/strings.hpp"

namespace osier::puppet {
namespace format {
namespace {

std::array<std::pair<std::string_view, std::string_view>, 8> credits_of(const Puppet& puppet) {
    const Meta& meta = puppet.meta;
    return {{{"name", puppet.name},
             {"version", meta.version},
             {"rigger", meta.rigger},
             {"artist", meta.artist},
             {"copyright", meta.copyright},
             {"license_url", meta.license_url},
             {"contact", meta.contact},
             {"reference", meta.reference}}};
}

std::string_view encoding_name(const Texture& texture) {
    if (!texture.image) return "empty";
    constexpr std::array<std::string_view, 3> names{"PNG", "TGA", "BC7"};
    return texture.stored ? names.at(std::to_underlying(texture.stored->encoding)) : "pixels";
}

/// Zero for what has none, or has only a placeholder.
Size listed_size(const Texture& texture) {
    const bool is_bc7 = texture.stored && texture.stored->encoding == StoredTexture::Encoding::bc7;
    return texture.image && !is_bc7 ? texture.image->size : Size{};
}

std::string_view kind_name(const Automation& automation) {
    if (automation.kind == Automation::Kind::other) return automation.other_kind;
    return automation.kind == Automation::Kind::sine ? "sine" : "physics";
}

float seconds_of(const Animation& animation) { return static_cast<float>(animation.length) * animation.timestep; }

std::string node_lines(const Puppet& puppet) {
    std::string text;
    std::vector<const Node*> above;
    for (const Node* node : puppet.nodes()) {
        while (!above.empty() && above.back() != puppet.parent_of(*node)) above.pop_back();
        constexpr std::size_t deepest_indent = 32;
        text += formatted("  {:<10} {}{}: {}", node->uuid, std::string(2 * std::min(above.size(), deepest_indent), ' '),
                          node->name, node->type_id());
        if (const auto* drawable = dynamic_cast<const Drawable*>(node))
            text += formatted(", vertices {}", drawable->mesh.vertices.size());
        text += node->enabled ? "\n" : ", disabled\n";
        above.push_back(node);
    }
    return text;
}

std::string parameter_line(const Parameter& parameter) {
    const auto point = [&](Vec2 v) {
        return parameter.is_vec2 ? formatted("({:g}, {:g})", v.x, v.y) : formatted("{:g}", v.x);
    };
    return formatted("  {:<10} {}, from {} to {}, default {}, bindings {}\n", parameter.uuid, parameter.name,
                     point(parameter.min), point(parameter.max), point(parameter.defaults), parameter.bindings.size());
}

}  // namespace
}  // namespace format

std::string report_text(const Puppet& puppet, std::string_view path) {
    std::string text = formatted("{}\n", path);
    for (const auto& [name, credit] : format::credits_of(puppet))
        if (!credit.empty()) text += formatted("  {:11} {}\n", name, credit);
    text += "\nnodes\n" + format::node_lines(puppet);

    const auto section = [&](std::string_view title, const auto& items, const auto& line) {
        if (!items.empty()) text += formatted("\n{}\n", title);
        for (const auto& item : items) text += line(item);
    };
    section("parameters", puppet.parameters, format::parameter_line);
    section("animations", puppet.animations, [](const Animation& animation) {
        return formatted("  {}, frames {}, duration {:g}, lanes {}\n", animation.name, animation.length,
                         format::seconds_of(animation), animation.lanes.size());
    });
    section("automation", puppet.automation, [](const Automation& automation) {
        return formatted("  {}: {}\n", automation.name, format::kind_name(automation));
    });
    section("textures", puppet.textures, [&](const Texture& texture) {
        const auto [width, height] = format::listed_size(texture);
        return formatted("  {:<10} {}{}\n", &texture - puppet.textures.data(), format::encoding_name(texture),
                         width > 0 ? formatted(", {}x{}", width, height) : "");
    });
    section("extensions", puppet.extensions, [](const Extension& extension) {
        return formatted("  {}, bytes {}\n", extension.name, extension.bytes.size());
    });
    return text;
}

std::string report_json(const Puppet& puppet) {
    JsonWriter json;
    json.begin_object().key("meta").begin_object();
    for (const auto& [name, credit] : format::credits_of(puppet)) json.key(name).string(credit);
    json.end_object();

    const auto section = [&](std::string_view title, const auto& items, const auto& write) {
        json.key(title).begin_array();
        for (const auto& item : items) {
            json.begin_object();
            write(item);
            json.end_object();
        }
        json.end_array();
    };
    section("nodes", puppet.nodes(), [&](const Node* node) {
        json.key("uuid").integer(node->uuid).key("name").string(node->name).key("type").string(node->type_id());
        json.key("enabled").boolean(node->enabled).key("parent");
        if (const Node* parent = puppet.parent_of(*node))
            json.integer(parent->uuid);
        else
            json.null();
        if (const auto* drawable = dynamic_cast<const Drawable*>(node))
            json.key("vertices").integer(drawable->mesh.vertices.size());
    });
    section("parameters", puppet.parameters, [&](const Parameter& parameter) {
        const auto point = [&](std::string_view name, Vec2 v) { json.key(name).numbers(std::array{v.x, v.y}); };
        json.key("uuid").integer(parameter.uuid).key("name").string(parameter.name);
        json.key("is_vec2").boolean(parameter.is_vec2);
        point("min", parameter.min);
        point("max", parameter.max);
        point("defaults", parameter.defaults);
        json.key("bindings").integer(parameter.bindings.size());
    });
    section("animations", puppet.animations, [&](const Animation& animation) {
        json.key("name").string(animation.name).key("frames").number(animation.length);
        json.key("duration").number(format::seconds_of(animation)).key("lanes").integer(animation.lanes.size());
    });
    section("automation", puppet.automation, [&](const Automation& automation) {
        json.key("name").string(automation.name).key("type").string(format::kind_name(automation));
    });
    section("textures", puppet.textures, [&](const Texture& texture) {
        const auto [width, height] = format::listed_size(texture);
        json.key("encoding").string(format::encoding_name(texture));
        json.key("width").integer(width).key("height").integer(height);
    });
    section("extensions", puppet.extensions, [&](const Extension& extension) {
        json.key("name").string(extension.name).key("bytes").integer(extension.bytes.size());
    });
    return json.end_object().finish();
}

}  // namespace osier::puppet
