#pragma once

#include <set>
#include <span>

#include "osier/render/renderer.hpp"
#include "render/handles.hpp"

namespace osier::render {

/// A texture on loan, with any content, that can be drawn to, read and copied. Once it is dropped, a later pass may
/// get it.
using Scratch = std::shared_ptr<const GpuTexture>;

/// What a pass draws to. Any may be null.
struct Attachments {
    WGPUTextureView color = nullptr;
    std::optional<Color> clear;  ///< With none, what is there stays.
    WGPUTextureView resolve = nullptr;
    WGPUTextureView depth = nullptr;
    bool clears_depth = false;          ///< To 0, the furthest.
    WGPUTextureView stencil = nullptr;  ///< In place of depth. It starts at 0, and lasts only for the pass.
};

inline constexpr Color transparent{0, 0, 0, 0};

/// It ends when it goes. Only one may be open.
class RenderPass {
public:
    RenderPass(WGPURenderPassEncoder encoder, RenderStats& stats, std::size_t entry)
        : encoder_(encoder), stats_(stats), entry_(entry) {}
    RenderPass(const RenderPass&) = delete;
    RenderPass& operator=(const RenderPass&) = delete;
    ~RenderPass() { wgpuRenderPassEncoderEnd(get()); }

    [[nodiscard]] WGPURenderPassEncoder get() const { return encoder_.get(); }

    void use(WGPURenderPipeline pipeline) const { wgpuRenderPassEncoderSetPipeline(get(), pipeline); }
    void bind(std::uint32_t index, WGPUBindGroup group) const {
        wgpuRenderPassEncoderSetBindGroup(get(), index, group, 0, nullptr);
    }
    void read_vertices(std::uint32_t index, WGPUBuffer buffer, std::size_t offset = 0) const {
        wgpuRenderPassEncoderSetVertexBuffer(get(), index, buffer, offset, WGPU_WHOLE_SIZE);
    }
    void draw(std::uint32_t vertices, std::uint32_t instances = 1, std::uint32_t first_instance = 0) const;
    /// The indices are of 32 bits.
    void draw_indexed(WGPUBuffer indices, std::uint32_t count, std::uint32_t instances = 1) const;

private:
    Owned<WGPURenderPassEncoder, wgpuRenderPassEncoderRelease> encoder_;
    RenderStats& stats_;
    std::size_t entry_;  ///< Among the stats' passes.
};

/// The device, and the frame that is being drawn on it. wgpu aborts the process on an error that nobody hears, and on
/// submitting a bad command buffer, so errors are gathered here, and `submit` checks for them first.
class Gpu {
public:
    enum class Filtering : std::uint8_t { clamped, repeating, around, comparing };  ///< `around` repeats only in u.

    static Result<std::unique_ptr<Gpu>> open(const std::optional<os::NativeWindow>& window, bool times_passes);

    [[nodiscard]] WGPUDevice device() const { return device_.get(); }
    [[nodiscard]] WGPUAdapter adapter() const { return adapter_.get(); }
    /// Null with no window.
    [[nodiscard]] WGPUSurface surface() const { return surface_.get(); }
    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::uint32_t largest_texture() const { return limits_.maxTextureDimension2D; }
    [[nodiscard]] std::size_t largest_storage() const { return limits_.maxStorageBufferBindingSize; }

    // Resources. Writes take effect before all of the frame's passes.

    /// At least 256 bytes, and zeroed.
    [[nodiscard]] Buffer buffer(WGPUBufferUsage usage, std::size_t bytes) const;
    [[nodiscard]] Buffer buffer(WGPUBufferUsage usage, std::span<const std::byte> content);
    void write(WGPUBuffer buffer, std::size_t offset, std::span<const std::byte> bytes);
    /// With any `layers`, it is an array.
    [[nodiscard]] GpuTexture texture(Size size, WGPUTextureFormat format, WGPUTextureUsage usage,
                                     std::uint32_t samples = 1, std::uint32_t levels = 1,
                                     std::uint32_t layers = 0) const;
    void write(const GpuTexture& texture, std::uint32_t level, Size size, std::span<const std::byte> texels,
               std::uint32_t layer = 0);
    void write(const GpuTexture& texture, std::uint32_t level, const Image& image) {
        write(texture, level, image.size, std::as_bytes(std::span(image.pixels)));
    }
    /// Halves it until it fits. An sRGB one is sampled as linear light.
    [[nodiscard]] GpuTexture upload(const Image& image, ColorSpace space, bool has_mipmaps);

