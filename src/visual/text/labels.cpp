#include "osier/visual/labels.hpp"

#include "osier/scene/node_type.hpp"
#include "visual/module.hpp"

namespace osier {

bool Codec<SignCorners>::decode(const Value& value, Decoder& decoder, SignCorners& output) {
    constexpr std::array words{"full", "pill", "round", "rounded"};
    const bool is_full = std::ranges::any_of(words, [&](const char* word) { return value.is_word(word); });
    if (!is_full && !value.as<double>()) return osier::decode<Vec4>(value, decoder, output);
    float all = 1;
    if (!is_full && !osier::decode(value, decoder, all)) return false;
    output = {{all, all, all, all}};
    return true;
}

namespace {

draw::TextStyle style_of(const LabelText& label, float size, float wrap_width) {
    return {label.font, size, label.color, label.h_align, label.v_align, wrap_width, true};
}

draw::Piece backdrop_of(const Label3D& label) {
    const auto radius = [&](float share) {
        return std::clamp(share, 0.0f, 1.0f) * std::min(label.size.x, label.size.y) / 2;
    };
    const Vec4 shares = label.corner_radii;
    return draw::box_piece({Rect::around({}, label.size),
                            {radius(shares.x), radius(shares.y), radius(shares.z), radius(shares.w)},
                            label.backdrop_color});
}

/// Paints labels, and again when the locale or the default font changes.
class LabelSystem final : public StatelessSystem {
public:
    explicit LabelSystem(World& world) : world_(world) {
        world.watch<Label2D>(edited_, Change::edited);
        world.watch<Label3D>(edited_, Change::edited);
        paint_nodes(world, slot_of<Label2D>(), [](World& in, NodeId id, draw::CanvasItem& item) {
            in.system<LabelSystem>().paint(id, *in.get<Label2D>(id), item);
        });
        paint_nodes(world, slot_of<Label3D>(), [](World& in, NodeId id, draw::CanvasItem& item) {
            in.system<LabelSystem>().paint(id, *in.get<Label3D>(id), item);
        });
    }

    void run(Phase phase, double) override {
        if (phase != Phase::pose) return;
        edited_.drain([&](NodeId id) {
            if (const Shown* shown = shown_.find(id.index); shown && !world_.valid(shown->id)) shown_.erase(id.index);
        });
        if (std::exchange(locale_version_, locale_version(world_)) == locale_version(world_)) return;
        for (const Shown& shown : shown_.values()) repaint(world_, shown.id);
    }

    void restore(const std::any&) override {
        edited_ = {};
        shown_ = {};
    }

private:
    static constexpr float least_shrink = 0.92f;

    struct Shown {
        NodeId id;
        /// Held so that the typesetter remembers them.
        std::vector<std::shared_ptr<const draw::TextLayout>> layouts;
    };

    /// Returns what was held before, which should last until the label is shaped.
    Shown renew(NodeId id) { return std::exchange(shown_[id.index], {id}); }

    draw::ShapedText shape(NodeId id, const LabelText& label, float size, float wrap_width) {
        draw::ShapedText shaped = typesetter(world_).shape(localised(world_, label.text, id),
                                                           style_of(label, size, wrap_width), world_.origin(id));
        shown_[id.index].layouts.push_back(shaped.layout);
        return shaped;
    }

    void paint(NodeId id, const Label2D& label, draw::CanvasItem& item) {
        const Shown before = renew(id);
        label.look.apply(item);
        if (label.text.empty()) return;
        fitted(id, label).add_pieces(item.pieces, Rect::around({}, label.size), label.visible_characters);
    }

    void paint(NodeId id, const Label3D& label, draw::CanvasItem& item) {
        const Shown before = renew(id);
        item.faces_camera = !label.lock_orientation;
        item.culls_back = label.lock_orientation && label.backface_cull;
        item.is_over_all = label.visible_through_objects;
        const Rect sign = Rect::around({}, label.size);
        if (sign.empty()) return;
        if (label.backdrop_color.a > 0) item.pieces.push_back(backdrop_of(label));
        const Rect inner{sign.low + Vec2{label.padding.x, label.padding.w} * label.size,
                         sign.high - Vec2{label.padding.z, label.padding.y} * label.size};
        if (!inner.empty() && !label.text.empty())
            fitted(id, label, inner.size()).add_pieces(item.pieces, inner, label.visible_characters);
    }

