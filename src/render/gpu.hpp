#pragma once

#include <wgpu.h>

#include <span>

#include "osier/render/renderer.hpp"

namespace osier::render {

template <class Handle, void (*release)(Handle)>
struct Releaser {
    void operator()(Handle handle) const { release(handle); }
};
template <class Handle, void (*release)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Handle, release>>;

using BindGroup = Owned<WGPUBindGroup, wgpuBindGroupRelease>;
using BindGroupLayout = Owned<WGPUBindGroupLayout, wgpuBindGroupLayoutRelease>;
using Buffer = Owned<WGPUBuffer, wgpuBufferRelease>;
using CommandEncoder = Owned<WGPUCommandEncoder, wgpuCommandEncoderRelease>;
using GpuSampler = Owned<WGPUSampler, wgpuSamplerRelease>;
using Pipeline = Owned<WGPURenderPipeline, wgpuRenderPipelineRelease>;
using PipelineLayout = Owned<WGPUPipelineLayout, wgpuPipelineLayoutRelease>;
using RenderPass = Owned<WGPURenderPassEncoder, wgpuRenderPassEncoderRelease>;
using ShaderModule = Owned<WGPUShaderModule, wgpuShaderModuleRelease>;
using TextureHandle = Owned<WGPUTexture, wgpuTextureRelease>;
using TextureView = Owned<WGPUTextureView, wgpuTextureViewRelease>;

inline WGPUStringView view_of(std::string_view text) { return {text.data(), text.size()}; }

/// A texture with a view of all of it.
struct GpuTexture {
    TextureHandle texture;
    TextureView view;
    Size size;
};

/// What one entry of a bind group is.
enum class Bind : std::uint8_t { uniform, storage, texture, sampler };
using Resource = std::variant<WGPUBuffer, WGPUTextureView, WGPUSampler>;

/// The device. wgpu aborts the process on an error that nobody hears, and on submitting a bad command buffer, so
/// errors are gathered here, and `submit` checks for them first.
class Gpu {
public:
    static Result<std::unique_ptr<Gpu>> open(const std::optional<os::NativeWindow>& window);

    [[nodiscard]] WGPUDevice device() const { return device_.get(); }
    [[nodiscard]] WGPUAdapter adapter() const { return adapter_.get(); }
    /// Null with no window.
    [[nodiscard]] WGPUSurface surface() const { return surface_.get(); }
    [[nodiscard]] std::uint32_t largest_texture() const { return limits_.maxTextureDimension2D; }

    [[nodiscard]] std::size_t largest_storage() const { return limits_.maxStorageBufferBindingSize; }

    /// At least 16 bytes, and zeroed.
    [[nodiscard]] Buffer buffer(WGPUBufferUsage usage, std::size_t bytes) const;
    [[nodiscard]] Buffer buffer(WGPUBufferUsage usage, std::span<const std::byte> content);
    void write(WGPUBuffer buffer, std::size_t offset, std::span<const std::byte> bytes);
    [[nodiscard]] GpuTexture texture(Size size, WGPUTextureFormat format, WGPUTextureUsage usage,
                                     std::uint32_t samples = 1, std::uint32_t levels = 1) const;
    void write(const GpuTexture& texture, std::uint32_t level, const Image& image);

    /// Entries are numbered in order.
    [[nodiscard]] BindGroupLayout layout(std::span<const Bind> entries) const;
    [[nodiscard]] BindGroup group(const BindGroupLayout& layout, std::span<const Resource> resources) const;
    [[nodiscard]] PipelineLayout pipeline_layout(std::span<const WGPUBindGroupLayout> groups) const;

    [[nodiscard]] CommandEncoder begin_commands() const;
    /// Fails, with nothing submitted, if anything has gone wrong since the last call.
    Result<void> submit(const CommandEncoder& commands);
    /// Waits for the GPU, and copies a mappable buffer.
    [[nodiscard]] Result<std::vector<std::byte>> read(const Buffer& buffer);

    /// The first error since the last call; empty if none.
    [[nodiscard]] std::string take_error() { return std::exchange(error_, {}); }
    void note_error(std::string message) {
        if (error_.empty()) error_ = std::move(message);
    }

    RenderStats stats;

private:
    bool find_adapter(const std::optional<os::NativeWindow>& window);
    Result<void> open_device();

    std::string error_;
    WGPULimits limits_{};
    Owned<WGPUInstance, wgpuInstanceRelease> instance_;
    Owned<WGPUAdapter, wgpuAdapterRelease> adapter_;
    Owned<WGPUDevice, wgpuDeviceRelease> device_;
    Owned<WGPUQueue, wgpuQueueRelease> queue_;
    Owned<WGPUSurface, wgpuSurfaceRelease> surface_;
};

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

    /// Returns whether the buffer was replaced, which outdates the bind groups that hold it.
    bool upload(Gpu& gpu) {
        const bool replaced = !buffer_ || items_.size() > capacity_;
        if (replaced) {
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
        return replaced;
    }

private:
    WGPUBufferUsage usage_;
    std::vector<T> items_;
    Buffer buffer_;
    std::size_t capacity_ = 0, first_changed_ = 0, last_changed_ = 0;
};

}  // namespace osier::render
