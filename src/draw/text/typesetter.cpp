#include "draw/text/layout.hpp"

namespace osier::draw {
namespace {

constexpr float unwrapped = std::numeric_limits<float>::infinity();
/// In ems, so that text fits the width that it was measured to have.
constexpr float wrap_slack = 1e-3f;
constexpr std::size_t fewest_between_sweeps = 256;

struct Key {
    std::string text;
    const Face* face = nullptr;
    bool reads_markup = false;
    float wrap_width = unwrapped;
    bool operator==(const Key&) const = default;
};

struct KeyHash {
    std::size_t operator()(const Key& key) const { return StringHash{}(key.text) ^ std::hash<float>{}(key.wrap_width); }
};

}  // namespace

struct Typesetter::State {
    struct Known {
        std::shared_ptr<const TextLayout> layout;
        bool is_recent = true;
    };

    /// Text that needs no wrapping is known by no width, and so serves for any that it fits in.
    std::shared_ptr<const TextLayout> find(Key& key, float wrap_width) {
        for (const float width : {unwrapped, wrap_width}) {
            key.wrap_width = width;
            const auto found = known.find(key);
            if (found == known.end() || (width != wrap_width && found->second.layout->width > wrap_width)) continue;
            found->second.is_recent = true;
            return found->second.layout;
        }
        return nullptr;
    }

    /// Forgets what nobody holds, nor has asked for since the last sweep.
    void sweep() {
        std::size_t held = 0;
        for (auto entry = known.begin(); entry != known.end();) {
            const bool is_held = entry->second.layout.use_count() > 1;
            held += is_held ? 1 : 0;
            entry = std::exchange(entry->second.is_recent, false) || is_held ? std::next(entry) : known.erase(entry);
        }
        sweep_at = known.size() + std::max({held, known.size() / 2, fewest_between_sweeps});
    }

    FontLibrary& library() {
        if (!fonts) fonts = std::make_unique<FontLibrary>(canvas.glyphs, diagnostics);
        return *fonts;
    }

    Canvas& canvas;
    Diagnostics& diagnostics;
    std::unique_ptr<FontLibrary> fonts;
    std::unordered_map<Key, Known, KeyHash> known;
    std::size_t sweep_at = fewest_between_sweeps, shaped_count = 0;
};

Typesetter::Typesetter(Canvas& canvas, Diagnostics& diagnostics)
    : state_(std::make_unique<State>(canvas, diagnostics)) {}
Typesetter::~Typesetter() = default;

std::size_t Typesetter::shaped_count() const { return state_->shaped_count; }

void Typesetter::set_default_fonts(std::vector<Handle<Font>> fonts) {
    state_->library().set_defaults(std::move(fonts));
    state_->known.clear();
}

ShapedText Typesetter::shape(std::string_view text, const TextStyle& style, Position origin) {
    State& state = *state_;
    ShapedText shaped{nullptr, style};
    if (!(style.size > 0 && std::isfinite(style.size))) shaped.style.size = 0;
    const float wrap_width =
        style.wrap_width > 0 && shaped.style.size > 0 ? style.wrap_width / style.size + wrap_slack : unwrapped;
    Face& face = state.library().face_of(style.font, origin);
    Key key{std::string(text), &face, style.reads_markup};
    shaped.layout = state.find(key, wrap_width);
    if (shaped.layout) return shaped;

    ++state.shaped_count;
    shaped.layout = std::make_shared<const TextLayout>(lay_out(
        style.reads_markup ? read_markup(text) : MarkedText{key.text}, face, wrap_width, state.library(), origin));
    if (!shaped.layout->is_wrapped) key.wrap_width = unwrapped;
    if (state.known.size() >= state.sweep_at) state.sweep();
    state.known.insert_or_assign(std::move(key), State::Known{shaped.layout});
    return shaped;
}

}  // namespace osier::draw
