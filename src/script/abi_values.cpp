#include "osier/script/abi.hpp"

using namespace osier;

namespace {

std::size_t slots_under(const Value& value) {
    std::size_t count = 0;
    if (const List* list = value.as<List>())
        for (const Value& item : *list) count += 1 + slots_under(item);
    if (const Map* map = value.as<Map>())
        for (const Entry& entry : *map) count += 2 + slots_under(entry.value);
    return count;
}

OsierValue exported_text(const std::string& text) {
    return {.kind = OSIER_STRING, .size = static_cast<std::uint32_t>(text.size()), .string = text.c_str()};
}

OsierValue exported_numbers(const Value& value) {
    const std::span<const float> parts = value.components();
    OsierValue numbers{.kind = parts.size() == 2   ? OSIER_VECTOR2
                               : parts.size() == 3 ? OSIER_VECTOR3
                               : value.as<Quat>()  ? OSIER_QUATERNION
                               : value.as<Color>() ? OSIER_COLOR
                                                   : OSIER_VECTOR4,
                       .size = static_cast<std::uint32_t>(parts.size()),
                       .parts = {}};
    std::ranges::transform(parts, numbers.parts, widen);
    return numbers;
}

/// Tells its caller when the engine's last copy of a callback has gone.
struct Token {
    Token(std::weak_ptr<OsierCaller> of, std::uint64_t given) : caller(std::move(of)), number(given) {}
    Token(const Token&) = delete;
    Token& operator=(const Token&) = delete;
    ~Token() {
        if (const auto alive = caller.lock()) alive->drop(number);
    }

    std::weak_ptr<OsierCaller> caller;
    std::uint64_t number;
};

}  // namespace

std::span<const OsierValue> abi::Exported::assign(std::span<const Value> values, OsierCaller& caller) {
    used_ = values.size();
    slots_.assign(std::transform_reduce(values.begin(), values.end(), used_, std::plus(), slots_under), {});
    for (std::size_t index = 0; index < values.size(); ++index) put(index, values[index], caller);
    return std::span(slots_).first(values.size());
}

void abi::Exported::put(std::size_t index, const Value& value, OsierCaller& caller) {
    OsierValue& slot = slots_[index];
    const auto take_room = [&](OsierKind kind, std::size_t size, std::size_t slots) {
        slot = {.kind = kind, .size = static_cast<std::uint32_t>(size), .items = slots_.data() + used_};
        return std::exchange(used_, used_ + slots);
    };
    if (const auto* number = value.as<double>()) {
        slot = {.kind = OSIER_NUMBER, .number = *number};
    } else if (const auto* flag = value.as<bool>()) {
        slot = {.kind = OSIER_BOOLEAN, .boolean = *flag};
    } else if (const std::string* text = value.text()) {
        slot = exported_text(*text);
    } else if (!value.components().empty()) {
        slot = exported_numbers(value);
    } else if (const auto* node = value.as<NodeId>(); node && *node) {
        slot = {.kind = OSIER_NODE, .node = std::bit_cast<std::uint64_t>(*node)};
    } else if (const List* list = value.as<List>()) {
        std::size_t next = take_room(OSIER_LIST, list->size(), list->size());
        for (const Value& item : *list) put(next++, item, caller);
    } else if (const Map* map = value.as<Map>()) {
        std::size_t next = take_room(OSIER_MAP, map->size(), 2 * map->size());
        for (const Entry& entry : *map) {
            const std::optional<double> key = entry.key_is_number ? parse_number<double>(entry.key) : std::nullopt;
            slots_[next++] = key ? OsierValue{.kind = OSIER_NUMBER, .number = *key} : exported_text(entry.key);
            put(next++, entry.value, caller);
        }
    } else if (const Object* object = value.as<Object>()) {
        const auto& modules = caller.context->calls.api().modules();
        const auto module = std::ranges::find(modules, object->kind, &ApiModule::name) - modules.begin();
        slot = {.kind = OSIER_OBJECT,
                .size = static_cast<std::uint32_t>(module),
                .object = object->data ? OsierObject{caller.hold(value), 1} : OsierObject{object->id, 0}};
    } else if (value.as<Callback>()) {
        slot = {.kind = OSIER_FUNCTION, .object = {caller.hold(value), 1}};
    }
}

/// Goes on after an error, so that every callback that it was given is dropped.
class OsierCaller::Importer {
public:
    explicit Importer(OsierCaller& caller) : caller_(caller) {}

