#pragma once

#include <typeindex>

#include "osier/assets/model.hpp"
#include "osier/core/files.hpp"
#include "osier/core/strings.hpp"

namespace osier {

/// Loads each file once and shares it for as long as it is used. Worlds on one thread may share it.
class Assets {
public:
    explicit Assets(Files files = {});
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;
    ~Assets() = default;

    [[nodiscard]] Files& files() { return files_; }
    /// Where problems inside files go. A load that fails also returns an error, which names the file.
    [[nodiscard]] Diagnostics& diagnostics() { return diagnostics_; }

    /// Built in: Model, Mesh, Material, Image, Panorama, Shader, Skeleton and Clip. A model's parts take a selector.
    template <class T>
    [[nodiscard]] Result<Handle<T>> load(std::string_view path) {
        const auto slot = load_slot(typeid(T), path);
        if (!slot) return fail(slot);
        return Handle<T>(std::static_pointer_cast<const typename Handle<T>::Slot>(*slot));
    }

    /// Teaches `load` a kind of asset. The loader is given a full path.
    template <class T>
    void add_loader(std::function<Result<std::shared_ptr<const T>>(Assets&, const std::string& path)> loader) {
        caches_[typeid(T)].loader = [load = std::move(loader)](Assets& assets,
                                                               const std::string& path) -> Result<Slot> {
            auto asset = load(assets, path);
            if (!asset) return fail(asset);
            return Handle<T>(std::move(*asset), path).slot();
        };
    }

    /// One material for all that are written alike, so that their meshes are drawn together.
    [[nodiscard]] Handle<Material> share(Material material, const Value& source);

    /// Reads a text file, and keeps it for the messages about it.
    [[nodiscard]] Result<Source> read_text(std::string_view path);
    /// The error for a file whose problems are already in diagnostics().
    [[nodiscard]] std::unexpected<Error> unusable(std::string_view path) const;

    /// Owns assets, to keep them loaded while nothing else uses them.
    using Keeper = std::set<std::shared_ptr<const void>>;
    /// From now on every asset that is asked for also goes into `keeper`, unless that is null. Returns the one before.
    Keeper* keep_in(Keeper* keeper) { return std::exchange(keeper_, keeper); }

    /// Takes in the models and images that `other` has loaded, as on another thread. Their users keep them loaded.
    void adopt(const Assets& other);

    /// Files that were asked for, and have changed since they were last read or reported here. A file that is
    /// still changing waits for a call in which it is as it was in the last.
    [[nodiscard]] std::vector<std::string> changed_files();
    /// Loads anew whatever was made from a file, and returns the paths of those assets, for their users to ask again.
    /// One that no longer loads is reported, and stays as it was.
    std::set<std::string> reload(const std::string& file);

private:
    using Slot = std::shared_ptr<const void>;
    struct Known {
        std::weak_ptr<const void> slot;
        std::optional<Error> error;   ///< So that a thousand users of a bad file don't each read it.
        std::set<std::string> files;  ///< That it was made from, directly or not.
    };
    struct Cache {
        std::function<Result<Slot>(Assets&, const std::string&)> loader;
        StringMap<Known> known;
    };
    struct Stamps {
        std::uint64_t read = 0, seen = 0;
    };

    Result<Slot> load_slot(std::type_index type, std::string_view path);

    Files files_;
    Diagnostics diagnostics_;
    std::map<std::type_index, Cache> caches_;
    StringMap<std::weak_ptr<const Handle<Material>::Slot>> inline_materials_;
    std::set<std::string>* files_of_load_ = nullptr;  ///< Of the innermost load under way.
    std::map<std::string, Stamps> stamps_;
    Keeper* keeper_ = nullptr;
    std::vector<Slot> reloaded_;  ///< Kept until the next reload, so that their users find them.
};

}  // namespace osier
