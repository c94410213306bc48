#include "render/gpu.hpp"

#include <cstring>

namespace osier::render {
namespace {

std::string text_of(WGPUStringView text) {
    if (!text.data) return "";
    return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

WGPUSurface surface_for(WGPUInstance instance, const os::NativeWindow& window) {
    const WGPUSurfaceSourceXlibWindow x11{
        {.sType = WGPUSType_SurfaceSourceXlibWindow}, window.display, window.x11_window};
    const WGPUSurfaceSourceWaylandSurface wayland{
        {.sType = WGPUSType_SurfaceSourceWaylandSurface}, window.display, window.wayland_surface};
    const WGPUSurfaceDescriptor descriptor{.nextInChain = window.kind == os::NativeWindow::Kind::x11 ? &x11.chain
                                                                                                     : &wayland.chain};
    return wgpuInstanceCreateSurface(instance, &descriptor);
}

}  // namespace

bool Gpu::find_adapter(const std::optional<os::NativeWindow>& window) {
    const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = WGPUInstanceBackend_Primary,
                                    .flags = WGPUInstanceFlag_DiscardHalLabels};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
    surface_.reset();
    instance_.reset(wgpuCreateInstance(&descriptor));
    // Making a surface with no driver at all aborts.
    if (!instance_ || wgpuInstanceEnumerateAdapters(instance_.get(), nullptr, nullptr) == 0) return false;
    if (window) surface_.reset(surface_for(instance_.get(), *window));

    // wgpu-native calls back before it returns.
    const WGPURequestAdapterOptions options{.featureLevel = WGPUFeatureLevel_Core,
                                            .powerPreference = WGPUPowerPreference_HighPerformance,
                                            .compatibleSurface = surface()};
    const auto found = [](WGPURequestAdapterStatus, WGPUAdapter adapter, WGPUStringView, void* gpu, void*) {
        static_cast<Gpu*>(gpu)->adapter_.reset(adapter);
    };
    wgpuInstanceRequestAdapter(instance_.get(), &options,
                               {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = found, .userdata1 = this});
    return adapter_ != nullptr;
}

Result<void> Gpu::open_device() {
    wgpuAdapterGetLimits(adapter(), &limits_);
    const auto on_error = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message, void* gpu, void*) {
        static_cast<Gpu*>(gpu)->note_error(text_of(message));
    };
    const auto on_loss = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView message, void* gpu, void*) {
        static_cast<Gpu*>(gpu)->note_error("the device was lost: " + text_of(message));
    };
    const WGPUDeviceDescriptor descriptor{
        .requiredLimits = &limits_,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_loss, .userdata1 = this},
        .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = this}};
    const auto opened = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* gpu, void*) {
        static_cast<Gpu*>(gpu)->device_.reset(device);
        if (!device) static_cast<Gpu*>(gpu)->note_error(text_of(message));
    };
    wgpuAdapterRequestDevice(adapter(), &descriptor,
                             {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = opened, .userdata1 = this});
    if (!device_) return fail(ErrorCode::system, "the GPU cannot be opened: " + take_error());
    queue_.reset(wgpuDeviceGetQueue(device()));
    return {};
}

Result<std::unique_ptr<Gpu>> Gpu::open(const std::optional<os::NativeWindow>& window) {
    auto gpu = std::make_unique<Gpu>();
    if (!gpu->find_adapter(window)) {
        os::set_variable("VK_DRIVER_FILES", OSIER_SOFTWARE_DRIVER);
        if (!gpu->find_adapter(window))
            return fail(ErrorCode::system, "there is no Vulkan driver: install your GPU's, or Mesa's lavapipe");
    }
    return gpu->open_device().transform([&] { return std::move(gpu); });
}

Buffer Gpu::buffer(WGPUBufferUsage usage, std::size_t bytes) const {
    const WGPUBufferDescriptor descriptor{.usage = usage, .size = std::max<std::size_t>(bytes, 16)};
    return Buffer(wgpuDeviceCreateBuffer(device(), &descriptor));
}

Buffer Gpu::buffer(WGPUBufferUsage usage, std::span<const std::byte> content) {
    Buffer made = buffer(usage | WGPUBufferUsage_CopyDst, content.size());
    if (!content.empty()) write(made.get(), 0, content);
    return made;
}

void Gpu::write(WGPUBuffer buffer, std::size_t offset, std::span<const std::byte> bytes) {
    stats.bytes_uploaded += bytes.size();
    wgpuQueueWriteBuffer(queue_.get(), buffer, offset, bytes.data(), bytes.size());
}