    Value read(const OsierValue& value, std::size_t depth) {
        const auto part = [&](int index) { return narrow(value.parts[index]); };
        switch (value.kind) {
            case OSIER_NIL: return {};
            case OSIER_BOOLEAN: return value.boolean;
            case OSIER_NUMBER: return value.number;
            case OSIER_STRING: return std::string_view(value.string, value.string ? value.size : 0);
            case OSIER_VECTOR2: return Vec2{part(0), part(1)};
            case OSIER_VECTOR3: return Vec3{part(0), part(1), part(2)};
            case OSIER_VECTOR4: return Vec4{part(0), part(1), part(2), part(3)};
            case OSIER_QUATERNION: return Quat{part(0), part(1), part(2), part(3)};
            case OSIER_COLOR: return Color{part(0), part(1), part(2), part(3)};
            case OSIER_NODE: return std::bit_cast<NodeId>(value.node);
            case OSIER_LIST: return has_room(value, depth) ? read_list(value, depth + 1) : Value();
            case OSIER_MAP: return has_room(value, depth) ? read_map(value, depth + 1) : Value();
            case OSIER_OBJECT:
            case OSIER_FUNCTION: return read_object(value);
            case OSIER_CALLBACK: return read_callback(value.token);
            default: return refuse(formatted("{} is no kind of value", value.kind));
        }
    }

    Result<void> result;

private:
    static float narrow(double number) {
        return std::abs(number) > std::numeric_limits<float>::max() ? std::copysign(INFINITY, number > 0 ? 1.0f : -1.0f)
                                                                    : static_cast<float>(number);
    }

    Value refuse(std::string why) {
        if (result) result = osier::fail(ErrorCode::bad_value, std::move(why));
        return {};
    }

    bool has_room(const OsierValue& value, std::size_t depth) {
        parts_ += value.size;
        if (value.size > 0 && !value.items) return refuse("a list or map has a size but no items"), false;
        if (depth < limits::value_depth && parts_ <= limits::value_parts) return true;
        refuse(formatted("the value nests over {} deep, or has over {} parts", limits::value_depth,
                         with_thousands(limits::value_parts)));
        return false;
    }

    Value read_list(const OsierValue& value, std::size_t depth) {
        List list;
        list.reserve(value.size);
        for (const OsierValue& item : std::span(value.items, value.size)) list.push_back(read(item, depth));
        return list;
    }

    Value read_map(const OsierValue& value, std::size_t depth) {
        Map map;
        for (std::size_t pair = 0; pair < value.size; ++pair) {
            const Value key = read(value.items[2 * pair], depth);
            Value item = read(value.items[2 * pair + 1], depth);
            if (key.text())
                map.push_back({*key.text(), std::move(item)});
            else if (key.as<double>())
                map.push_back({formatted("{}", *key.as<double>()), std::move(item), {}, true});
            else
                refuse(formatted("keys must be strings or numbers, not {}", key.kind_name()));
        }
        return map;
    }

    Value read_object(const OsierValue& value) {
        if (value.object.is_held != 0) {
            const auto held = caller_.held_.find(value.object.id);
            return held != caller_.held_.end() ? held->second.value : refuse("the object has been released");
        }
        const auto& modules = caller_.context->calls.api().modules();
        if (value.kind != OSIER_OBJECT || value.size >= modules.size()) return refuse("that is no object");
        return Object{modules[value.size].name, value.object.id};
    }

    Value read_callback(std::uint64_t number) {
        const auto token = std::make_shared<const Token>(caller_.weak_from_this(), number);
        return Callback([token](std::span<const Value> arguments) {
            const auto caller = token->caller.lock();
            return caller ? caller->call_back(token->number, arguments) : Value();
        });
    }

    OsierCaller& caller_;
    std::size_t parts_ = 0;
};

Result<Value> OsierCaller::import(const OsierValue& value) {
    Importer importer(*this);
    Value read = importer.read(value, 0);
    if (!importer.result) return osier::fail(importer.result);
    return read;
}

bool OsierCaller::give(Result<Value> value, OsierValue* result) {
    result_ = value ? std::move(*value) : Value(value.error().message);
    if (result) *result = exported_.assign({&result_, 1}, *this)[0];
    return value.has_value();
}

std::uint64_t OsierCaller::hold(const Value& value) {
    const Object* object = value.as<Object>();
    const std::uint64_t id =
        object ? held_ids_.try_emplace(object->data.get(), holds_made_ + 1).first->second : holds_made_ + 1;
    holds_made_ = std::max(holds_made_, id);
    ++held_.try_emplace(id, value).first->second.count;
    return id;
}

void OsierCaller::release(std::uint64_t id) {
    const auto held = held_.find(id);
    if (held == held_.end() || --held->second.count > 0) return;
    if (const Object* object = held->second.value.as<Object>()) held_ids_.erase(object->data.get());
    held_.erase(held);
}

Result<std::string_view> OsierCaller::read(const std::string& path) {
    return context->calls.world().assets().read_text(path).transform([](const Source& source) { return source.text; });
}
