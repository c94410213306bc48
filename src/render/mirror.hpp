#pragma once

#include "render/gpu.hpp"

namespace osier::render {

/// An array on the GPU with a copy here, so that only what changed is sent.
template <class T>
class Mirror {
public:
    explicit Mirror(WGPUBufferUsage usage) : usage_(usage) {}

    [[nodiscard]] WGPUBuffer buffer() const { return buffer_.get(); }

    void set(std::size_t first, std::span<const T> values) {
        if (values.empty()) return;
        const std::size_t last = first + values.size();
        if (last <= items_.size() &&
            std::ranges::equal(std::as_bytes(values), std::as_bytes(std::span(items_).subspan(first, values.size()))))
            return;
        items_.resize(std::max(items_.size(), last));
        std::ranges::copy(values, &items_[first]);
        first_changed_ = std::min(first_changed_, first);
        last_changed_ = std::max(last_changed_, last);
    }
    void set(std::size_t index, const T& value) { set(index, std::span(&value, 1)); }

    /// It may replace the buffer.
    void upload(Gpu& gpu) {
        if (!buffer_ || items_.size() > capacity_) {
            capacity_ = items_.size() + items_.size() / 2 + 1;
            buffer_ = gpu.buffer(usage_ | WGPUBufferUsage_CopyDst, capacity_ * sizeof(T));
            first_changed_ = 0;
            last_changed_ = items_.size();
        }
        if (first_changed_ < last_changed_)
            gpu.write(buffer(), first_changed_ * sizeof(T),
                      std::as_bytes(std::span(items_).subspan(first_changed_, last_changed_ - first_changed_)));
        first_changed_ = items_.size();
        last_changed_ = 0;
    }

private:
    WGPUBufferUsage usage_;
    std::vector<T> items_;
    Buffer buffer_;
    std::size_t capacity_ = 0, first_changed_ = 0, last_changed_ = 0;
};

}  // namespace osier::render
