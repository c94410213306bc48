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

Result<void> Gpu::open_device(bool times_passes) {
    wgpuAdapterGetLimits(adapter(), &limits_);
    const auto on_error = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message, void* gpu, void*) {
        static_cast<Gpu*>(gpu)->note_error(text_of(message));
    };
    const auto on_loss = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView message, void* gpu, void*) {
        static_cast<Gpu*>(gpu)->note_error("the device was lost: " + text_of(message));
    };
    constexpr WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
    times_passes = times_passes && wgpuAdapterHasFeature(adapter(), timestamps) != 0;
    const WGPUDeviceDescriptor descriptor{
        .requiredFeatureCount = times_passes ? 1u : 0u,
        .requiredFeatures = &timestamps,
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
    if (times_passes) prepare_timing();
    return {};
}

Result<std::unique_ptr<Gpu>> Gpu::open(const std::optional<os::NativeWindow>& window, bool times_passes) {
    auto gpu = std::make_unique<Gpu>();
    if (!gpu->find_adapter(window)) {
        os::set_variable("VK_DRIVER_FILES", OSIER_SOFTWARE_DRIVER);
        if (!gpu->find_adapter(window))
            return fail(ErrorCode::system, "there is no Vulkan driver: install your GPU's, or Mesa's lavapipe");
    }
    return gpu->open_device(times_passes).transform([&] { return std::move(gpu); });
}

std::string Gpu::name() const {
    WGPUAdapterInfo info{.adapterType = WGPUAdapterType_Unknown};
    wgpuAdapterGetInfo(adapter(), &info);
    std::string text = text_of(info.device);
    wgpuAdapterInfoFreeMembers(info);
    return text;
}

void Gpu::report(RenderProblem problem) {
    if (reported_.emplace(problem.where.file, problem.where.offset, problem.message).second)
        problems.push_back(std::move(problem));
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
