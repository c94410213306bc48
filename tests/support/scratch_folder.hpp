#pragma once

#include <cstdlib>

#include "osier/core/os.hpp"

namespace osier::testing {

/// A new temporary folder, removed with this object.
class ScratchFolder {
public:
    ScratchFolder() {
        std::string pattern = (std::filesystem::temp_directory_path() / "osier-XXXXXX").string();
        if (!mkdtemp(pattern.data())) std::abort();
        path_ = pattern;
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string operator/(std::string_view name) const { return (path_ / name).string(); }
    void write(std::string_view name, std::string_view bytes) const { os::write_file(path_ / name, bytes).value(); }

private:
    std::filesystem::path path_;
};

}  // namespace osier::testing
