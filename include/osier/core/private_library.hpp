#pragma once

#include "osier/core/result.hpp"

namespace osier::os {

/// A copy of a shared library that shares its statics with no other copy, and is unloaded with this.
class PrivateLibrary {
public:
    /// `image` is the bytes of its file. Runs its static initialisers.
    [[nodiscard]] static Result<PrivateLibrary> load(std::string_view image);

    /// Null if it exports no such symbol.
    [[nodiscard]] void* find(const char* symbol) const;
    /// Where an address is in its file's own terms, as debug tables have it; nothing if it is not in this copy.
    [[nodiscard]] std::optional<std::uintptr_t> offset_of(const void* address) const;

private:
    std::shared_ptr<void> handle_;
};

}  // namespace osier::os
