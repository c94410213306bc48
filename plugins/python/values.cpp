#include <algorithm>
#include <cmath>

#include "machine.hpp"
#include "osier/core/strings.hpp"

namespace osier::host::python {
namespace {

constexpr double most_exact = 0x1p53;

struct Box {
    PyObject head;
    OsierValue value;
    std::shared_ptr<Link>* link;  ///< Of one that is held; else null.
};

Box& box_of(PyObject* object) { return *reinterpret_cast<Box*>(object); }
bool is_a(PyObject* object, PyObject* type) {
    return PyObject_TypeCheck(object, reinterpret_cast<PyTypeObject*>(type)) != 0;
}

void destroy_box(PyObject* object) {
    if (const std::unique_ptr<std::shared_ptr<Link>> link(box_of(object).link); link)
        (*link)->released.push_back(box_of(object).value);
    PyTypeObject* type = Py_TYPE(object);
    type->tp_free(object);
    Py_DECREF(type);
}

/// A node's id and an object's are in the same place.
Py_hash_t hash_box(PyObject* object) { return static_cast<Py_hash_t>(box_of(object).value.node >> 1); }

PyObject* compare_boxes(PyObject* a, PyObject* b, int how) {
    if ((how != Py_EQ && how != Py_NE) || !Py_IS_TYPE(a, Py_TYPE(b))) Py_RETURN_NOTIMPLEMENTED;
    return PyBool_FromLong((box_of(a).value.node == box_of(b).value.node) == (how == Py_EQ) ? 1 : 0);
}

Ref make_box(const Script& script, PyObject* type, const OsierValue& value) {
    Ref box = type ? PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type), 0) : nullptr;
    if (!box) return box;
    box_of(box).value = value;
    if (value.kind != OSIER_NODE && value.object.is_held != 0) box_of(box).link = new std::shared_ptr(script.link);
    return box;
}

/// A whole number is an int, so that it can count and index.
Ref make_number(double number) {
    return std::abs(number) <= most_exact && number == std::floor(number) ? PyLong_FromDouble(number)
                                                                          : PyFloat_FromDouble(number);
}

Ref make_list(std::size_t size, const auto& item_at) {
    Ref list = PyList_New(static_cast<Py_ssize_t>(size));
    for (std::size_t index = 0; list && index < size; ++index) {
        Ref item = item_at(index);
        if (!item) return {};
        PyList_SET_ITEM(list.get(), static_cast<Py_ssize_t>(index), item.release());
    }
    return list;
}

Ref make_numbers(const Script* script, const OsierValue& value) {
    Ref list = make_list(value.size, [&](std::size_t at) { return PyFloat_FromDouble(value.parts[at]); });
    if (!list || !script) return list;
    const auto& classes = script->machine.classes;
    return PyObject_CallOneArg(value.kind == OSIER_COLOR        ? classes.color
                               : value.kind == OSIER_QUATERNION ? classes.quaternion
                                                                : classes.vector,
                               list);
}

Ref make_map(const Script* script, std::span<const OsierValue> items) {
    Ref map = script ? PyObject_CallNoArgs(script->machine.classes.record) : PyDict_New();
    for (std::size_t at = 0; map && at < items.size(); at += 2) {
        const Ref key = to_script(script, items[at]), item = key ? to_script(script, items[at + 1]) : Ref();
        if (!item || PyDict_SetItem(map, key, item) < 0) return {};
    }
    return map;
}

/// Each of its functions returns false with an exception.
class ValueReader {
public:
    ValueReader(Script& script, Arena& arena) : script_(script), arena_(arena) {}

    bool read(PyObject* value, OsierValue& output, int depth) {
        output = {};
        if (!value) return false;
        if (PyFloat_Check(value)) return output = {.kind = OSIER_NUMBER, .number = PyFloat_AS_DOUBLE(value)}, true;
        if (PyBool_Check(value)) return output = {.kind = OSIER_BOOLEAN, .boolean = value == Py_True}, true;
        if (PyLong_Check(value)) return read_integer(value, output);
        if (PyUnicode_Check(value)) return read_text(value, output);
        if (value == Py_None) return true;
        if (is_a(value, box_type())) return read_box(box_of(value), output);
        if (PyBytes_Check(value) || PyByteArray_Check(value)) return read_bytes(Ref(PyBytes_FromObject(value)), output);
        if (is_a(value, script_.machine.classes.path)) return read(Ref(PyObject_Repr(value)), output, depth);
        if (depth >= deepest_value)
            return refuse(formatted("the value holds itself, or nests over {} deep", deepest_value));
        if (PyDict_Check(value)) return read_map(value, output, depth + 1);
        if (PySequence_Check(value) != 0) return read_list(value, output, depth + 1);
        if (PyCallable_Check(value) != 0) {
            output = {.kind = OSIER_CALLBACK, .token = ++script_.tokens_made};
            return script_.callbacks.emplace(output.token, Py_NewRef(value)), true;
        }
        if (PyNumber_Check(value) != 0) return read(Ref(PyNumber_Float(value)), output, depth);
        return refuse(formatted("a {} cannot be handed to the engine", Py_TYPE(value)->tp_name));
    }

private:
    static bool refuse(const std::string& why) { return PyErr_SetString(PyExc_TypeError, why.c_str()), false; }

