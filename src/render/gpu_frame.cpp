#include <cstring>

#include "render/gpu.hpp"

namespace osier::render {
namespace {

constexpr std::size_t page_bytes = 65'536, constant_alignment = 256;
constexpr std::uint32_t most_timestamps = 1024;
constexpr std::size_t timestamp_bytes = most_timestamps * sizeof(std::uint64_t);

}  // namespace

void RenderPass::draw(std::uint32_t vertices, std::uint32_t instances, std::uint32_t first_instance) const {
    wgpuRenderPassEncoderDraw(get(), vertices, instances, 0, first_instance);
    ++stats_.draw_calls;
    ++stats_.passes[entry_].draw_calls;
}

void RenderPass::draw_indexed(WGPUBuffer indices, std::uint32_t count, std::uint32_t instances) const {
    wgpuRenderPassEncoderSetIndexBuffer(get(), indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDrawIndexed(get(), count, instances, 0, 0, 0);
    ++stats_.draw_calls;
    ++stats_.passes[entry_].draw_calls;
}

void Gpu::begin_frame() {
    frame_start_ = std::chrono::steady_clock::now();
    stats.passes.clear();
    stats = {.passes = std::move(stats.passes)};
    commands_.reset(wgpuDeviceCreateCommandEncoder(device(), nullptr));
    for (ConstantPage& page : pages_) page.bytes.clear();
    page_ = 0;
    timing_.entries.clear();
    std::erase_if(loans_, [](const Loan& loan) { return !loan.was_used && loan.texture.use_count() == 1; });
    for (Loan& loan : loans_) loan.was_used = false;
}

Slice Gpu::add_constants(std::span<const std::byte> bytes) {
    const std::size_t size = (bytes.size() + constant_alignment - 1) / constant_alignment * constant_alignment;
    if (page_ < pages_.size() && pages_[page_].bytes.size() + size > page_bytes) ++page_;
    if (page_ == pages_.size())
        pages_.emplace_back(buffer(WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst, page_bytes));
    ConstantPage& page = pages_[page_];
    const std::size_t offset = page.bytes.size();
    page.bytes.append_range(bytes);
    page.bytes.resize(offset + size);
    return {page.buffer.get(), offset, size};
}

Scratch Gpu::scratch(Size size, WGPUTextureFormat format, std::uint32_t samples) {
    for (Loan& loan : loans_) {
        if (loan.texture.use_count() > 1 || loan.texture->size != size || loan.texture->format != format ||
            loan.samples != samples)
            continue;
        loan.was_used = true;
        return loan.texture;
    }
    const WGPUTextureUsage reading =
        samples > 1 ? 0 : WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;
    return loans_
        .emplace_back(std::make_shared<const GpuTexture>(
                          texture(size, format, WGPUTextureUsage_RenderAttachment | reading, samples)),
                      samples)
        .texture;
}

RenderPass Gpu::begin_pass(std::string_view name, const Attachments& attachments) {
    const auto entry =
        static_cast<std::size_t>(std::ranges::find(stats.passes, name, &PassStats::name) - stats.passes.begin());
    if (entry == stats.passes.size()) stats.passes.push_back({name});
    ++stats.passes[entry].count;

    const auto first_query = static_cast<std::uint32_t>(2 * timing_.entries.size());
    const WGPURenderPassTimestampWrites timestamps{timing_.queries.get(), first_query, first_query + 1};
    const bool is_timed = timing_.queries && first_query < most_timestamps;
    if (is_timed) timing_.entries.push_back(entry);

    const Color clear = attachments.clear.value_or(transparent);
    const WGPURenderPassColorAttachment color{.view = attachments.color,
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .resolveTarget = attachments.resolve,
                                              .loadOp = attachments.clear ? WGPULoadOp_Clear : WGPULoadOp_Load,
                                              .storeOp = WGPUStoreOp_Store,
                                              .clearValue = {clear.r, clear.g, clear.b, clear.a}};
    const WGPURenderPassDepthStencilAttachment depth{
        .view = attachments.depth,
        .depthLoadOp = attachments.clears_depth ? WGPULoadOp_Clear : WGPULoadOp_Load,
        .depthStoreOp = WGPUStoreOp_Store};
    const WGPURenderPassDepthStencilAttachment stencil{
        .view = attachments.stencil, .stencilLoadOp = WGPULoadOp_Clear, .stencilStoreOp = WGPUStoreOp_Discard};
    const WGPURenderPassDepthStencilAttachment* tested = attachments.stencil ? &stencil : nullptr;
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = attachments.color ? 1u : 0u,
                                              .colorAttachments = &color,
                                              .depthStencilAttachment = attachments.depth ? &depth : tested,
                                              .timestampWrites = is_timed ? &timestamps : nullptr};
    return {wgpuCommandEncoderBeginRenderPass(commands(), &descriptor), stats, entry};
}

void Gpu::copy(const GpuTexture& from, const GpuTexture& to) const {
    const WGPUTexelCopyTextureInfo source{.texture = from.texture.get(), .aspect = WGPUTextureAspect_All},
        destination{.texture = to.texture.get(), .aspect = WGPUTextureAspect_All};
    const WGPUExtent3D extent{from.size.width, from.size.height, 1};
    wgpuCommandEncoderCopyTextureToTexture(commands(), &source, &destination, &extent);
}

Result<void> Gpu::submit() {
    for (const ConstantPage& page : pages_)
        if (!page.bytes.empty())
            wgpuQueueWriteBuffer(queue_.get(), page.buffer.get(), 0, page.bytes.data(), page.bytes.size());
    if (const auto count = static_cast<std::uint32_t>(2 * timing_.entries.size()); count > 0) {
        wgpuCommandEncoderResolveQuerySet(commands(), timing_.queries.get(), 0, count, timing_.resolved.get(), 0);
        wgpuCommandEncoderCopyBufferToBuffer(commands(), timing_.resolved.get(), 0, timing_.readable.get(), 0,
                                             timestamp_bytes);
    }
    stats.cpu_seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - frame_start_).count();
    const Owned<WGPUCommandBuffer, wgpuCommandBufferRelease> finished(wgpuCommandEncoderFinish(commands(), nullptr));
    commands_.reset();
    if (!error_.empty()) return fail(ErrorCode::system, "drawing failed: " + take_error());
    WGPUCommandBuffer handle = finished.get();
    wgpuQueueSubmit(queue_.get(), 1, &handle);
    return timing_.entries.empty() ? Result<void>() : read_timing();
}

void Gpu::prepare_timing() {
    const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = most_timestamps};
    timing_.queries.reset(wgpuDeviceCreateQuerySet(device(), &descriptor));
    timing_.resolved = buffer(WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc, timestamp_bytes);
    timing_.readable = buffer(WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, timestamp_bytes);
}

Result<void> Gpu::read_timing() {
    return read(timing_.readable).transform([&](const std::vector<std::byte>& bytes) {
        const double tick = static_cast<double>(wgpuQueueGetTimestampPeriod(queue_.get())) * 1e-9;
        for (std::size_t pass = 0; pass < timing_.entries.size(); ++pass) {
            std::array<std::uint64_t, 2> ends{};
            std::memcpy(ends.data(), &bytes[pass * sizeof(ends)], sizeof(ends));
            if (ends[1] > ends[0])
                stats.passes[timing_.entries[pass]].gpu_seconds += static_cast<double>(ends[1] - ends[0]) * tick;
        }
    });
}

}  // namespace osier::render
