#include "visual/views/webcams.hpp"

#include "osier/scene/api.hpp"
#include "osier/scene/shell.hpp"

namespace osier {
namespace {

struct WebcamDevice {
    std::string slot, name;
};
struct WebcamFrame {
    int width = 0, height = 0;
    Bytes pixels;
};

void describe(RecordType<WebcamDevice>& record) {
    record.named("WebcamDevice").member("slot", &WebcamDevice::slot).member("name", &WebcamDevice::name);
}

void describe(RecordType<WebcamFrame>& record) {
    using F = WebcamFrame;
    record.named("WebcamFrame").member("width", &F::width).member("height", &F::height).member("pixels", &F::pixels);
}

Result<void> read(const Webcam& node, Webcams::Capture& capture) {
    Image& frame = capture.footage->frame;
    return capture.feed->read(frame).transform([&](bool is_new) {
        if (!is_new) return;
        ++capture.footage->version;
        if (node.mirror && frame.size.width > 0)
            for (const auto row : std::views::chunk(frame.pixels, frame.size.width)) std::ranges::reverse(row);
    });
}

Result<const Webcams::Capture*> capture_of(Call& call, NodeId webcam) {
    if (call.world.get<Webcam>(webcam)) return call.world.system<Webcams>().find(webcam);
    return fail(ErrorCode::bad_value, formatted("'{}' is no Webcam", call.world.name(webcam)));
}

std::vector<WebcamDevice> list_devices(Call& call) {
    std::vector<WebcamDevice> devices;
    if (const auto& source = call.world.system<Shell>().webcams)
        for (std::string& name : source->devices())
            devices.emplace_back(std::to_string(devices.size()), std::move(name));
    return devices;
}

Result<std::optional<WebcamFrame>> read_frame(Call& call, NodeId webcam) {
    if (const auto capture = capture_of(call, webcam); !capture) return fail(capture);
    if (!call.world.get<Webcam>(webcam)->cpu_frames) return fail(ErrorCode::unsupported, "it needs 'cpu_frames'");
    const Image* frame = webcam_frame(call.world, webcam);
    if (!frame) return std::nullopt;
    return WebcamFrame{static_cast<int>(frame->size.width),
                       static_cast<int>(frame->size.height),
                       {{reinterpret_cast<const char*>(frame->pixels.data()), frame->pixels.size() * sizeof(Pixel)}}};
}

}  // namespace

Result<void> Webcams::open(const Webcam& node, Capture& capture) const {
    const std::shared_ptr<WebcamSource>& source = world_.system<Shell>().webcams;
    const std::vector<std::string> names = source ? source->devices() : std::vector<std::string>();
    if (names.empty()) return fail(ErrorCode::not_found, "there is no camera");
    const auto named = static_cast<std::size_t>(std::ranges::find(names, node.slot) - names.begin());
    const std::size_t index = node.slot.empty() ? 0 : parse_number<std::size_t>(node.slot).value_or(named);
    if (index >= names.size())
        return fail(ErrorCode::not_found,
                    formatted("there is no camera '{}'{}", node.slot, did_you_mean(node.slot, names)));
    return source->open(index, Feed{.resolution = node.resolution}.pixels(), node.fps)
        .transform([&](std::unique_ptr<WebcamFeed> feed) {
            capture.feed = {feed.release(), [source](const WebcamFeed* closed) { delete closed; }};
            capture.footage = std::make_shared<draw::Footage>();
        });
}

std::shared_ptr<draw::Footage> Webcams::footage_of(NodeId webcam) {
    const Webcam& node = *world_.get<Webcam>(webcam);
    if (!node.enabled || !world_.visible_in_tree(webcam)) return nullptr;
    Capture& capture = captures_[webcam];
    if (capture.is_wanted) return capture.footage;

    Result<void> sound;
    const auto settings = std::tie(node.slot, node.resolution, node.fps);
    if (capture.opened_as != settings) {
        capture = {settings};
        sound = open(node, capture);
    }
    if (capture.feed) sound = read(node, capture);
    if (!sound) {
        capture = {.opened_as = settings, .error = sound.error().message};
        if (world_.system<Shell>().webcams)
            world_.warn(webcam, formatted("the webcam '{}' shows nothing: {}", world_.name(webcam), capture.error));
    }
    capture.is_wanted = true;
    return capture.footage;
}

const Webcams::Capture* Webcams::find(NodeId webcam) const {
    const auto found = captures_.find(webcam);
    return found == captures_.end() ? nullptr : &found->second;
}

void Webcams::run(Phase phase, double) {
    if (phase != Phase::draw) return;
    std::erase_if(captures_, [](const auto& entry) { return !entry.second.is_wanted; });
    for (Capture& capture : std::views::values(captures_)) capture.is_wanted = false;
}

const Image* webcam_frame(const World& world, NodeId webcam) {
    const auto* node = world.get<Webcam>(webcam);
    const Webcams::Capture* capture = node && node->cpu_frames ? world.system<Webcams>().find(webcam) : nullptr;
    return capture && capture->footage && capture->footage->version > 0 ? &capture->footage->frame : nullptr;
}

void add_webcam_api(Api& api) {
    using Capture = Webcams::Capture;
    api.module("Webcam", "The player's cameras.")
        .add("devices()", "Those that are connected. A `slot` is for the field of that name.", list_devices)
        .add("isOpen(webcam)", "Whether it is capturing.",
             [](Call& call, NodeId webcam) {
                 return capture_of(call, webcam).transform([](const Capture* capture) {
                     return capture && capture->feed;
                 });
             })
        .add("problem(webcam)", "Why it is not, if it should be.",
             [](Call& call, NodeId webcam) {
                 return capture_of(call, webcam).transform([](const Capture* capture) {
                     return capture && !capture->feed ? std::optional(capture->error) : std::nullopt;
                 });
             })
        .add("frame(webcam)", "Its last frame, as RGBA bytes from the top left; nil before the first.", read_frame);
}

}  // namespace osier