    /// Shrinks by steps until all the words fit. If that takes half its size, they are split instead.
    draw::ShapedText fitted(NodeId id, const Label2D& label) {
        constexpr int most_steps = 8;
        const draw::ShapedText whole = shape(id, label, label.font_size, label.size.x);
        draw::ShapedText text = whole;
        for (int step = 0; step < most_steps && text.layout->splits_word; ++step)
            text = shape(id, label, text.style.size * least_shrink, label.size.x);
        return text.layout->splits_word ? whole : text;
    }

    /// Shrinks by steps until all the lines fit, and all the words.
    draw::ShapedText fitted(NodeId id, const Label3D& label, Vec2 room) {
        constexpr int most_steps = 24;
        draw::ShapedText text =
            shape(id, label, std::min(label.font_size / Label3D::font_units, 1.0f) * room.y, room.x);
        for (int step = 0; step < most_steps && (text.size().y > room.y || text.layout->splits_word); ++step) {
            const float ratio = room.y / text.size().y;
            // Wrapped text also gains room along its lines. The margin is for rounding.
            const float shrink = text.layout->is_wrapped ? std::min(std::sqrt(ratio), least_shrink) : ratio * 0.999f;
            text = shape(id, label, text.style.size * shrink, room.x);
        }
        return text;
    }

    World& world_;
    ChangeList edited_;
    SparseMap<Shown> shown_;
    std::uint64_t locale_version_ = 0;
};

template <class T>
NodeType<T>& describe_text(NodeType<T>& type, std::string font_size_doc) {
    return type.field("text", &T::text, "It may have `[color=#f80]…[/color]` in it, or be a `%loc:` key.")
        .field("color", &T::color, "Of the text.", {.aliases = {"text_color"}})
        .field("font_size", &T::font_size, std::move(font_size_doc), {.range = at_least(0), .aliases = {"text_size"}})
        .field("font", &T::font, "`default`, a file, or `system://Name`.")
        .field("h_align", &T::h_align, "Of each line.", {.aliases = {"text_h_align"}})
        .field("v_align", &T::v_align, "Of the lines together.", {.aliases = {"text_v_align"}})
        .field("visible_characters", &T::visible_characters, "How many are drawn; -1 is all.", {.range = at_least(-1)});
}

}  // namespace

static void describe(NodeType<Label2D>& type) {
    describe_text(type.base<Node2D>().doc("Text in the 2D world."), "In units.")
        .field("size", &Label2D::size, "Of the box that it is aligned in. Lines wrap at its width, unless that is 0.");
    describe_look(type);
}

static void describe(NodeType<Label3D>& type) {
    describe_text(type.base<Node3D>().doc("Unlit text on a sign in space. What doesn't fit is shrunk."),
                  "20 or more fills the sign's height inside its padding.")
        .field("size", &Label3D::size, "Of the sign, in units.")
        .field("lock_orientation", &Label3D::lock_orientation, "It faces its +z, and not the camera.")
        .field("backface_cull", &Label3D::backface_cull, "A locked one is hidden from behind.")
        .field("visible_through_objects", &Label3D::visible_through_objects, "No mesh hides it.")
        .field("backdrop_color", &Label3D::backdrop_color, "Fills the sign.", {.aliases = {"background_color"}})
        .field("corner_radii", &Label3D::corner_radii, "Clockwise from the top left. 1 is half the shorter side.")
        .field("padding", &Label3D::padding, "Left, top, right and bottom, as shares of its size.");
}

void register_labels(Registry& registry) {
    registry.add_type<Label2D>("Label2D");
    registry.add_type<Label3D>("Label3D");
    registry.add_system<LabelSystem>();
}

}  // namespace osier
