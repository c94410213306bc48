#include "osier/assets/assets.hpp"

#include "assets/fbx/import.hpp"
#include "assets/gltf/import.hpp"
#include "assets/side/apply.hpp"
#include "osier/assets/panorama.hpp"
#include "osier/assets/shader_codec.hpp"
#include "osier/assets/sound.hpp"
#include "osier/core/utf16.hpp"
#include "osier/text/parser.hpp"
#include "osier/text/printer.hpp"

namespace osier {
namespace {

template <class T>
using Loaded = Result<std::shared_ptr<const T>>;

template <class T>
Loaded<T> shared(Result<T> asset, Assets& assets, std::string_view path) {
    if (asset) return std::make_shared<const T>(std::move(*asset));
    if (asset.error().where.path.empty()) asset.error().where.path = assets.files().shown_path(path);
    return fail(asset);
}

template <class T>
Loaded<T> load_text(Assets& assets, const std::string& path, std::optional<T> (*parse)(const Source&, Diagnostics&)) {
    const auto source = assets.read_text(path);
    if (!source) return fail(source);
    std::optional<T> asset = parse(*source, assets.diagnostics());
    if (!asset) return assets.unusable(path);
    if constexpr (std::same_as<T, Clip>)
        if (const auto applied = apply_side_files(assets, path, *asset); !applied) return fail(applied);
    return std::make_shared<const T>(std::move(*asset));
}

/// Of a model or an image, some of whose formats are text.
Result<std::string> read_import(Assets& assets, const std::string& path) {
    const std::string extension = extension_of(path);
    const bool is_text = extension == ".gltf" || extension == ".svg";
    return assets.files()
        .read(path, is_text ? limits::text_file_bytes : limits::binary_file_bytes)
        .transform(utf8_if_utf16);
}

/// A model, and the index of the part that a selector names.
struct Selection {
    std::shared_ptr<const Model> model;
    std::size_t index = 0;
};

/// `kinds` are the selector's spellings, and `names_of` lists the model's parts of that kind.
template <class NamesOf>
Result<Selection> select(Assets& assets, const std::string& path, std::initializer_list<std::string_view> kinds,
                         NamesOf names_of) {
    const Selector selector = Selector::parse(path);
    const auto refuse = [&](std::string why) {
        return fail(ErrorCode::not_found, std::move(why), {assets.files().shown_path(selector.file)});
    };
    const std::string_view kind = *kinds.begin();
    if (!selector.kind.empty() && !std::ranges::contains(kinds, selector.kind))
        return refuse(formatted("a :{}[…] is needed here, not :{}[…]", kind, selector.kind));
    const auto model = assets.load<Model>(selector.file);
    if (!model) return fail(model);

    const auto names = names_of(**model);
    const std::string_view item = selector.kind.empty() ? "0" : selector.item;
    const std::optional<std::size_t> number = parse_number<std::size_t>(item);
    const std::size_t index =
        number ? *number : static_cast<std::size_t>(std::ranges::find(names, item) - names.begin());
    if (index >= names.size())
        return refuse(
            formatted("there is no {}[{}] among its {}{}", kind, item, names.size(), did_you_mean(item, names)));
    // Through the slot, so that the model stays in the cache while any part of it is used.
    return Selection{{model->slot(), model->get()}, index};
}

template <class T>
auto names_in(std::vector<T> Model::* parts) {
    return [parts](const Model& model) {
        return std::views::transform(model.*parts, [](const T& part) -> std::string_view {
            if constexpr (std::same_as<T, std::string>)
                return part;
            else if constexpr (requires { part.name; })
                return part.name;
            else
                return part->name;
        });
    };
}

bool is_in_model(std::string_view path) { return is_model_file(Selector::parse(path).file); }

Loaded<Model> load_model(Assets& assets, const std::string& path) {
    const auto bytes = read_import(assets, path);
    if (!bytes) return fail(bytes);
    Result<Model> model = (extension_of(path) == ".fbx" ? fbx::import : gltf::import)(*bytes, path, assets);
    if (const auto applied = model ? apply_side_files(assets, path, *model) : Result<void>(); !applied)
        return fail(applied);
    return shared(std::move(model), assets, path);
}

Loaded<Mesh> load_mesh(Assets& assets, const std::string& path) {
    const std::string_view name = std::string_view(path).substr(path.find("://") + 3);
    if (auto mesh = builtin_mesh(name)) return std::make_shared<const Mesh>(std::move(*mesh));
    if (name.starts_with("__") && !is_in_model(path))
        return fail(ErrorCode::not_found, "there is no such built-in mesh" + did_you_mean(name, builtin_mesh_names()));
    return select(assets, path, {"mesh"}, names_in(&Model::meshes)).transform([](const Selection& found) {
        return std::shared_ptr<const Mesh>(found.model, &found.model->meshes[found.index]);
    });
}

Loaded<Material> load_material(Assets& assets, const std::string& path) {
    if (is_in_model(path))
        return select(assets, path, {"mat", "material"}, names_in(&Model::materials))
            .transform([](const Selection& found) {
                return std::shared_ptr<const Material>(found.model, found.model->materials[found.index].get());
            });
    const auto source = assets.read_text(path);
    if (!source) return fail(source);
    const auto object = text::Parser(*source, assets.diagnostics()).object_file();
    if (!object) return assets.unusable(path);
    if (object->as<Map>()->empty()) assets.diagnostics().warn(object->position, "this material is empty");
    Decoder decoder(assets);
    return std::make_shared<const Material>(decode_material(*object, decoder));
}

Loaded<Image> load_image(Assets& assets, const std::string& path) {
    if (is_in_model(path))
        return select(assets, path, {"tex", "texture", "img"}, names_in(&Model::texture_names))
            .transform([](const Selection& found) {
                return std::shared_ptr<const Image>(found.model, (*found.model->textures)[found.index].image.get());
            });
    return shared(read_import(assets, path).and_then(decode_image), assets, path);
}

Loaded<Skeleton> load_skeleton(Assets& assets, const std::string& path) {
    if (!is_in_model(path)) return load_text(assets, path, parse_skeleton);
    const bool whole = Selector::parse(path).kind.empty();
    return select(assets, path, {"skeleton"}, names_in(&Model::skins)).transform([&](const Selection& found) {
        const auto both = std::make_shared<const std::pair<Selection, Skeleton>>(
            found, found.model->skeleton(found.index, whole ? found.model->skins.size() : 1));
        return std::shared_ptr<const Skeleton>(both, &both->second);
    });
}

Loaded<Clip> load_clip(Assets& assets, const std::string& path) {
    if (!is_in_model(path)) return load_text(assets, path, parse_clip);
    return select(assets, path, {"anim", "animation"}, names_in(&Model::clips)).transform([](const Selection& found) {
        return std::shared_ptr<const Clip>(found.model, &found.model->clips[found.index]);
    });
}

}  // namespace

Assets::Assets(Files files) : files_(std::move(files)) {
    add_loader<Model>(load_model);
    add_loader<Mesh>(load_mesh);
    add_loader<Material>(load_material);
    add_loader<Image>(load_image);
    add_loader<Skeleton>(load_skeleton);
    add_loader<Clip>(load_clip);
    add_loader<Shader>(load_shader);
    add_loader<Panorama>(load_panorama);
    add_loader<Sound>(load_sound);
    files_.on_read = [this](const std::string& path) {
        if (files_of_load_) files_of_load_->insert(path);
        if (!path.starts_with("res://")) return;
        // A second read must not hide a change from the users of the first.
        const std::uint64_t stamp = files_.stamp(path);
        stamps_.try_emplace(path, stamp, stamp);
    };
}

Result<Assets::Slot> Assets::load_slot(std::type_index type, std::string_view path) {
    Cache& cache = caches_[type];
    if (!cache.loader) return fail(ErrorCode::unsupported, "nothing loads this kind of asset", {std::string(path)});
    const std::string full = full_path(path);
    Known& known = cache.known[full];
    Result<Slot> slot = known.error ? Result<Slot>(std::unexpect, *known.error) : known.slot.lock();
    if (slot && !*slot) {
        std::set<std::string> files;
        std::set<std::string>* const outer = std::exchange(files_of_load_, &files);
        slot = cache.loader(*this, full);
        files_of_load_ = outer;
        known = {.slot = slot.value_or(nullptr), .files = std::move(files)};
        if (!slot && !full.starts_with("user://")) known.error = slot.error();  // The game may yet write that file.
    }
    if (files_of_load_) files_of_load_->insert(known.files.begin(), known.files.end());
    if (keeper_ && slot) keeper_->insert(*slot);
    return slot;
}

Handle<Material> Assets::share(Material material, const Value& source) {
    auto& known = inline_materials_[text::print(source)];
    if (auto slot = known.lock()) return Handle<Material>(std::move(slot));
    Handle<Material> handle(std::move(material), source);
    known = handle.slot();
    // Sweeping at each doubling keeps the table in proportion to the materials in use.
    if (std::has_single_bit(inline_materials_.size()))
        std::erase_if(inline_materials_, [](const auto& entry) { return entry.second.expired(); });
    return handle;
}

Result<Source> Assets::read_text(std::string_view path) {
    auto bytes = files_.read(path, limits::text_file_bytes);
    if (!bytes) return fail(bytes);
    return diagnostics_.add_source(files_.shown_path(path), std::move(*bytes));
}

std::unexpected<Error> Assets::unusable(std::string_view path) const {
    return fail(ErrorCode::reported, "the file has errors", {files_.shown_path(path)});
}

}  // namespace osier