GpuTexture Gpu::texture(Size size, WGPUTextureFormat format, WGPUTextureUsage usage, std::uint32_t samples,
                        std::uint32_t levels) const {
    const WGPUTextureDescriptor descriptor{.usage = usage,
                                           .dimension = WGPUTextureDimension_2D,
                                           .size = {size.width, size.height, 1},
                                           .format = format,
                                           .mipLevelCount = levels,
                                           .sampleCount = samples};
    TextureHandle made(wgpuDeviceCreateTexture(device(), &descriptor));
    TextureView view(wgpuTextureCreateView(made.get(), nullptr));
    return {std::move(made), std::move(view), size};
}

void Gpu::write(const GpuTexture& texture, std::uint32_t level, const Image& image) {
    const auto bytes = std::as_bytes(std::span(image.pixels));
    const WGPUTexelCopyTextureInfo destination{
        .texture = texture.texture.get(), .mipLevel = level, .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{0, image.size.width * 4, image.size.height};
    const WGPUExtent3D extent{image.size.width, image.size.height, 1};
    stats.bytes_uploaded += bytes.size();
    wgpuQueueWriteTexture(queue_.get(), &destination, bytes.data(), bytes.size(), &layout, &extent);
}

BindGroupLayout Gpu::layout(std::span<const Bind> entries) const {
    std::vector<WGPUBindGroupLayoutEntry> described;
    for (const Bind bind : entries) {
        WGPUBindGroupLayoutEntry entry{.binding = static_cast<std::uint32_t>(described.size()),
                                       .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment};
        switch (bind) {
            case Bind::uniform: entry.buffer.type = WGPUBufferBindingType_Uniform; break;
            case Bind::storage: entry.buffer.type = WGPUBufferBindingType_ReadOnlyStorage; break;
            case Bind::texture:
                entry.texture = {.sampleType = WGPUTextureSampleType_Float,
                                 .viewDimension = WGPUTextureViewDimension_2D};
                break;
            case Bind::sampler: entry.sampler.type = WGPUSamplerBindingType_Filtering; break;
        }
        described.push_back(entry);
    }
    const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = described.size(), .entries = described.data()};
    return BindGroupLayout(wgpuDeviceCreateBindGroupLayout(device(), &descriptor));
}

BindGroup Gpu::group(const BindGroupLayout& layout, std::span<const Resource> resources) const {
    std::vector<WGPUBindGroupEntry> entries;
    for (const Resource& resource : resources) {
        WGPUBindGroupEntry entry{.binding = static_cast<std::uint32_t>(entries.size()), .size = WGPU_WHOLE_SIZE};
        if (const auto* held = std::get_if<WGPUBuffer>(&resource)) entry.buffer = *held;
        if (const auto* held = std::get_if<WGPUTextureView>(&resource)) entry.textureView = *held;
        if (const auto* held = std::get_if<WGPUSampler>(&resource)) entry.sampler = *held;
        entries.push_back(entry);
    }
    const WGPUBindGroupDescriptor descriptor{
        .layout = layout.get(), .entryCount = entries.size(), .entries = entries.data()};
    return BindGroup(wgpuDeviceCreateBindGroup(device(), &descriptor));
}

PipelineLayout Gpu::pipeline_layout(std::span<const WGPUBindGroupLayout> groups) const {
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = groups.size(),
                                                  .bindGroupLayouts = groups.data()};
    return PipelineLayout(wgpuDeviceCreatePipelineLayout(device(), &descriptor));
}

CommandEncoder Gpu::begin_commands() const { return CommandEncoder(wgpuDeviceCreateCommandEncoder(device(), nullptr)); }

Result<void> Gpu::submit(const CommandEncoder& commands) {
    const Owned<WGPUCommandBuffer, wgpuCommandBufferRelease> finished(
        wgpuCommandEncoderFinish(commands.get(), nullptr));
    if (!error_.empty()) return fail(ErrorCode::system, "drawing failed: " + take_error());
    WGPUCommandBuffer handle = finished.get();
    wgpuQueueSubmit(queue_.get(), 1, &handle);
    return {};
}

Result<std::vector<std::byte>> Gpu::read(const Buffer& buffer) {
    std::vector<std::byte> bytes(wgpuBufferGetSize(buffer.get()));
    const auto mapped = [](WGPUMapAsyncStatus status, WGPUStringView message, void* gpu, void*) {
        if (status != WGPUMapAsyncStatus_Success)
            static_cast<Gpu*>(gpu)->note_error("the picture cannot be read: " + text_of(message));
    };
    wgpuBufferMapAsync(buffer.get(), WGPUMapMode_Read, 0, bytes.size(),
                       {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = mapped, .userdata1 = this});
    wgpuDevicePoll(device(), 1, nullptr);
    if (!error_.empty()) return fail(ErrorCode::system, take_error());
    std::memcpy(bytes.data(), wgpuBufferGetConstMappedRange(buffer.get(), 0, bytes.size()), bytes.size());
    wgpuBufferUnmap(buffer.get());
    return bytes;
}

}  // namespace osier::render
