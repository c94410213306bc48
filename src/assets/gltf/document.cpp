#include "assets/gltf/document.hpp"

#include <charconv>

namespace osier::gltf {
namespace {

struct Chunks {
    std::string_view json, binary;
};

Chunks split_glb(std::string_view bytes) {
    if (bytes.size() < 20) refuse("the file is cut short inside its header");
    if (const auto version = read_as<std::uint32_t>(&bytes[4]); version != 2)
        refuse(formatted("this is GLB version {}, and only 2 is read", version), ErrorCode::unsupported);
    const auto length = read_as<std::uint32_t>(&bytes[8]);
    if (length > bytes.size())
        refuse(formatted("the file is cut short: it has {} of its {} bytes", bytes.size(), length));

    Chunks chunks;
    for (std::size_t at = 12; at + 8 <= length;) {
        const auto size = read_as<std::uint32_t>(&bytes[at]);
        const std::string_view type = bytes.substr(at + 4, 4);
        if (size > length - at - 8) refuse("a chunk runs past the end of the file");
        if (type == "JSON" && chunks.json.empty()) chunks.json = bytes.substr(at + 8, size);
        if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = bytes.substr(at + 8, size);
        at += std::size_t{size} + 8;
    }
    while (chunks.json.ends_with('\0')) chunks.json.remove_suffix(1);
    return chunks;
}

std::string percent_decoded(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = text.data() + at + 1;
        const bool escaped =
            text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        result += escaped ? static_cast<char>(byte) : text[at];
        at += escaped ? 2 : 0;
    }
    return result;
}

struct Component {
    std::size_t code, bytes;
    double full_scale;  ///< What a normalised 1 is stored as.
    double (*read)(const char*);
};

template <class T>
constexpr Component component(std::size_t code) {
    return {code, sizeof(T), std::is_integral_v<T> ? std::numeric_limits<T>::max() : 1.0,
            [](const char* bytes) -> double { return read_as<T>(bytes); }};
}

const Component& component_of(const Json& code) {
    static constexpr std::array known{component<std::int8_t>(5120),   component<std::uint8_t>(5121),
                                      component<std::int16_t>(5122),  component<std::uint16_t>(5123),
                                      component<std::uint32_t>(5125), component<float>(5126)};
    const auto* found = std::ranges::find(known, code.count(), &Component::code);
    if (found == known.end()) code.refuse("is no component type");
    return *found;
}

}  // namespace

Document::Document(std::string_view bytes, std::string path, Assets& assets) : path_(std::move(path)), assets_(assets) {
    if (bytes.empty()) refuse("the file is empty");
    Chunks chunks = bytes.starts_with("glTF") ? split_glb(bytes) : Chunks{bytes};
    if (chunks.json.starts_with("\xEF\xBB\xBF")) chunks.json.remove_prefix(3);
    if (const std::size_t first = chunks.json.find_first_not_of(" \t\r\n");
        first == std::string_view::npos || chunks.json[first] != '{')
        refuse("this is neither a GLB file nor glTF's JSON in UTF-8");
    root_ = parse_json(chunks.json);
    binary_chunk_ = chunks.binary;
    accessors_ = (*this)["accessors"].items();
    views_ = (*this)["bufferViews"].items();
    buffers_ = (*this)["buffers"].items();
    loaded_buffers_.resize(buffers_.size());
}

void Document::warn(std::string message) const {
    assets_.diagnostics().report(Severity::warning,
                                 {ErrorCode::bad_file, std::move(message), {assets_.files().shown_path(path_)}});
}

void Document::reserve(std::size_t count, std::size_t bytes_each, const Json& blamed) {
    if (bytes_each != 0 && count > budget_ / bytes_each)
        blamed.refuse("takes the model over the limit of 2 GiB", ErrorCode::over_limit);
    budget_ -= count * bytes_each;
}

std::optional<std::string> Document::embedded_bytes(const Json& uri) {
    const std::string text = uri.text();
    if (!text.starts_with("data:")) return std::nullopt;
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) uri.refuse("is a data URI with no data");
    std::string data = percent_decoded(std::string_view(text).substr(comma + 1));
    if (!std::string_view(text).substr(0, comma).ends_with(";base64")) return data;
    auto bytes = base64_decoded(data);
    if (!bytes) uri.refuse("is not valid base64");
    return bytes;
}

std::string Document::file_of(const Json& uri) const {
    if (uri.text().contains("://")) uri.refuse("should be a path relative to the model", ErrorCode::bad_path);
    return path_beside(path_, percent_decoded(uri.text()));
}

