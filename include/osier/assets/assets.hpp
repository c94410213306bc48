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

    [[nodiscard]] Files& files() { return files_; }
    /// Where problems inside files go. A load that fails also returns an error, which names the file.
    [[nodiscard]] Diagnostics& diagnostics() { return diagnostics_; }

    /// Built in: Model, Mesh, Material, Image, Skeleton and Clip. A model's parts take a selector.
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

private:
    using Slot = std::shared_ptr<const void>;
    struct Cache {
        std::function<Result<Slot>(Assets&, const std::string&)> loader;
        StringMap<std::weak_ptr<const void>> loaded;
        StringMap<Error> broken;  ///< So that a thousand users of a bad file don't each read it.
    };

    Result<Slot> load_slot(std::type_index type, std::string_view path);

    Files files_;
    Diagnostics diagnostics_;
    std::map<std::type_index, Cache> caches_;
    StringMap<std::weak_ptr<const Handle<Material>::Slot>> inline_materials_;
};

}  // namespace osier
