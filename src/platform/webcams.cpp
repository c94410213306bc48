#include "osier/platform/webcams.hpp"

#include <SDL3/SDL.h>

namespace osier {
namespace {

std::unexpected<Error> last_error() { return fail(ErrorCode::system, SDL_GetError()); }

/// Keeps SDL's camera driver running.
class Driver {
public:
    Driver() : is_running_(SDL_InitSubSystem(SDL_INIT_CAMERA)) {}
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver() {
        if (is_running_) SDL_QuitSubSystem(SDL_INIT_CAMERA);
    }

    [[nodiscard]] std::vector<SDL_CameraID> cameras() const {
        int count = 0;
        SDL_CameraID* const found = is_running_ ? SDL_GetCameras(&count) : nullptr;
        std::vector<SDL_CameraID> ids(found, found + count);
        SDL_free(found);
        return ids;
    }

private:
    bool is_running_;
};

class Feed final : public WebcamFeed {
public:
    Feed(SDL_CameraID id, SDL_Camera* camera) : id_(id), camera_(camera, SDL_CloseCamera) {}

    Result<bool> read(Image& frame) override {
        if (SDL_GetCameraPermissionState(camera_.get()) == SDL_CAMERA_PERMISSION_STATE_DENIED)
            return fail(ErrorCode::system, "the system does not allow it");
        if (!SDL_GetCameraName(id_)) return fail(ErrorCode::system, "it was unplugged");
        SDL_Surface* newest = nullptr;
        while (SDL_Surface* surface = SDL_AcquireCameraFrame(camera_.get(), nullptr))
            if (SDL_Surface* stale = std::exchange(newest, surface)) SDL_ReleaseCameraFrame(camera_.get(), stale);
        if (!newest) return false;
        frame.size = {static_cast<std::uint32_t>(newest->w), static_cast<std::uint32_t>(newest->h)};
        frame.pixels.resize(std::size_t{frame.size.width} * frame.size.height);
        const bool is_read = SDL_ConvertPixels(newest->w, newest->h, newest->format, newest->pixels, newest->pitch,
                                               SDL_PIXELFORMAT_RGBA32, frame.pixels.data(), newest->w * 4);
        SDL_ReleaseCameraFrame(camera_.get(), newest);
        return is_read ? Result<bool>(true) : last_error();
    }

private:
    Driver driver_;
    SDL_CameraID id_;
    std::unique_ptr<SDL_Camera, void (*)(SDL_Camera*)> camera_;
};

class SystemWebcams final : public WebcamSource {
public:
    std::vector<std::string> devices() override {
        std::vector<std::string> names;
        for (const SDL_CameraID id : cameras()) {
            const char* name = SDL_GetCameraName(id);
            names.emplace_back(name ? name : "");
        }
        return names;
    }

    Result<std::unique_ptr<WebcamFeed>> open(std::size_t device, Size size, int fps) override {
        const std::vector<SDL_CameraID> ids = cameras();
        if (device >= ids.size()) return fail(ErrorCode::not_found, "it is not connected");
        const SDL_CameraSpec wish{SDL_PIXELFORMAT_RGBA32,
                                  SDL_COLORSPACE_SRGB,
                                  static_cast<int>(size.width),
                                  static_cast<int>(size.height),
                                  fps,
                                  1};
        SDL_Camera* camera = SDL_OpenCamera(ids[device], &wish);
        if (!camera) return last_error();
        return std::make_unique<Feed>(ids[device], camera);
    }

private:
    std::vector<SDL_CameraID> cameras() {
        if (!driver_) driver_ = std::make_unique<Driver>();
        return driver_->cameras();
    }

    std::unique_ptr<Driver> driver_;
};

}  // namespace

std::shared_ptr<WebcamSource> system_webcams() { return std::make_shared<SystemWebcams>(); }

}  // namespace osier
