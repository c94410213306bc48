#pragma once

#include "render/gpu.hpp"

namespace osier::render {

/// A module that is being put together from WGSL pieces.
class ShaderText {
public:
    ShaderText() = default;
    /// Starts with those files of shaders/, named without their extension.
    ShaderText(std::initializer_list<std::string_view> files) { add(files); }

    ShaderText& add(std::initializer_list<std::string_view> files);
    ShaderText& add_code(std::string code);
    template <class T>
    ShaderText& add_constant(std::string_view name, T value) {
        if constexpr (std::is_same_v<T, bool>)
            return add_code("const " + std::string(name) + (value ? " = true;" : " = false;"));
        else
            return add_code("const " + std::string(name) + " = " + std::to_string(value) + "u;");
    }
    /// A user's file, of which `entries` are the functions that our pieces call. A name that both declare is changed
    /// in ours. The shader must outlive this.
    ShaderText& add_user(const Shader& shader, std::initializer_list<std::string_view> entries);

    /// An error fails the frame, unless there is a user's file: then it is reported there, and the result is null.
    [[nodiscard]] ShaderModule compile(Gpu& gpu) const;

private:
    struct Piece {
        std::string_view name;
        std::string text;
    };

    std::vector<Piece> pieces_;
    const Shader* user_ = nullptr;
    std::vector<std::string_view> entries_;
};

/// Reports an error of wgpu's at a function of a user's file.
void report_in(Gpu& gpu, const Shader& shader, std::string_view function, std::string_view error);

}  // namespace osier::render
