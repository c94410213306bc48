#include "render/shader.hpp"

#include "osier/core/strings.hpp"
#include "render/wgsl.hpp"

namespace osier::render {
namespace {

constexpr auto shader_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "embedded/shaders.inc"
});

std::size_t lines_in(std::string_view text) { return static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1; }

Position position_in(const Shader& shader, std::size_t line, std::size_t column) {
    const std::string_view text = shader.text;
    std::size_t offset = 0;
    for (; line > 1; --line) offset = text.find('\n', offset) + 1;
    for (; column > 1 && offset < text.size() && text[offset] != '\n'; --column)
        offset += first_code_point(text.substr(offset)).bytes;
    return {shader.file, static_cast<std::uint32_t>(offset)};
}

}  // namespace

ShaderText& ShaderText::add(std::initializer_list<std::string_view> files) {
    for (const std::string_view name : files) {
        const auto file = std::ranges::find(shader_files, name, [](const auto& entry) { return entry.first; });
        pieces_.emplace_back(name, file == shader_files.end() ? "no such file" : std::string(file->second));
    }
    return *this;
}

ShaderText& ShaderText::add_code(std::string code) {
    pieces_.emplace_back("generated", std::move(code));
    return *this;
}

ShaderText& ShaderText::add_user(const Shader& shader, std::initializer_list<std::string_view> entries) {
    user_ = &shader;
    entries_ = entries;
    return *this;
}

ShaderModule ShaderText::compile(Gpu& gpu) const {
    std::string own;
    for (const Piece& piece : pieces_) own.append(piece.text).append("\n");
    // The user's file comes last, so that what it leaves open ends in it. That also keeps its lines to themselves.
    std::string code = own;
    if (user_) {
        const std::vector<std::string_view> ours = wgsl::declared_names(own);
        std::set<std::string_view> both, built_in;
        for (const std::string_view name : wgsl::declared_names(user_->text)) {
            if (std::ranges::contains(ours, name))
                both.insert(name);
            else if (!std::ranges::contains(entries_, name) && wgsl::calls(own, name))
                built_in.insert(name);
        }
        std::string theirs = wgsl::renamed(user_->text, built_in);
        code = wgsl::take_directives(theirs) + wgsl::renamed(own, both);
        code += theirs;
    }

    const WGPUShaderSourceWGSL source{{.sType = WGPUSType_ShaderSourceWGSL}, view_of(code)};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
    ShaderModule module;
    const std::string error =
        gpu.attempt([&] { module.reset(wgpuDeviceCreateShaderModule(gpu.device(), &descriptor)); });
    if (error.empty()) return module;

    auto [message, line, column] = wgsl::read_complaint(error);
    if (!user_) {
        for (const Piece& piece : pieces_) {
            if (line <= lines_in(piece.text))
                return gpu.note_error(formatted("{}.wgsl:{}: {}", piece.name, line, error)), std::move(module);
            line -= lines_in(piece.text);
        }
        return gpu.note_error(error), std::move(module);
    }
    if (const std::size_t first = lines_in(own); line >= first)
        gpu.report(
            {Severity::error, position_in(*user_, std::min(line - first + 1, lines_in(user_->text)), column), message});
    else if (const auto entry =
                 std::ranges::find_if(entries_, [&](std::string_view name) { return !user_->defines(name); });
             entry != entries_.end())
        gpu.report({Severity::error, {user_->file}, formatted("this shader needs a function '{}'", *entry)});
    else
        report_in(gpu, *user_, error.contains("at Vertex") ? entries_.back() : entries_.front(), error);
    return {};
}

void report_in(Gpu& gpu, const Shader& shader, std::string_view function, std::string_view error) {
    const std::vector<std::string_view> names = wgsl::declared_names(shader.text);
    const auto name = std::ranges::find(names, function);
    const auto offset = static_cast<std::uint32_t>(name == names.end() ? 0 : name->data() - shader.text.data());
    gpu.report({Severity::error,
                {shader.file, offset},
                formatted("'{}' cannot be used as it is written: {}", function, wgsl::read_complaint(error).message)});
}

}  // namespace osier::render