    bool spend(Py_ssize_t parts) {
        return parts >= 0 && ((parts_ += static_cast<std::size_t>(parts)) <= limits::value_parts ||
                              refuse(formatted("the value has over {} parts", with_thousands(limits::value_parts))));
    }

    static bool read_integer(PyObject* value, OsierValue& output) {
        int overflow = 0;
        const long long whole = PyLong_AsLongLongAndOverflow(value, &overflow);
        output = {.kind = OSIER_NUMBER, .number = static_cast<double>(whole)};
        return (overflow == 0 && whole >= -(1LL << 53) && whole <= 1LL << 53) ||
               refuse("a whole number beyond 2^53 would lose digits");
    }

    bool read_text(PyObject* value, OsierValue& output) {
        Py_ssize_t size = 0;
        const char* text = PyUnicode_AsUTF8AndSize(value, &size);
        return text && (output = arena_.text({text, static_cast<std::size_t>(size)}), true);
    }

    bool read_bytes(PyObject* bytes, OsierValue& output) {
        return bytes &&
               (output = arena_.text({PyBytes_AS_STRING(bytes), static_cast<std::size_t>(PyBytes_GET_SIZE(bytes))}),
                true);
    }

    bool read_box(const Box& box, OsierValue& output) const {
        output = box.value;
        return !box.link || *box.link == script_.link || refuse("that object belongs to another script");
    }

    bool read_list(PyObject* sequence, OsierValue& output, int depth) {
        const Py_ssize_t size = PySequence_Size(sequence);
        if (!spend(size)) return false;
        std::vector<OsierValue> items(static_cast<std::size_t>(size));
        for (Py_ssize_t at = 0; at < size; ++at)
            if (!read(Ref(PySequence_GetItem(sequence, at)), items[static_cast<std::size_t>(at)], depth)) return false;

        const auto& classes = script_.machine.classes;
        const std::uint32_t kind = size == 4 && is_a(sequence, classes.color)        ? OSIER_COLOR
                                   : size == 4 && is_a(sequence, classes.quaternion) ? OSIER_QUATERNION
                                   : size >= 2 && size <= 4 && is_a(sequence, classes.vector)
                                       ? OSIER_VECTOR2 + static_cast<std::uint32_t>(size - 2)
                                       : OSIER_LIST;
        if (kind == OSIER_LIST || std::ranges::count(items, OSIER_NUMBER, &OsierValue::kind) != size)
            return output = arena_.hold(OSIER_LIST, std::move(items)), true;
        output = {.kind = kind, .size = static_cast<std::uint32_t>(size), .parts = {}};
        return std::ranges::transform(items, output.parts, [](const OsierValue& item) { return item.number; }), true;
    }

    bool read_map(PyObject* dict, OsierValue& output, int depth) {
        const Ref pairs = PyDict_Items(dict);
        if (!pairs || !spend(PyList_GET_SIZE(pairs.get()))) return false;
        std::vector<OsierValue> items(2 * static_cast<std::size_t>(PyList_GET_SIZE(pairs.get())));
        for (Py_ssize_t at = 0; at < std::ssize(items); ++at)
            if (!read(PyTuple_GetItem(PyList_GetItem(pairs, at / 2), at % 2), items[static_cast<std::size_t>(at)],
                      depth))
                return false;
        return output = arena_.hold(OSIER_MAP, std::move(items)), true;
    }

    Script& script_;
    Arena& arena_;
    std::size_t parts_ = 0;
};

}  // namespace

PyObject* box_type() {
    static std::array<PyType_Slot, 4> slots{{{Py_tp_dealloc, reinterpret_cast<void*>(destroy_box)},
                                             {Py_tp_hash, reinterpret_cast<void*>(hash_box)},
                                             {Py_tp_richcompare, reinterpret_cast<void*>(compare_boxes)}}};
    static PyType_Spec spec{"rustic.Box", sizeof(Box), 0,
                            Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots.data()};
    static PyObject* type = nullptr;  // Under the interpreter's lock, which a static's own guard could deadlock with.
    if (!type) type = PyType_FromSpec(&spec);
    return type;
}

Ref to_script(const Script* script, const OsierValue& value) {
    switch (value.kind) {
        case OSIER_BOOLEAN: return PyBool_FromLong(value.boolean ? 1 : 0);
        case OSIER_NUMBER: return make_number(value.number);
        case OSIER_STRING:
            return (is_utf8(text_of(value)) ? PyUnicode_FromStringAndSize : PyBytes_FromStringAndSize)(value.string,
                                                                                                       value.size);
        case OSIER_VECTOR2:
        case OSIER_VECTOR3:
        case OSIER_VECTOR4:
        case OSIER_QUATERNION:
        case OSIER_COLOR: return make_numbers(script, value);
        case OSIER_LIST:
            return make_list(value.size, [&](std::size_t at) { return to_script(script, value.items[at]); });
        case OSIER_MAP: return make_map(script, items_of(value));
        default: break;
    }
    if (value.kind == OSIER_NIL || !script) return Py_NewRef(Py_None);
    const auto& classes = script->machine.classes;
    return make_box(*script,
                    value.kind == OSIER_NODE       ? classes.node
                    : value.kind == OSIER_FUNCTION ? classes.function
                                                   : PyList_GetItem(classes.objects, value.size),
                    value);
}

bool to_engine(Script& script, PyObject* value, Arena& arena, OsierValue& output) {
    return ValueReader(script, arena).read(value, output, 0);
}

}  // namespace osier::host::python
