#include "osier/assets/assets.hpp"

namespace osier {

void Assets::adopt(const Assets& other) {
    // No other kind is free of positions, which belong to the other's diagnostics.
    for (const std::type_index type : {std::type_index(typeid(Model)), std::type_index(typeid(Image))}) {
        for (const auto& [path, theirs] : other.caches_.at(type).known) {
            if (theirs.slot.expired()) continue;
            Known& ours = caches_[type].known[path];
            if (ours.slot.expired()) ours = theirs;
        }
    }
    stamps_.insert(other.stamps_.begin(), other.stamps_.end());
}

std::vector<std::string> Assets::changed_files() {
    std::vector<std::string> changed;
    for (auto& [path, stamps] : stamps_) {
        const std::uint64_t now = files_.stamp(path);
        if (std::exchange(stamps.seen, now) == now && std::exchange(stamps.read, now) != now) changed.push_back(path);
    }
    return changed;
}

std::set<std::string> Assets::reload(const std::string& file) {
    struct Stale {
        std::type_index type;
        std::string path;
        Known known;
    };
    std::vector<Stale> stale;
    for (auto& [type, cache] : caches_)
        for (auto& [path, known] : cache.known)
            if (known.files.contains(file)) stale.emplace_back(type, path, std::exchange(known, {}));
    std::erase_if(stale, [](const Stale& old) { return !old.known.error && old.known.slot.expired(); });
    std::ranges::sort(stale, {}, &Stale::path);
    inline_materials_.clear();
    reloaded_.clear();

    std::set<std::string> paths;
    bool is_broken = false;
    for (Stale& old : stale) {
        const Result<Slot> slot = load_slot(old.type, old.path);
        if (slot) {
            reloaded_.push_back(*slot);
            paths.insert(old.path);
            continue;
        }
        is_broken |= Selector::parse(old.path).file == file || slot.error().where.path == files_.shown_path(file);
        if (slot.error().code != ErrorCode::reported) diagnostics_.report(Severity::error, slot.error());
    }
    // What is made from a broken file may well load, with a placeholder, but must stay as it was too.
    if (is_broken) paths.clear();
    for (Stale& old : stale) {
        if (paths.contains(old.path) || old.known.slot.expired()) continue;
        Known& known = caches_[old.type].known[old.path];
        old.known.files.merge(known.files);
        known = std::move(old.known);
    }
    return paths;
}

}  // namespace osier
