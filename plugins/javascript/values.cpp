#include "machine.hpp"
#include "osier/core/strings.hpp"

namespace osier::host::js {
namespace {

/// What a node, an object or another script's function holds.
struct Box {
    OsierValue value;
    std::shared_ptr<Link> link;
};

struct ClassIds {
    ClassIds() {
        for (JSClassID* id : {&node, &object}) JS_NewClassID(id);
    }
    JSClassID node = 0, object = 0;
};

const ClassIds& class_ids() {
    static const ClassIds ids;
    return ids;
}

Box* box_of(JSValueConst value) {
    const JSClassID id = JS_GetClassID(value);
    return id == class_ids().node || id == class_ids().object ? static_cast<Box*>(JS_GetOpaque(value, id)) : nullptr;
}

void destroy_box(JSRuntime*, JSValue value) {
    const std::unique_ptr<Box> box(box_of(value));
    if (box->value.kind == OSIER_NODE) box->link->nodes.erase(box->value.node);
    if (box->link->caller) box->link->api.release(box->link->caller, &box->value);
}

JSValue get_field(JSContext* context, JSValueConst node, JSAtom atom, JSValueConst) {
    const Script* script = Script::of(context);
    if (!script) return JS_UNDEFINED;
    const JSValue method = JS_GetProperty(context, script->kind_prototypes[OSIER_NODE], atom);
    if (!JS_IsUndefined(method)) return method;
    const Ref name(context, JS_AtomToValue(context, atom));
    // Promises and JSON ask every object for these.
    if (!JS_IsString(name) || std::ranges::contains(std::array{"then", "toJSON"}, text_of(context, name)))
        return JS_UNDEFINED;
    return call_by_id(context, script->machine.get_field, std::array<JSValue, 2>{node, name});
}

int set_field(JSContext* context, JSValueConst node, JSAtom atom, JSValueConst value, JSValueConst, int) {
    const Script* script = Script::of(context);
    const Ref name(context, JS_AtomToString(context, atom));
    const Ref result(context, call_by_id(context, script ? script->machine.set_field : -1,
                                         std::array<JSValue, 3>{node, name, value}));
    return JS_IsException(result) ? -1 : 1;
}

JSValue call_function(JSContext* context, JSValueConst, int count, JSValueConst* arguments, int, JSValue* data) {
    const Box& box = *box_of(data[0]);
    return call_engine(context, {}, std::span(arguments, static_cast<std::size_t>(count)),
                       [&](const OsierValue* given, std::size_t size, OsierValue* result) {
                           return box.link->api.invoke(box.link->caller, &box.value, given, size, result);
                       });
}

JSValue make_box(Script& script, JSValueConst prototype, JSClassID id, const OsierValue& value) {
    if (JS_IsException(prototype)) return JS_EXCEPTION;
    const JSValue object = JS_NewObjectProtoClass(script.context, prototype, id);
    if (!JS_IsException(object)) JS_SetOpaque(object, new Box{value, script.link});
    return object;
}

JSValueConst prototype_of(Script& script, std::uint32_t kind) {
    Ref& prototype = script.kind_prototypes[kind];
    if (!JS_IsObject(prototype))
        prototype = kind == OSIER_NODE         ? script.make_prototype("Node")
                    : kind == OSIER_COLOR      ? script.make_prototype("Color", "rgba")
                    : kind == OSIER_QUATERNION ? script.make_prototype("Quaternion", "xyzw")
                                               : script.make_prototype("Vector", "xyzw");
    return prototype;
}

JSValue make_node(Script& script, const OsierValue& value) {
    if (const auto known = script.link->nodes.find(value.node); known != script.link->nodes.end())
        return JS_DupValue(script.context, known->second);
    const JSValue node = make_box(script, prototype_of(script, OSIER_NODE), class_ids().node, value);
    if (!JS_IsException(node)) script.link->nodes.emplace(value.node, node);
    return node;
}

JSValue make_object(Script& script, const OsierValue& value) {
    if (value.kind == OSIER_FUNCTION) {
        const Ref box(script.context, make_box(script, JS_NULL, class_ids().object, value));
        JSValue data = box;
        return JS_IsException(box) ? JS_EXCEPTION : JS_NewCFunctionData(script.context, call_function, 0, 0, 1, &data);
    }
    if (!JS_IsObject(script.class_prototypes[value.size])) {
        const std::span<const OsierValue> modules = items_of(*script.machine.api.describe(script.link->caller));
        script.class_prototypes[value.size] = script.make_prototype(
            value.size < modules.size() ? host::text_of(member_of(modules[value.size], "name")) : "");
    }
    return make_box(script, script.class_prototypes[value.size], class_ids().object, value);
}

JSValue make_array(JSContext* context, std::size_t size, const auto& item_at) {
    Ref array(context, JS_NewArray(context));
    for (std::uint32_t index = 0; index < size && !JS_IsException(array); ++index) {
        const JSValue item = item_at(index);
        if (JS_IsException(item) || JS_DefinePropertyValueUint32(context, array, index, item, JS_PROP_C_W_E) < 0)
            return JS_EXCEPTION;
    }
    return array.release();
}

JSValue make_numbers(JSContext* context, const OsierValue& value) {
    Ref array(context,
              make_array(context, value.size, [&](std::size_t at) { return JS_NewFloat64(context, value.parts[at]); }));
    if (Script* script = Script::of(context); script && !JS_IsException(array)) {
        const JSValue prototype = prototype_of(*script, value.kind);
        if (JS_IsException(prototype) || JS_SetPrototype(context, array, prototype) < 0) return JS_EXCEPTION;
    }
    return array.release();
}

JSValue make_map(JSContext* context, std::span<const OsierValue> items) {
    Ref object(context, JS_NewObject(context));
    for (std::size_t at = 0; at < items.size() && !JS_IsException(object); at += 2) {
        const JSValue item = to_script(context, items[at + 1]);
        if (JS_IsException(item)) return item;
        const JSAtom key = JS_ValueToAtom(context, Ref(context, to_script(context, items[at])));
        const int defined = JS_DefinePropertyValue(context, object, key, item, JS_PROP_C_W_E);
        JS_FreeAtom(context, key);
        if (defined < 0) return JS_EXCEPTION;
    }
    return object.release();
}

JSValue make_text(JSContext* context, std::string_view bytes) {
    if (is_utf8(bytes)) return JS_NewStringLen(context, bytes.data(), bytes.size());
    const Ref buffer(context,
                     JS_NewArrayBufferCopy(context, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
    std::array<JSValue, 3> arguments{buffer, JS_UNDEFINED, JS_UNDEFINED};
    return JS_IsException(buffer) ? JS_EXCEPTION : JS_NewTypedArray(context, 1, arguments.data(), JS_TYPED_ARRAY_UINT8);
}

/// Each of its functions returns false with an exception.
class ValueReader {
public:
    ValueReader(Script& script, Arena& arena) : script_(script), context_(script.context), arena_(arena) {}

    bool read(JSValueConst value, OsierValue& output, int depth) {
        output = {};
        if (JS_IsException(value)) return false;
        if (JS_IsNumber(value)) return output.kind = OSIER_NUMBER, JS_ToFloat64(context_, &output.number, value) == 0;
        if (JS_IsBool(value)) return output = {.kind = OSIER_BOOLEAN, .boolean = JS_ToBool(context_, value) != 0}, true;
        if (JS_IsString(value)) return output = arena_.text(text_of(context_, value)), true;
        if (JS_IsNull(value) || JS_IsUndefined(value)) return true;
        if (!JS_IsObject(value)) return refuse("a symbol or a BigInt cannot be handed to the engine");
        if (const Box* box = box_of(value)) return output = box->value, true;
        if (JS_IsFunction(context_, value) != 0) return read_function(value, output);
        if (depth >= deepest_value)
            return refuse(formatted("the value holds itself, or nests over {} deep", deepest_value));
        if (JS_IsArray(context_, value) > 0) return read_array(value, output, depth + 1);
        if (JS_GetClassID(value) == JS_GetClassID(Ref(context_, JS_NewObject(context_))))
            return read_map(value, output, depth + 1);
        return read_typed_array(value, output, depth + 1);
    }

private:
    bool refuse(std::string_view why) { return throw_error(context_, why), false; }
    Ref member(JSValueConst object, const char* name) { return {context_, JS_GetPropertyStr(context_, object, name)}; }

    bool spend(std::size_t parts) {
        return (parts_ += parts) <= limits::value_parts ||
               refuse(formatted("the value has over {} parts", with_thousands(limits::value_parts)));
    }

    bool read_function(JSValueConst function, OsierValue& output) {
        if (const Ref path = member(function, "__path"); !JS_IsUndefined(path)) return read(path, output, 0);
        output = {.kind = OSIER_CALLBACK, .token = ++script_.tokens_made};
        script_.callbacks.emplace(output.token, Ref(context_, JS_DupValue(context_, function)));
        return true;
    }

    bool read_array(JSValueConst array, OsierValue& output, int depth) {
        std::uint32_t size = 0;
        if (JS_ToUint32(context_, &size, member(array, "length")) < 0 || !spend(size)) return false;
        std::vector<OsierValue> items(size);
        for (std::uint32_t at = 0; at < size; ++at)
            if (!read(Ref(context_, JS_GetPropertyUint32(context_, array, at)), items[at], depth)) return false;

        const Ref prototype(context_, JS_GetPrototype(context_, array));
        for (std::uint32_t kind = OSIER_VECTOR2; kind <= OSIER_COLOR; ++kind) {
            const bool fits = size == std::min(kind - OSIER_VECTOR2 + 2, 4U) &&
                              std::ranges::count(items, OSIER_NUMBER, &OsierValue::kind) == size;
            if (!fits || JS_SameValue(context_, prototype, script_.kind_prototypes[kind]) == 0) continue;
            output = {.kind = kind, .size = size, .parts = {}};
            return std::ranges::transform(items, output.parts, [](const OsierValue& item) { return item.number; }),
                   true;
        }
        return output = arena_.hold(OSIER_LIST, std::move(items)), true;
    }

    bool read_map(JSValueConst object, OsierValue& output, int depth) {
        JSPropertyEnum* keys = nullptr;
        std::uint32_t count = 0;
        if (JS_GetOwnPropertyNames(context_, &keys, &count, object, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0)
            return false;
        bool is_read = spend(count);
        std::vector<OsierValue> items(is_read ? 2 * std::size_t{count} : 0);
        for (std::size_t at = 0; is_read && at < count; ++at)
            is_read = read(Ref(context_, JS_AtomToString(context_, keys[at].atom)), items[2 * at], depth) &&
                      read(Ref(context_, JS_GetProperty(context_, object, keys[at].atom)), items[2 * at + 1], depth);
        JS_FreePropertyEnum(context_, keys, count);
        return output = arena_.hold(OSIER_MAP, std::move(items)), is_read;
    }

    /// One of bytes is a string, and any other a list.
    bool read_typed_array(JSValueConst array, OsierValue& output, int depth) {
        std::size_t offset = 0, size = 0, item_size = 0, whole = 0;
        const Ref buffer(context_, JS_GetTypedArrayBuffer(context_, array, &offset, &size, &item_size));
        if (JS_IsException(buffer))
            return refuse("only plain objects, arrays and typed arrays can be handed to the engine");
        if (item_size > 1) return read_array(array, output, depth);
        const auto* bytes = reinterpret_cast<const char*>(JS_GetArrayBuffer(context_, &whole, buffer));
        return bytes &&
               (output = arena_.text(std::string_view(bytes, whole).substr(std::min(offset, whole), size)), true);
    }

    Script& script_;
    JSContext* context_;
    Arena& arena_;
    std::size_t parts_ = 0;
};

}  // namespace

void add_classes(JSRuntime* runtime) {
    static JSClassExoticMethods fields{.get_property = get_field, .set_property = set_field};
    const JSClassDef node{.class_name = "Node", .finalizer = destroy_box, .exotic = &fields};
    const JSClassDef object{.class_name = "Object", .finalizer = destroy_box};
    JS_NewClass(runtime, class_ids().node, &node);
    JS_NewClass(runtime, class_ids().object, &object);
}

JSValue to_script(JSContext* context, const OsierValue& value) {
    Script* script = Script::of(context);
    switch (value.kind) {
        case OSIER_BOOLEAN: return JS_NewBool(context, value.boolean ? 1 : 0);
        case OSIER_NUMBER: return JS_NewFloat64(context, value.number);
        case OSIER_STRING: return make_text(context, host::text_of(value));
        case OSIER_VECTOR2:
        case OSIER_VECTOR3:
        case OSIER_VECTOR4:
        case OSIER_QUATERNION:
        case OSIER_COLOR: return make_numbers(context, value);
        case OSIER_LIST:
            return make_array(context, value.size, [&](std::size_t at) { return to_script(context, value.items[at]); });
        case OSIER_MAP: return make_map(context, items_of(value));
        case OSIER_NODE: return script ? make_node(*script, value) : JS_NULL;
        case OSIER_OBJECT:
        case OSIER_FUNCTION: return script ? make_object(*script, value) : JS_NULL;
        default: return JS_NULL;
    }
}

bool to_engine(Script& script, JSValueConst value, Arena& arena, OsierValue& output) {
    return ValueReader(script, arena).read(value, output, 0);
}

}  // namespace osier::host::js