std::string_view Document::buffer(std::size_t index) {
    const Json uri = buffers_[index]["uri"];
    if (!uri) return binary_chunk_;
    std::optional<std::string>& loaded = loaded_buffers_[index];
    if (loaded) return *loaded;
    auto embedded = embedded_bytes(uri);
    auto bytes = embedded ? Result<std::string>(std::move(*embedded)) : assets_.files().read(file_of(uri));
    if (!bytes) uri.refuse("cannot be read: " + bytes.error().text(), ErrorCode::bad_file);
    reserve(bytes->size(), 1, uri);
    return loaded.emplace(std::move(*bytes));
}

std::string_view Document::view_bytes(const Json& reference) {
    const Json& view = views_[reference.index(views_.size())];
    const std::string_view bytes = buffer(view["buffer"].index(buffers_.size()));
    const std::size_t offset = view["byteOffset"].count(0), length = view["byteLength"].count();
    if (offset + length > bytes.size())
        view.refuse(formatted("runs past the end of its buffer, which has {} bytes", bytes.size()));
    return bytes.substr(offset, length);
}

std::size_t Document::width_of(const Json& reference) const {
    static constexpr std::array<std::pair<std::string_view, std::size_t>, 5> widths{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
    const Json type = accessors_[reference.index(accessors_.size())]["type"];
    for (const auto& [name, width] : widths)
        if (type.text() == name) return width;
    type.refuse("is not a type that meshes, skins or animations use");
}

/// `owner` has the view and offset, and `format` the component type.
template <class T>
std::vector<T> Document::read_elements(const Json& owner, const Json& format, std::size_t count, std::size_t width) {
    const Component& type = component_of(format["componentType"]);
    const std::string_view bytes = view_bytes(owner["bufferView"]);
    const std::size_t size = type.bytes * width, offset = owner["byteOffset"].count(0);
    const Json byte_stride = views_[owner["bufferView"].count()]["byteStride"];
    const std::size_t stride = byte_stride.count(0) == 0 ? size : byte_stride.count();
    if (stride < size || stride > 4096) byte_stride.refuse("is out of range");
    if (count != 0 && offset + (count - 1) * stride + size > bytes.size())
        owner.refuse(formatted("has {} elements, which run past the end of its buffer view", count));
    reserve(count, width * sizeof(T), owner);

    const bool normalised = std::is_floating_point_v<T> && format["normalized"].flag() && type.full_scale != 1;
    std::vector<T> numbers(count * width);
    for (std::size_t element = 0; element < count; ++element) {
        for (std::size_t part = 0; part < width; ++part) {
            const double number = type.read(&bytes[offset + element * stride + part * type.bytes]);
            if (!(number >= std::numeric_limits<T>::lowest() && number <= std::numeric_limits<T>::max()))
                owner.refuse(formatted("holds {} at element {}", number, element));
            numbers[element * width + part] =
                static_cast<T>(normalised ? std::max(number / type.full_scale, -1.0) : number);
        }
    }
    return numbers;
}

template <class T>
std::vector<T> Document::read(const Json& reference, std::size_t width) {
    if (width_of(reference) != width)
        reference.refuse(formatted("should have {} numbers to an element, not {}", width, width_of(reference)));
    const Json& accessor = accessors_[reference.count()];
    const std::size_t count = accessor["count"].count();
    if (!accessor["bufferView"]) {
        reserve(count, width * sizeof(T), accessor);
        // Such zeros stand beside real data, as in a sparse morph target, so they cannot outnumber its bytes by much.
        std::size_t most = 65'536;
        for (const std::optional<std::string>& loaded : loaded_buffers_) most += loaded ? loaded->size() : 0;
        if (count > most + binary_chunk_.size())
            accessor.refuse(formatted("claims {} elements, and the file has no data for them", count));
    }
    std::vector<T> numbers =
        accessor["bufferView"] ? read_elements<T>(accessor, accessor, count, width) : std::vector<T>(count * width);

    if (const Json sparse = accessor["sparse"]) {
        const auto places =
            read_elements<std::uint32_t>(sparse["indices"], sparse["indices"], sparse["count"].count(), 1);
        const auto values = read_elements<T>(sparse["values"], accessor, places.size(), width);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i] >= count) sparse.refuse(formatted("has the index {}, which is out of range", places[i]));
            std::copy_n(&values[i * width], width, &numbers[places[i] * width]);
        }
    }
    return numbers;
}

std::vector<float> Document::floats(const Json& reference, std::size_t width) { return read<float>(reference, width); }

std::vector<std::uint32_t> Document::integers(const Json& reference, std::size_t width) {
    return read<std::uint32_t>(reference, width);
}

}  // namespace osier::gltf
