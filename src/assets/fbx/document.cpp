#include "assets/fbx/document.hpp"

namespace osier::fbx {
namespace {

const Record no_record;

const Record& find_property(const Record& table, std::string_view key) {
    const auto found =
        std::ranges::find_last(table.children, key, [](const Record& entry) { return entry.at(0).text; });
    return found.empty() ? no_record : found.front();
}

/// ASCII files write `Kind::name`, and binary ones the name first. Old programs don't write UTF-8.
std::string name_of(std::string_view written, bool is_ascii) {
    if (!is_ascii)
        written = written.substr(0, written.find('\0'));
    else if (const std::size_t colons = written.find("::"); colons != std::string_view::npos)
        written.remove_prefix(colons + 2);
    std::string name;
    while (!written.empty()) {
        const std::size_t bytes = first_code_point(written).bytes;
        name += bytes == 0 ? "_" : written.substr(0, bytes);
        written.remove_prefix(std::max<std::size_t>(bytes, 1));
    }
    return name;
}

}  // namespace

const Record& Element::property(std::string_view key) const {
    const Record& own = find_property(record["Properties70"], key);
    return own ? own : find_property(defaults, key);
}

double Element::number(std::string_view key, double fallback) const {
    const Record& found = property(key);
    if (found.arguments.size() <= first_property_value) return fallback;
    const double value = found.at(first_property_value).number;
    std::ignore = checked_float(value, *this);
    return value;
}

Vec3 Element::vector(std::string_view key, Vec3 fallback) const {
    const Record& found = property(key);
    if (found.arguments.size() < first_property_value + 3) return fallback;
    const auto axis = [&](std::size_t i) { return checked_float(found.at(first_property_value + i).number, *this); };
    return {axis(0), axis(1), axis(2)};
}

std::vector<const Element*> Element::parts_of(std::string_view kind, std::string_view of_type) const {
    std::vector<const Element*> found;
    for (const auto& [element, to_property] : parts)
        if (to_property.empty() && element->record.name == kind && (of_type.empty() || element->type == of_type))
            found.push_back(element);
    return found;
}

const Element* Element::part(std::string_view kind, std::string_view of_type) const {
    const std::vector<const Element*> found = parts_of(kind, of_type);
    return found.empty() ? nullptr : found.front();
}

float checked_float(double number, const Element& blamed) {
    if (!(std::abs(number) < 1e30)) refuse(formatted("'{}' has a number that is out of range", blamed.name));
    return static_cast<float>(number);
}

Document::Document(std::string_view bytes, std::string path, Assets& assets)
    : path_(std::move(path)),
      assets_(assets),
      is_ascii_(!bytes.starts_with(binary_signature)),
      file_(is_ascii_ ? parse_ascii(bytes) : parse_binary(bytes)),
      settings_{file_["GlobalSettings"], no_record, "GlobalSettings"} {
    if (version() == 0) refuse("the file has no FBX header");
    check_version(version());
    if (!file_["Objects"] || !file_["Connections"]) refuse("the file is cut short: it lacks objects or connections");
    link_elements();
}

void Document::link_elements() {
    std::map<std::string_view, const Record*> defaults;
    for (const Record& kind : file_["Definitions"].children)
        defaults.try_emplace(kind.at(0).text, &kind["PropertyTemplate"]["Properties70"]);

    std::map<std::int64_t, Element*> by_id;
    for (const Record& record : file_["Objects"].children) {
        std::vector<const Element*>& kin = by_kind_[record.name];
        Element& element = elements_.emplace_back(record, *defaults.try_emplace(record.name, &no_record).first->second,
                                                  name_of(record.at(1).text, is_ascii_), record.at(2).text, kin.size());
        kin.push_back(&element);
        if (!by_id.try_emplace(record.at(0).integer, &element).second)
            lacks("an object with the id of an earlier one is connected to nothing", element);
    }
    by_id.erase(0);  // The scene's root.

    std::set<std::tuple<std::int64_t, std::int64_t, std::string_view>> seen;
    for (const Record& connection : file_["Connections"].children) {
        const std::string_view kind = connection.at(0).text, property = kind == "OP" ? connection.at(3).text : "";
        const auto part = by_id.find(connection.at(1).integer), owner = by_id.find(connection.at(2).integer);
        if ((kind != "OO" && kind != "OP") || part == by_id.end() || owner == by_id.end()) continue;
        // A mesh's polygons index its node's materials, among which one may come twice.
        if (!seen.emplace(part->first, owner->first, property).second && part->second->record.name != "Material")
            continue;
        owner->second->parts.push_back({part->second, property});
        part->second->owners.push_back({owner->second, property});
    }
}

double Document::seconds(double ticks) const {
    const Record& unit = header()["OtherFlags"]["TCDefinition"];
    const bool has_new_ticks = unit && header()["FBXHeaderVersion"].at(0).integer >= 1004 && unit.at(0).integer != 127;
    return ticks / (has_new_ticks ? 141'120'000.0 : 46'186'158'000.0);
}

std::span<const Element* const> Document::all(std::string_view kind) const {
    const auto found = by_kind_.find(kind);
    return found == by_kind_.end() ? std::span<const Element* const>() : found->second;
}

void Document::lacks(std::string problem, const Element& user) { lacks_[std::move(problem)].insert(user.name); }

void Document::warn(std::string message) const {
    assets_.diagnostics().report(Severity::warning,
                                 {ErrorCode::bad_file, std::move(message), {assets_.files().shown_path(path_)}});
}

void Document::warn_of_lacks() const {
    constexpr std::size_t most_named = 3;
    for (const auto& [problem, users] : lacks_) {
        std::string names;
        for (const std::string& name : users | std::views::take(most_named))
            names += formatted("{}'{}'", names.empty() ? "" : ", ", name);
        if (users.size() > most_named) names += formatted(" and {} more", users.size() - most_named);
        warn(formatted("{}: {}", names, problem));
    }
}

void Document::reserve(std::size_t count, std::size_t bytes_each, const Element& blamed) {
    if (bytes_each != 0 && count > budget_ / bytes_each)
        refuse(formatted("'{}' takes the model over the limit of 2 GiB", blamed.name), ErrorCode::over_limit);
    budget_ -= count * bytes_each;
}

}  // namespace osier::fbx