    /// Entries are numbered in order.
    [[nodiscard]] BindGroupLayout layout(std::span<const Bind> entries) const;
    [[nodiscard]] BindGroup group(const BindGroupLayout& layout, std::span<const Resource> resources) const;
    [[nodiscard]] BindGroup group(const BindGroupLayout& layout, std::initializer_list<Resource> resources) const {
        return group(layout, std::span(resources));
    }
    /// Something of zeros for an entry that is not in use.
    [[nodiscard]] Resource nothing(Bind kind);
    [[nodiscard]] GpuSampler make_sampler(bool is_smooth, WGPUAddressMode address, std::uint16_t anisotropy = 1) const;
    /// Shared ones, which are all smooth.
    [[nodiscard]] WGPUSampler sampler(Filtering filtering);

    // The frame

    void begin_frame();
    /// A uniform buffer that holds `values` for this frame alone.
    template <class T>
    [[nodiscard]] Slice constants(const T& values) {
        return add_constants(std::as_bytes(std::span(&values, 1)));
    }
    [[nodiscard]] Scratch scratch(Size size, WGPUTextureFormat format, std::uint32_t samples = 1);
    /// `name` is a literal, for the stats.
    [[nodiscard]] RenderPass begin_pass(std::string_view name, const Attachments& attachments);
    void copy(const GpuTexture& from, const GpuTexture& to) const;
    [[nodiscard]] WGPUCommandEncoder commands() const { return commands_.get(); }
    /// Fails, with nothing submitted, if anything has gone wrong since the last call.
    Result<void> submit();
    /// Waits for the GPU, and copies a mappable buffer.
    [[nodiscard]] Result<std::vector<std::byte>> read(const Buffer& buffer);

    // Trouble

    /// The first error since the last call; empty if none.
    [[nodiscard]] std::string take_error() { return std::exchange(error_, {}); }
    void note_error(std::string message) {
        if (error_.empty()) error_ = std::move(message);
    }
    /// The error that `work` causes, which then does not fail the frame; empty if none.
    [[nodiscard]] std::string attempt(const auto& work) {
        std::string earlier = take_error();
        work();
        return std::exchange(error_, std::move(earlier));
    }
    /// For what doesn't fail the frame. A repeat is dropped.
    void report(RenderProblem problem);

    RenderStats stats;
    std::vector<RenderProblem> problems;

private:
    struct Loan {
        Scratch texture;
        std::uint32_t samples = 1;
        bool was_used = true;  ///< In this frame.
    };
    struct ConstantPage {
        Buffer buffer;
        std::vector<std::byte> bytes;
    };
    /// Two timestamps for each pass.
    struct Timing {
        Owned<WGPUQuerySet, wgpuQuerySetRelease> queries;
        Buffer resolved, readable;
        std::vector<std::size_t> entries;  ///< Of each pass so far, in the stats.
    };

    bool find_adapter(const std::optional<os::NativeWindow>& window);
    Result<void> open_device(bool times_passes);
    void prepare_timing();
    Result<void> read_timing();
    [[nodiscard]] Slice add_constants(std::span<const std::byte> bytes);

    std::string error_;
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::string>> reported_;
    WGPULimits limits_{};
    Owned<WGPUInstance, wgpuInstanceRelease> instance_;
    Owned<WGPUAdapter, wgpuAdapterRelease> adapter_;
    Owned<WGPUDevice, wgpuDeviceRelease> device_;
    Owned<WGPUQueue, wgpuQueueRelease> queue_;
    Owned<WGPUSurface, wgpuSurfaceRelease> surface_;

    Buffer blank_buffer_;
    std::map<Bind, GpuTexture> blank_textures_;
    std::array<GpuSampler, 4> samplers_;
    CommandEncoder commands_;
    std::chrono::steady_clock::time_point frame_start_;
    std::vector<ConstantPage> pages_;
    std::size_t page_ = 0;
    std::vector<Loan> loans_;
    Timing timing_;
};

}  // namespace osier::render
