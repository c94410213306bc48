#include "machine.hpp"
#include "osier/core/strings.hpp"

namespace osier::host::js {
namespace {

struct Frame {
    std::string function, path;
    std::uint32_t line = 0, column = 0;
};

/// From `    at name (res://a.js:3:14)`. Nothing for a frame that is in no file of the project.
std::optional<Frame> frame_of(std::string_view text) {
    const std::size_t scheme = std::min(text.find("res://"), text.find("user://"));
    if (scheme == std::string_view::npos) return std::nullopt;
    constexpr std::string_view opening = "    at ";
    Frame frame;
    if (scheme >= opening.size() + 2 && text.ends_with(')')) {
        frame.function = text.substr(opening.size(), scheme - opening.size() - 2);
        text.remove_suffix(1);
    }
    text.remove_prefix(scheme);
    for (int numbers = 0; numbers < 2; ++numbers) {
        const auto number = parse_number<std::uint32_t>(text.substr(text.rfind(':') + 1));
        if (!number) break;
        frame.column = std::exchange(frame.line, *number);
        text = text.substr(0, text.rfind(':'));
    }
    frame.path = text;
    return frame;
}

}  // namespace

std::string text_of(JSContext* context, JSValueConst value) {
    std::size_t size = 0;
    const char* bytes = JS_ToCStringLen(context, &size, value);
    if (!bytes) return JS_FreeValue(context, JS_GetException(context)), "";
    std::string text(bytes, size);
    JS_FreeCString(context, bytes);
    return text;
}

JSValue throw_error(JSContext* context, std::string_view message) {
    // This one takes the stack, but cuts a long message short.
    JS_ThrowTypeError(context, "%s", "");
    const JSValue error = JS_GetException(context);
    if (JS_IsObject(error)) {
        JS_SetPropertyStr(context, error, "message", JS_NewStringLen(context, message.data(), message.size()));
        JS_SetPropertyStr(context, error, "name", JS_NewString(context, "EngineError"));
    }
    return JS_Throw(context, error);
}

void report(const OsierApi& api, OsierCaller* caller, JSContext* context, JSValueConst exception,
            const std::string* verdict) {
    constexpr std::size_t most_frames = 10;
    std::string message = verdict ? *verdict : text_of(context, exception), stack, notes;
    if (constexpr std::string_view own = "EngineError: "; message.starts_with(own)) message.erase(0, own.size());
    if (JS_IsError(context, exception) != 0)
        stack = text_of(context, Ref(context, JS_GetPropertyStr(context, exception, "stack")));
    else if (!verdict)
        message = "the script threw " + message;

    std::vector<Frame> frames;
    for (const auto line : std::views::split(stack, '\n'))
        if (auto frame = frame_of(std::string_view(line)); frame && frames.size() < most_frames)
            frames.push_back(std::move(*frame));
    for (const Frame& frame : frames)
        if (!frame.function.empty()) notes += formatted("{}:{}: in {}\n", frame.path, frame.line, frame.function);
    const Frame top = frames.empty() ? Frame() : frames[0];
    const OsierFault fault{message.c_str(), top.path.c_str(), top.line, top.column, notes.c_str()};
    api.fail(caller, &fault);
}

}  // namespace osier::host::js
