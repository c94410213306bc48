#include "assets/fbx/readers.hpp"
#include "assets/optional_files.hpp"

namespace osier::fbx {
namespace {

/// With `/` between its folders.
std::string file_named_by(const Element& element) {
    std::string path;
    for (const std::string_view key : {"RelativeFilename", "FileName", "Filename"})
        if (path.empty()) path = element.record[key].at(0).text;
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::string embedded_bytes(const Document& document, const Element& video) {
    std::string bytes;
    for (const Argument& piece : video.record["Content"].arguments)
        bytes += document.is_ascii() ? base64_decoded(piece.text).value_or("") : std::string(piece.text);
    return bytes;
}

/// Paths are those of the author's machine, so the file is also looked for where exporters and people put it.
Result<Handle<Image>> load_external(const Document& document, const std::string& written) {
    const std::string name = written.substr(written.rfind('/') + 1);
    if (is_model_file(Selector::parse(name).file)) return fail(ErrorCode::unsupported, "it is a model, not an image");
    for (const std::string& relative :
         {written, name, formatted("{}.fbm/{}", stem_of(document.path()), name), "textures/" + name})
        if (const std::string path = path_beside(document.path(), relative);
            is_present(document.assets().files(), path, document.path()))
            return document.assets().load<Image>(path);
    return fail(ErrorCode::not_found, "there is no such file; put it beside the model");
}

}  // namespace

void read_textures(Document& document, Model& model) {
    // Of the videos that name one file, only one need hold it.
    const auto holds_file = [](const Element* video) { return video && !video->record["Content"].at(0).text.empty(); };
    std::map<std::string, const Element*> holders;
    for (const Element* video : document.all("Video"))
        if (holds_file(video)) holders.try_emplace(file_named_by(*video), video);

    std::map<std::pair<std::string, const Element*>, Handle<Image>> loaded;
    std::vector<Texture> textures;
    for (const Element* element : document.all("Texture")) {
        const auto wrap = [&](std::string_view key) {
            return element->number(key) == 0 ? Sampler::Wrap::repeat : Sampler::Wrap::clamp;
        };
        Texture& texture = textures.emplace_back(Texture{.sampler = {wrap("WrapModeU"), wrap("WrapModeV")}});
        model.texture_names.push_back(element->name);

        const Element* video = element->part("Video");
        std::string file = file_named_by(*element);
        if (file.empty() && video) file = file_named_by(*video);
        const Element* holder = holds_file(video) ? video : holders[file];
        if (file.empty() && !holder) continue;

        Handle<Image>& image = loaded[{file, holder}];
        if (!image) {
            const auto result = holder ? decode_image(embedded_bytes(document, *holder)).transform([](Image pixels) {
                return Handle(std::move(pixels));
            })
                                       : load_external(document, file);
            if (!result)
                document.warn(formatted("the texture '{}' cannot be loaded: {}", is_utf8(file) ? file : element->name,
                                        result.error().text()));
            image = result ? *result : Handle(placeholder_image());
            document.reserve(image->pixels.size(), sizeof(Pixel), *element);
        }
        texture.image = image;
    }
    model.textures = std::make_shared<const std::vector<Texture>>(std::move(textures));
}

}  // namespace osier::fbx
