#include "script/language.hpp"

#include "script/csharp/api_writer.hpp"
#include "script/managed/compilation.hpp"

namespace osier::sdk::csharp {
namespace {

namespace fs = std::filesystem;

constexpr int oldest_version = 10;
constexpr std::string_view to_install = "install the .NET SDK, version 10 or later";

SdkFiles files(const Registry& registry) {
    const std::string rustic =
#include "embedded/Rustic.cs.inc"
        ;
    // `using static` does not see inherited members.
    std::string osier = rustic;
    constexpr std::string_view declaration = "class Rustic";
    osier.replace(osier.find(declaration), declaration.size(), "class Osier");
    return {
        {"csharp/Api.cs", api_text(registry)},
        {"csharp/Rustic.cs", rustic},
        {"csharp/Osier.cs", osier},
        {
            "csharp/Numbers.cs",
#include "embedded/Numbers.cs.inc"
        },
        {
            "csharp/Objects.cs",
#include "embedded/Objects.cs.inc"
        },
        {
            "csharp/Value.cs",
#include "embedded/Value.cs.inc"
        },
        {
            "csharp/Osier.csproj",
#include "embedded/Osier.csproj.inc"
        },
        {
            "csharp/host/Abi.cs",
#include "embedded/Abi.cs.inc"
        },
        {
            "csharp/host/Entries.cs",
#include "embedded/Entries.cs.inc"
        },
        {
            "csharp/host/Packing.cs",
#include "embedded/Packing.cs.inc"
        },
        {
            "csharp/host/Places.cs",
#include "embedded/Places.cs.inc"
        },
        {
            "csharp/host/Script.cs",
#include "embedded/Script.cs.inc"
        },
        {
            "csharp/host/Osier.runtimeconfig.json",
#include "embedded/Osier.runtimeconfig.json.inc"
        },
    };
}

/// The last of the folders that are named by versions; empty if there is none that is new enough.
fs::path newest_in(const fs::path& folder) {
    const auto version_of = [](const fs::path& path) {
        std::vector<int> numbers;
        for (const std::string name = path.filename().string(); const auto part : std::views::split(name, '.'))
            numbers.push_back(parse_number<int>(std::string_view(part)).value_or(0));
        return numbers;
    };
    std::error_code ignored;
    fs::path newest;
    for (const fs::path& path : fs::directory_iterator(folder, ignored))
        if (version_of(path) > std::max(version_of(newest), {oldest_version})) newest = path;
    return newest;
}

fs::path compiler_beside(const fs::path& dotnet) {
    const fs::path sdk = newest_in(dotnet.parent_path() / "sdk");
    return sdk.empty() ? sdk : sdk / "Roslyn/bincore/csc.dll";
}

Result<fs::path> find_dotnet() {
    const Result<fs::path> found = find_tool("dotnet", "OSIER_DOTNET", {"dotnet"}, to_install);
    if (!found) return found;
    std::error_code ignored;
    fs::path dotnet = fs::canonical(*found, ignored);
    if (fs::is_regular_file(compiler_beside(dotnet), ignored)) return dotnet;
    return fail(ErrorCode::not_found,
                formatted("{} has no C# compiler that is new enough; {}", found->string(), to_install));
}

/// Of the class library: those made for compiling against, or else the runtime's own.
std::vector<std::string> references_beside(const fs::path& dotnet) {
    const fs::path pack = newest_in(dotnet.parent_path() / "packs/Microsoft.NETCore.App.Ref");
    const fs::path folder =
        pack.empty() ? newest_in(dotnet.parent_path() / "shared/Microsoft.NETCore.App") : pack / "ref";
    std::error_code ignored;
    std::vector<std::string> references;
    for (const fs::path& path : fs::recursive_directory_iterator(folder, ignored))
        if (path.extension() == ".dll") references.push_back(formatted("-reference:\"{}\"", path.string()));
    std::ranges::sort(references);
    return references;
}

Result<os::Outcome> run_csc(const fs::path& dotnet, const fs::path& folder, std::initializer_list<std::string> options,
                            const std::vector<std::string>& names) {
    os::Command command{
        {dotnet.string(), "exec", compiler_beside(dotnet).string(), "-nologo", "-noconfig", "-nostdlib", "-utf8output",
         "-codepage:65001", "-warn:0", "-unsafe", "-deterministic", "-nullable:annotations"},
        folder,
        {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_EnableDiagnostics=0", "DOTNET_TieredPGO=0"}};
    command.arguments.append_range(options);
    command.arguments.append_range(references_beside(dotnet));
    command.arguments.append_range(names);
    return os::run(command);
}

Result<fs::path> prepare(Workshop& workshop) {
    SdkFiles all = files(workshop.registry());
    all.erase("csharp/Osier.csproj");
    all.emplace("Usings.txt",
                "global using System;\nglobal using System.Collections.Generic;\nglobal using System.Linq;\n"
                "global using System.Threading.Tasks;\n");
    return managed::build_sdk(workshop, all, ".cs", [&](const fs::path& folder, const auto& names) {
        return run_csc(workshop.toolchain, folder, {"-target:library", "-optimize", "-out:Osier.dll"}, names);
    });
}

Result<fs::path> build(Workshop& workshop, const std::string& path) {
    return managed::build_script(workshop, path, [&](const fs::path& folder, const auto& names) {
        // Not optimised: the JIT would merge and drop the frames that give an exception its line.
        const auto compile_to = [&](const char* target) {
            return run_csc(workshop.toolchain, folder,
                           {target, "-debug:embedded", "-out:Script.dll",
                            formatted("-reference:\"{}\"", (workshop.support / "Osier.dll").string()),
                            formatted("\"{}\"", (workshop.support / "Usings.txt").string())},
                           names);
        };
        const Result<os::Outcome> outcome = compile_to("-target:exe");
        // A file that others only include has no entry point, and is checked all the same.
        return outcome && outcome->output.contains("error CS5001") ? compile_to("-target:library") : outcome;
    });
}

Result<fs::path> ship_runtime(const fs::path& dotnet, os::Bundle& bundle, const fs::path& place) {
    const fs::path root = dotnet.parent_path();
    Result<void> copied;
    for (const char* versions : {"host/fxr", "shared/Microsoft.NETCore.App"})
        if (copied) copied = bundle.mirror(root, newest_in(root / versions).lexically_relative(root), place);
    return copied.transform([&] { return dotnet.filename(); });
}

}  // namespace
}  // namespace osier::sdk::csharp

const osier::Language& osier::csharp_language() {
    static const Language language{.name = "C#",
                                   .id = "csharp",
                                   .extensions = {".cs"},
                                   .sdk = sdk::csharp::files,
                                   .find_toolchain = sdk::csharp::find_dotnet,
                                   .to_install = "build the target script_hosts",
                                   .prepare = sdk::csharp::prepare,
                                   .build = sdk::csharp::build,
                                   .ship = sdk::csharp::ship_runtime};
    return language;
}
