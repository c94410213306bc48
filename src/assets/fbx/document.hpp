#pragma once

#include <deque>

#include "assets/fbx/records.hpp"
#include "assets/importing.hpp"
#include "osier/assets/assets.hpp"

namespace osier::fbx {

struct Element;

struct Link {
    const Element* element = nullptr;
    std::string_view property;  ///< Of the owner; empty if the link is to all of it.
};

/// One of a file's objects, and its place in the graph that the file's connections make.
struct Element {
    const Record& record;    ///< Named after its kind: `Model`, `Geometry`.
    const Record& defaults;  ///< The properties that its kind starts with.
    std::string name;
    std::string_view type;  ///< Within its kind: `LimbNode`, `Mesh`.
    std::size_t index = 0;  ///< Among those of its kind.
    std::vector<Link> parts, owners;

    /// Empty if neither it nor its kind has that property.
    [[nodiscard]] const Record& property(std::string_view key) const;
    [[nodiscard]] double number(std::string_view key, double fallback = 0) const;
    [[nodiscard]] Vec3 vector(std::string_view key, Vec3 fallback = {}) const;
    /// In the order of their connections. An empty `of_type` takes any.
    [[nodiscard]] std::vector<const Element*> parts_of(std::string_view kind, std::string_view of_type = {}) const;
    /// The first of those, or null.
    [[nodiscard]] const Element* part(std::string_view kind, std::string_view of_type = {}) const;
};

/// A property's values follow its name, two words for its type, and its flags.
inline constexpr std::size_t first_property_value = 4;

/// Throws a Refusal for a number that is infinite, or too large to compute with.
[[nodiscard]] float checked_float(double number, const Element& blamed);

/// A parsed file, with its objects linked.
class Document {
public:
    /// `bytes` must outlive it.
    Document(std::string_view bytes, std::string path, Assets& assets);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] Assets& assets() const { return assets_; }
    [[nodiscard]] bool is_ascii() const { return is_ascii_; }
    [[nodiscard]] bool is_from_blender() const { return header()["Creator"].at(0).text.contains("Blender"); }
    [[nodiscard]] std::int64_t version() const { return header()["FBXVersion"].at(0).integer; }
    [[nodiscard]] double seconds(double ticks) const;
    [[nodiscard]] const Element& settings() const { return settings_; }
    /// The elements of a kind, in the file's order.
    [[nodiscard]] std::span<const Element* const> all(std::string_view kind) const;

    /// Notes that an element uses what is not shown or played as its author saw it.
    void lacks(std::string problem, const Element& user);
    void warn(std::string message) const;
    /// Gives one warning for each problem that `lacks` has heard of.
    void warn_of_lacks() const;

    /// Counts memory before it is taken: a small file can name the same data any number of times.
    void reserve(std::size_t count, std::size_t bytes_each, const Element& blamed);

private:
    [[nodiscard]] const Record& header() const { return file_["FBXHeaderExtension"]; }
    void link_elements();

    std::string path_;
    Assets& assets_;
    bool is_ascii_;
    Record file_;
    Element settings_;
    std::deque<Element> elements_;
    std::map<std::string_view, std::vector<const Element*>> by_kind_;
    std::map<std::string, std::set<std::string>> lacks_;  ///< The names of each problem's users.
    std::size_t budget_ = limits::binary_file_bytes;
};

}  // namespace osier::fbx
