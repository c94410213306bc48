#pragma once

#include <memory>

#include "osier/core/value.hpp"

namespace osier {

/// Shares an immutable asset, which is freed with its last handle, and remembers how a file named it.
template <class T>
class Handle {
public:
    struct Slot {
        std::shared_ptr<const T> asset;  ///< Null, or a placeholder, if it failed to load.
        Value source;
    };

    Handle() = default;
    explicit Handle(std::shared_ptr<const Slot> slot) : slot_(std::move(slot)) {}
    Handle(std::shared_ptr<const T> asset, Value source)
        : slot_(std::make_shared<const Slot>(std::move(asset), std::move(source))) {}
    /// For an asset made in code.
    explicit Handle(T asset, Value source = {})
        : Handle(std::make_shared<const T>(std::move(asset)), std::move(source)) {}

    [[nodiscard]] const T* get() const { return slot_ ? slot_->asset.get() : nullptr; }
    const T* operator->() const { return get(); }
    const T& operator*() const { return *get(); }
    explicit operator bool() const { return get() != nullptr; }

    /// Its path, the object that was written in place of one, or null.
    [[nodiscard]] Value source() const { return slot_ ? slot_->source : Value{}; }
    [[nodiscard]] std::shared_ptr<const T> shared() const { return slot_ ? slot_->asset : nullptr; }
    [[nodiscard]] const std::shared_ptr<const Slot>& slot() const { return slot_; }

    /// Whether both lead to the same asset.
    bool operator==(const Handle& other) const { return get() == other.get(); }

private:
    std::shared_ptr<const Slot> slot_;
};

}  // namespace osier
