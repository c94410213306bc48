#include "cli/commands.hpp"
#include "osier/assets/shader_codec.hpp"
#include "osier/core/json_writer.hpp"
#include "osier/render/renderer.hpp"

namespace osier::cli {
namespace {

std::string to_json(std::span<const Diagnostic> diagnostics) {
    JsonWriter json;
    json.begin_object().key("diagnostics").begin_array();
    for (const Diagnostic& diagnostic : diagnostics) {
        json.begin_object().key("severity").string(diagnostic.severity == Severity::error ? "error" : "warning");
        json.key("path")
            .string(diagnostic.where.path)
            .key("line")
            .integer(diagnostic.where.line)
            .key("column")
            .integer(diagnostic.where.column);
        json.key("message").string(diagnostic.message).end_object();
    }
    return json.end_array().end_object().finish();
}

std::string counted(std::size_t count, std::string_view noun) {
    return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Compiles each shader as it is loaded. The GPU is opened by the first.
class ShaderCheck {
public:
    Result<std::shared_ptr<const Shader>> operator()(Assets& assets, const std::string& path) {
        Result<std::shared_ptr<const Shader>> shader = load_shader(assets, path);
        if (!shader) return shader;
        if (!renderer_) {
            auto made = Renderer::create();
            if (!made)
                return assets.diagnostics().warn({(*shader)->file},
                                                 "this shader was not compiled, since " + made.error().message),
                       shader;
            renderer_ = std::move(*made);
        }
        renderer_->check(**shader);
        for (RenderProblem& problem : renderer_->take_problems())
            assets.diagnostics().report(problem.severity, problem.where, std::move(problem.message));
        return shader;
    }

private:
    std::shared_ptr<Renderer> renderer_;
};

}  // namespace

Result<void> check(const CheckArguments& arguments, const Host& host) {
    std::vector<Diagnostic> found;
    const EngineOptions options{.extend = host.extend,
                                .on_diagnostic = [&](const Diagnostic& diagnostic) { found.push_back(diagnostic); }};
    for (const std::string& path : arguments.paths) {
        const Result<void> checked = ProjectPlace::of(path).and_then([&](const ProjectPlace& place) {
            return Engine::open(place, options).transform([&](const std::unique_ptr<Engine>& engine) {
                engine->world().assets().add_loader<Shader>(ShaderCheck());
                engine->check(place.path);
            });
        });
        if (!checked && checked.error().code != ErrorCode::reported)
            found.push_back({Severity::error, checked.error().message, checked.error().where});
    }
    // Several paths may be in one project, and meet the same problem.
    const auto rank = [](const Diagnostic& d) {
        return std::tie(d.where.path, d.where.line, d.where.column, d.message);
    };
    std::ranges::sort(found, {}, rank);
    found.erase(std::ranges::unique(found, {}, rank).begin(), found.end());

    const auto errors = static_cast<std::size_t>(std::ranges::count(found, Severity::error, &Diagnostic::severity));
    if (arguments.json) {
        host.out << to_json(found);
    } else {
        for (const Diagnostic& diagnostic : found) host.err << diagnostic.text();
        host.out << counted(errors, "error") << ", " << counted(found.size() - errors, "warning") << '\n';
    }
    if (errors > 0 || (arguments.strict && !found.empty())) return fail(ErrorCode::reported, "the files have problems");
    return {};
}

}  // namespace osier::cli
