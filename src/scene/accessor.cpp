#include "osier/scene/accessor.hpp"

#include "osier/scene/node_paths.hpp"

namespace osier {
namespace {

/// A list of floats reads as zero beyond its end and grows when written there, up to this length.
constexpr std::size_t most_floats = 4096;

/// A mesh lists only the surfaces that it overrides, so that list does the same, with default items.
constexpr std::size_t most_surfaces = 256;

std::unexpected<Error> stale_target() { return fail(ErrorCode::stale_node, "the node no longer exists"); }

const Field* find_in_any_case(const TypeInfo& type, std::string_view name) {
    const std::string lower = lower_ascii(name);
    const Field* field = type.find_field(lower);
    return field || lower != "size" ? field : type.find_field("scale");
}

/// A field's value, which has an item at `index` if it is a list of surfaces.
Value reaching(const World& world, NodeId node, const Field& field, std::size_t index) {
    Value whole = field.get(world, node);
    const List* list = whole.as<List>();
    if (!list || index < list->size() || index >= most_surfaces || field.name != "surfaces") return whole;
    StrictDecoder decoder(world);
    List longer = *list;
    longer.resize(index + 1, Map{});
    return field.canonical(longer, decoder).value_or(whole);
}

/// The numbers of a vector, or of a list that holds nothing else.
std::size_t numbers_in(const Value& value, std::array<float, 4>& parts) {
    if (const auto* number = value.as<double>()) return parts[0] = static_cast<float>(*number), 1;
    const List* list = value.as<List>();
    if (!list)
        return static_cast<std::size_t>(std::ranges::copy(value.components(), parts.begin()).out - parts.begin());
    if (list->size() > 4 || !std::ranges::all_of(*list, &Value::as<double>)) return 0;
    for (std::size_t i = 0; i < list->size(); ++i) parts[i] = static_cast<float>(*(*list)[i].as<double>());
    return list->size();
}

/// `rotation`, also for `bone[3].rotation`.
std::string_view last_name(const Field& field) {
    return std::string_view(field.name).substr(field.name.rfind('.') + 1);
}

Result<PartField> find_part(const World& world, NodeId node, std::string_view path) {
    for (const Registry::PartFinder finder : world.registry().part_finders())
        if (Result<PartField> part = finder(world, node, path); !part || part->field) return part;
    return PartField{};
}

/// A 2D node takes the part of a 3D position, scale or rotation that lies in its plane.
Value flattened(const Field& field, const Value& value) {
    std::array<float, 4> parts{};
    const std::size_t count = numbers_in(value, parts);
    if (count == 3 && (last_name(field) == "position" || last_name(field) == "scale")) return Vec2{parts[0], parts[1]};
    if (count == 4 && last_name(field) == "rotation") return to_euler(std::bit_cast<Quat>(parts)).z;
    return value;
}

}  // namespace

void StrictDecoder::complain(Position, std::string message) {
    if (result) result = fail(ErrorCode::bad_value, std::move(message));
}

NodeId StrictDecoder::find_node(const Value& reference) {
    if (!reference.text()) return reject(reference, "a node, its id or its path"), NodeId{};
    const Result<NodeId> found = resolve_node(world_, *reference.text());
    if (!found) complain({}, formatted("'{}' takes a node, but {}", subject, found.error().message));
    return found.value_or(NodeId{});
}

Result<Accessor> Accessor::bind(const World& world, NodeId node, std::string_view path) {
    const TypeInfo* type = world.type_of(node);
    if (!type) return stale_target();
    std::string_view name = path.substr(0, path.find_first_of(".["));
    Accessor accessor;
    accessor.node_ = node;
    accessor.field_ = type->find_field(name);
    const bool is_color = equal_ignoring_case(name, "color"), is_opacity = equal_ignoring_case(name, "opacity");
    if (!accessor.field_ && (is_color || is_opacity) && type->find_field("modulate")) {
        accessor.field_ = type->find_field("modulate");
        accessor.first_ = is_color ? 0 : 3;
        accessor.count_ = is_color ? 3 : 1;
    }
    if (!accessor.field_) accessor.field_ = find_in_any_case(*type, name);
    if (!accessor.field_ || type->has_parts) {
        const Result<PartField> part = find_part(world, node, path);
        if (!part) return fail(part);
        if (part->field) {
            accessor.field_ = (accessor.part_ = part->field).get();
            name = path.substr(0, part->length);
        }
    }
    if (!accessor.field_) return fail(ErrorCode::not_found, type->no_such_field(name));
    if (const char* why = accessor.field_->why_idle ? accessor.field_->why_idle(world, node) : nullptr)
        return fail(ErrorCode::unsupported, formatted("'{}' {}", name, why));
    if (name.size() == path.size()) return accessor;
    if (const Result<void> followed = accessor.follow(world, path.substr(name.size())); !followed)
        return fail(ErrorCode::not_found, formatted("there is no '{}': {}", path, followed.error().message));
    return accessor;
}

Result<void> Accessor::follow(const World& world, std::string_view path) {
    const auto refuse = [](std::string why) { return fail(ErrorCode::not_found, std::move(why)); };
    std::vector<Hop> route;
    Value here = field_->get(world, node_);
    while (!path.empty()) {
        const bool is_index = path[0] == '[';
        const std::size_t end = is_index ? path.find(']') : std::min(path.find_first_of(".[", 1), path.size());
        if (end == std::string_view::npos || (!is_index && path[0] != '.'))
            return refuse("write parts as .member or [index]");
        const std::string_view word = path.substr(1, end - 1);
        path.remove_prefix(is_index ? end + 1 : end);
        const std::size_t index = parse_number<std::size_t>(word).value_or(~std::size_t{0});

        if (!here.components().empty() && count_ != 1) {
            const std::size_t letter =
                word.size() == 1 ? std::string_view("xyzwrgba").find(word[0]) : std::string_view::npos;
            const std::size_t component = is_index || letter == std::string_view::npos ? index : letter % 4;
            if (component >= here.components().size())
                return refuse(formatted("it has {} components", here.components().size()));
            first_ = static_cast<std::uint8_t>(component);
            count_ = 1;
        } else if (here.as<List>() && is_index) {
            if (route.empty()) here = reaching(world, node_, *field_, index);
            const List* list = here.as<List>();
            if (index >= (field_->get_floats ? most_floats : list->size()))
                return refuse(formatted("the list has {} items, counted from 0", list->size()));
            route.push_back({.index = index});
            here = index < list->size() ? Value((*list)[index]) : Value(0);
        } else if (const Value* member = here.find(word)) {
            route.push_back({std::string(word)});
            here = Value(*member);
        } else {
            return refuse(formatted("{} has no part '{}'{}", count_ == 1 ? "a number" : here.kind_name(), word,
                                    here.as<Map>() ? did_you_mean(word, *here.as<Map>(), &Entry::key) : ""));
        }
    }
    if (!route.empty()) route_ = std::make_shared<const std::vector<Hop>>(std::move(route));
    return {};
}

Result<Value> Accessor::part_of(Value whole) const {
    for (const Hop& hop : route_ ? std::span(*route_) : std::span<const Hop>()) {
        const List* list = whole.as<List>();
        const Value* inner = !hop.key.empty()                   ? whole.find(hop.key)
                             : list && hop.index < list->size() ? &(*list)[hop.index]
                                                                : nullptr;
        if (!inner) return fail(ErrorCode::not_found, formatted("that part of '{}' no longer exists", field_->name));
        whole = Value(*inner);
    }
    const std::span<const float> parts = whole.components();
    if (count_ == 0 || first_ + count_ > std::ssize(parts)) return whole;
    return count_ == 1 ? Value(widen(parts[first_])) : Value(Vec3{parts[0], parts[1], parts[2]});
}

Result<Value> Accessor::with_part(const Value& whole, std::span<const Hop> route, const Value& part) const {
    if (route.empty()) {
        if (count_ == 0) return part;
        std::array<float, 4> parts{}, given{};
        numbers_in(whole, parts);
        const std::size_t count = numbers_in(part, given);
        if (count != count_ && !(count_ == 3 && count == 4))
            return fail(ErrorCode::bad_value, formatted("that part of '{}' takes {}, not {}", field_->name,
                                                        count_ == 1 ? "a number" : "(r, g, b)", part.kind_name()));
        std::copy_n(given.begin(), count_, parts.begin() + first_);
        return with_components(whole, parts);
    }
    const auto replace_in = [&](auto items, auto pick) -> Result<Value> {
        Value& item = pick(items);
        Result<Value> replaced = with_part(item, route.subspan(1), part);
        if (!replaced) return replaced;
        item = std::move(*replaced);
        return Value(std::move(items));
    };
    if (route[0].key.empty())
        return replace_in(*whole.as<List>(), [&](List& list) -> Value& { return list[route[0].index]; });
    return replace_in(*whole.as<Map>(), [&](Map& map) -> Value& {
        return std::ranges::find_last(map, route[0].key, &Entry::key).front().value;
    });
}

Result<Value> Accessor::whole_with(const World& world, const Value& part) const {
    if (!world.valid(node_)) return stale_target();
    if (std::array<float, 4> parts{};
        last_name(*field_) == "rotation" && numbers_in(part, parts) == 4 && parts == decltype(parts){})
        return fail(ErrorCode::bad_value, "'rotation' takes a quaternion that isn't zero");
    if (is_whole_field()) {
        // A UI node is in no space, but its scale is flat too.
        const bool is_flat =
            world.type_of(node_)->space == Space::plane || (field_->name == "scale" && field_->type == "vec2");
        return is_flat ? flattened(*field_, part) : part;
    }
    const Value whole = reaching(world, node_, *field_, route_ ? route_->front().index : ~std::size_t{0});
    if (auto existing = part_of(whole); !existing) return existing;
    if (count_ == 3 && (part.text() || part.as<Map>())) {
        StrictDecoder decoder(world);
        if (Color color; decode(part, decoder, color)) return with_part(whole, {}, color);
    }
    return with_part(whole, route_ ? std::span(*route_) : std::span<const Hop>(), part);
}

Result<Value> Accessor::get(const World& world) const {
    if (!world.valid(node_)) return stale_target();
    if (!route_) return part_of(field_->get(world, node_));
    if (!is_float_item()) return part_of(reaching(world, node_, *field_, route_->front().index));
    const std::span<const float> floats = field_->get_floats(world, node_);
    return route_->front().index < floats.size() ? widen(floats[route_->front().index]) : 0.0;
}

Result<void> Accessor::set(World& world, const Value& value) const {
    StrictDecoder decoder(world);
    decoder.subject = field_->name;
    if (is_float_item()) {
        if (!world.valid(node_)) return stale_target();
        const std::span<const float> old = field_->get_floats(world, node_);
        const std::size_t index = route_->front().index;
        std::array<float, most_floats> floats;
        if (old.size() <= most_floats) {
            std::fill(std::ranges::copy(old, floats.begin()).out, floats.begin() + std::max(old.size(), index + 1),
                      0.0f);
            if (!decode(value, decoder, floats[index])) return decoder.result;
            floats[index] =
                static_cast<float>(std::clamp<double>(floats[index], field_->range.low, field_->range.high));
            field_->set_floats(world, node_, std::span(floats).first(std::max(old.size(), index + 1)));
            return {};
        }
    }
    const Result<Value> whole = whole_with(world, value);
    if (!whole) return fail(whole);
    // A list or a path is taken in part even if it has a fault, and a refused write must change nothing.
    if (field_->between == Field::Between::holds || field_->get_floats) field_->canonical(*whole, decoder);
    if (decoder.result) field_->set(world, node_, *whole, decoder);
    return decoder.result;
}

Result<Value> Accessor::canonical(const World& world, const Value& value) const {
    StrictDecoder decoder(world);
    decoder.subject = field_->name;
    if (double number = 0; is_float_item())
        return decode(value, decoder, number) ? Result<Value>(number) : fail(decoder.result);
    return whole_with(world, value).and_then([&](const Value& whole) {
        std::optional<Value> read = field_->canonical(whole, decoder);
        return read && decoder.result ? part_of(std::move(*read)) : fail(decoder.result);
    });
}

Affine3 frame_of(const World& world, NodeId node) {
    if (has_parts(world, node))
        if (const auto part = find_part(world, node, "position"); part && part->field && part->field->frame)
            return part->field->frame(world);
    return world.parent_matrix(node);
}

}  // namespace osier
