#pragma once

#include <deque>

#include "assets/gltf/json.hpp"
#include "osier/assets/assets.hpp"

namespace osier::gltf {

/// A file's JSON, and checked reads of the binary data that it describes.
class Document {
public:
    /// `bytes` must outlive it.
    Document(std::string_view bytes, std::string path, Assets& assets);

    [[nodiscard]] Json operator[](std::string_view key) const { return Json(&root_, "")[key]; }
    [[nodiscard]] Assets& assets() const { return assets_; }
    void warn(std::string message) const;

    /// An accessor's numbers, which must come `width` to an element.
    [[nodiscard]] std::vector<float> floats(const Json& reference, std::size_t width);
    [[nodiscard]] std::vector<std::uint32_t> integers(const Json& reference, std::size_t width);
    /// How many numbers each of an accessor's elements has.
    [[nodiscard]] std::size_t width_of(const Json& reference) const;
    [[nodiscard]] std::string_view view_bytes(const Json& reference);

    /// The content of a `data:` URI; nothing for any other.
    [[nodiscard]] static std::optional<std::string> embedded_bytes(const Json& uri);
    /// The full path of the file that a URI names.
    [[nodiscard]] std::string file_of(const Json& uri) const;

    /// Counts memory before it is taken: a small file can name the same data any number of times.
    void reserve(std::size_t count, std::size_t bytes_each, const Json& blamed);

private:
    template <class T>
    std::vector<T> read(const Json& reference, std::size_t width);
    template <class T>
    std::vector<T> read_elements(const Json& owner, const Json& format, std::size_t count, std::size_t width);
    std::string_view buffer(std::size_t index);

    std::string path_;
    Assets& assets_;
    Value root_;
    std::string_view binary_chunk_;
    std::vector<Json> accessors_, views_, buffers_;
    std::vector<std::optional<std::string>> loaded_buffers_;
    std::size_t budget_ = limits::binary_file_bytes;
};

// Each adds its part to the model, in this order.
void read_materials(Document& document, Model& model);
void read_meshes(Document& document, Model& model);
void read_nodes(Document& document, Model& model);
void read_clips(Document& document, Model& model);

}  // namespace osier::gltf
