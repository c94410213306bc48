#include "osier/core/json_writer.hpp"
#include "puppet/format/labels.hpp"
#include "puppet/format/schema.hpp"

namespace osier::puppet::format {
namespace {

/// In the order of Channel.
constexpr auto channel_names = std::to_array<std::string_view>(
    {"zSort",         "transform.t.x", "transform.t.y", "transform.t.z", "transform.r.x", "transform.r.y",
     "transform.r.z", "screenTint.r",  "screenTint.g",  "screenTint.b",  "length",        "transform.s.x",
     "transform.s.y", "opacity",       "tint.r",        "tint.g",        "tint.b",        "gravity",
     "frequency",     "angleDamping",  "lengthDamping", "outputScale.x", "outputScale.y", "deform"});
static_assert(channel_names.size() == std::to_underlying(Channel::other));

/// The gaps are the places of the modes that only lanes have.
constexpr auto binding_interpolation_words = std::to_array<Word<Interpolation>>(
    {{"Nearest", Interpolation::nearest}, {"Linear", Interpolation::linear}, {}, {}, {"Cubic", Interpolation::cubic}});

using GridSize = std::array<std::size_t, 2>;

void describe_channel(ObjectKeys& keys, Binding& binding) {
    const auto read = [&](const Json& json) {
        const Value value = keys.value_of(json);  // nijilive has numbers here too.
        const std::string name = value.text() ? *value.text() : std::string(json.text);
        binding.channel = static_cast<Channel>(std::ranges::find(channel_names, name) - channel_names.begin());
        if (binding.channel == Channel::other) binding.other_channel = name;
    };
    const auto write = [&] {
        return quoted_json(binding.channel == Channel::other ? binding.other_channel
                                                             : channel_names[std::to_underlying(binding.channel)]);
    };
    if (keys.reading() && !keys.has("param_name")) keys.refuse("it has no 'param_name'");
    keys.custom("param_name", read, write, binding.channel, binding.other_channel);
}

/// The shape of a grid's cells, which is empty if each is one number.
std::vector<std::size_t> cell_shape(const ObjectKeys& keys, const Json& json, const Numbers& grid, GridSize size) {
    const auto is_all = [&](std::size_t depth, std::size_t length) {
        return depth < grid.lengths.size() &&
               std::ranges::all_of(grid.lengths[depth], [&](std::size_t each) { return each == length; });
    };
    if (!is_all(0, size[0]) || !is_all(1, size[1]))
        keys.refuse(formatted("the grid '{}' does not match the axes, of {} by {} points", json.key, size[0], size[1]));
    const auto shape = grid.shape();
    if (!shape) keys.refuse(formatted("the cells of '{}' differ in size", json.key));
    return {shape->begin() + 2, shape->end()};
}

void describe_values(ObjectKeys& keys, Binding& binding, GridSize size) {
    const bool deforms = binding.channel == Channel::deform;
    const auto read = [&](const Json& json) {
        Numbers grid = keys.numbers_of(json);
        const std::vector<std::size_t> cell = cell_shape(keys, json, grid, size);
        if (deforms) {
            if (cell != std::vector<std::size_t>{0} && (cell.size() != 2 || cell[1] != 2))
                keys.refuse("a deform cell needs an [x, y] for each vertex");
        } else if (!cell.empty()) {
            if (binding.channel != Channel::other) keys.refuse("a cell of 'values' needs one number");
            grid.values.assign(size[0] * size[1], 0);
        }
        const bool multiplies = binding.channel >= Channel::scale_x && binding.channel <= Channel::output_scale_y;
        keys.replace_nans(json, grid.values, multiplies ? 1 : 0);
        binding.values = std::move(grid.values);
    };
    const auto write = [&] {
        const std::array<std::size_t, 4> shape{size[0], size[1], binding.values.size() / (2 * size[0] * size[1]), 2};
        return nested_lists(std::span(shape).first(deforms ? 4 : 2),
                            [&](std::size_t i) { return number_text(binding.values[i]); });
    };
    if (keys.reading() && !keys.has("values")) keys.refuse("it has no 'values'");
    keys.custom("values", read, write, binding.values, size, deforms);
}

void describe_is_set(ObjectKeys& keys, std::vector<std::uint8_t>& is_set, GridSize size) {
    const auto read = [&](const Json& json) {
        const Numbers grid = keys.numbers_of(json);
        if (!cell_shape(keys, json, grid, size).empty()) keys.refuse("a cell of 'isSet' needs true or false");
        for (const float cell : grid.values) is_set.push_back(cell != 0 ? 1 : 0);
    };
    const auto write = [&] {
        return nested_lists(size, [&](std::size_t i) { return is_set.empty() || is_set[i] != 0 ? "true" : "false"; });
    };
    keys.custom("isSet", read, write, is_set, size);
}

void describe_binding(ObjectKeys& keys, Binding& binding, GridSize size) {
    keys.id("node", binding.node, "target");
    keys.set_subject(formatted("{}: the binding to node {}", keys.subject(), binding.node));
    describe_channel(keys, binding);
    describe_values(keys, binding, size);
    describe_is_set(keys, binding.is_set, size);
    keys.word("interpolate_mode", binding.interpolation, binding_interpolation_words);
}

void describe_axes(ObjectKeys& keys, std::array<std::vector<float>, 2>& axes) {
    const auto read = [&](const Json& json) {
        std::vector<std::vector<float>> lists = keys.lists_of(json);
        if (lists.size() != axes.size()) keys.refuse("'axis_points' needs two lists; with one axis, the second is [0]");
        std::ranges::move(lists, axes.begin());
    };
    const auto write = [&] {
        return nested_lists(std::array{axes.size()}, [&](std::size_t axis) {
            return nested_lists(std::array{axes[axis].size()},
                                [&](std::size_t i) { return number_text(axes[axis][i]); });
        });
    };
    keys.custom("axis_points", read, write, axes);
}

void describe_parameter(ObjectKeys& keys, Parameter& parameter) {
    keys.id("uuid", parameter.uuid, "guid");
    keys.key("name", parameter.name);
    keys.set_subject(label(parameter));
    keys.key("is_vec2", parameter.is_vec2);
    keys.key("min", parameter.min);
    keys.key("max", parameter.max);
    keys.key("defaults", parameter.defaults);
    describe_axes(keys, parameter.axis_points);
    keys.word("merge_mode", parameter.merge, merge_words);
    const GridSize size{parameter.axis_points[0].size(), parameter.axis_points[1].size()};
    keys.list("bindings", parameter.bindings,
              [&](ObjectKeys& inner, Binding& binding) { describe_binding(inner, binding, size); });
}

/// Older projects keep parameters in the `children` of folders.
bool is_parameter_folder(const Json& entry) { return entry.has("groupUUID"); }

void read_parameters(ObjectKeys& keys, std::string_view name, std::vector<Parameter>& parameters) {
    keys.read_each(name, [&](ObjectKeys& entry) {
        if (is_parameter_folder(*entry.object()))
            read_parameters(entry, "children", parameters);
        else
            describe_parameter(entry, entry.append_to(parameters));
    });
}

/// Puts parameters back into a file's folders. Their order bears on playing, so they fill the places in turn.
class FolderFiller {
public:
    explicit FolderFiller(std::vector<Written> parameters) : parameters_(std::move(parameters)) {
        for (const Written& parameter : parameters_) places_.insert(parameter.source);
    }

    std::vector<Written> entries(const ObjectKeys& keys) {
        std::vector<Written> filled = fill(keys, "param");
        while (next_ < parameters_.size()) filled.push_back(std::move(parameters_[next_++]));
        return filled;
    }

private:
    std::vector<Written> fill(const ObjectKeys& keys, std::string_view name) {
        std::vector<Written> filled;
        if (!keys.has(name)) return filled;
        for (const Json& entry : keys.object()->find(name)->children) {
            if (is_parameter_folder(entry))
                filled.push_back(keys.write_object(
                    &entry, [&](ObjectKeys& folder) { folder.write_list("children", fill(folder, "children")); }));
            else if (places_.contains(&entry))
                filled.push_back(std::move(parameters_[next_++]));
        }
        return filled;
    }

    std::vector<Written> parameters_;
    std::set<const Json*> places_;
    std::size_t next_ = 0;
};

}  // namespace

void describe_parameters(ObjectKeys& keys, std::vector<Parameter>& parameters) {
    if (keys.reading()) return read_parameters(keys, "param", parameters);
    keys.write_list("param", FolderFiller(keys.write_each(std::span(parameters), describe_parameter)).entries(keys));
}

}  // namespace osier::puppet::format
