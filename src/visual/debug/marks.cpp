#include "osier/scene/shell.hpp"
#include "osier/visual/canvas_nodes.hpp"
#include "osier/visual/debug.hpp"
#include "osier/visual/text.hpp"
#include "visual/module.hpp"

namespace osier {
namespace {

constexpr float line_pixels = 2, text_pixels = 16;
constexpr std::size_t most_marks = 262'144;

enum class Where : std::uint8_t { plane, volume, window };

/// A line, or text at `from`.
struct Mark {
    Where where = Where::plane;
    Vec3 from, to;
    debug::Look look;
    std::string words;
    draw::ShapedText shaped;
    bool was_drawn = false;
};

Vec3 in_plane(Vec2 point) { return {point.x, point.y, 0}; }

/// It reaches half its width beyond each end, to close the corners between lines.
void add_segment(std::vector<draw::Piece>& pieces, Vec2 from, Vec2 to, Color color) {
    if (!(length(to - from) > 0)) return;
    const Vec2 beyond = (to - from) * (line_pixels / 2 / length(to - from));
    draw::add_line(pieces, std::array{from - beyond, to + beyond}, {line_pixels, color});
}

/// Takes marks to the screen's space.
class Projector {
public:
    explicit Projector(const World& world)
        : plane(plane_to_screen(world)),
          fit_(world.system<Shell>().fit()),
          view_(viewpoint_of(world, active_camera(world),
                             {static_cast<std::uint32_t>(fit_.size.x), static_cast<std::uint32_t>(fit_.size.y)})) {}

    /// The part of a line that is in front of the near plane, and not far outside the view.
    [[nodiscard]] std::optional<std::array<Vec2, 2>> visible_part(Where where, Vec3 from, Vec3 to) const {
        constexpr std::array<Vec4, 5> sides{{{0, 0, -1, 1}, {1, 0, 0, 2}, {-1, 0, 0, 2}, {0, 1, 0, 2}, {0, -1, 0, 2}}};
        std::array ends{to_clip(where, from), to_clip(where, to)};
        for (const Vec4 side : sides) {
            const float first = dot(side, ends[0]), second = dot(side, ends[1]);
            if (!std::isfinite(first - second) || (first < 0 && second < 0)) return std::nullopt;
            if (first < 0 || second < 0) ends[first < 0 ? 0 : 1] = mix(ends[0], ends[1], first / (first - second));
        }
        if (!(ends[0].w > 0 && ends[1].w > 0)) return std::nullopt;
        const auto on_screen = [&](Vec4 end) { return Vec2{end.x, end.y} * fit_.size * (0.5f / end.w); };
        return std::array{on_screen(ends[0]), on_screen(ends[1])};
    }

    Affine3 plane;

private:
    [[nodiscard]] Vec4 to_clip(Where where, Vec3 point) const {
        if (where == Where::volume) {
            const auto row = [&](std::size_t index) {
                return dot(view_.clip_from_world()[index], {point.x, point.y, point.z, 1});
            };
            return {row(0), row(1), row(2), row(3)};
        }
        const Vec3 place = where == Where::plane ? plane.point(point) : in_plane(fit_.to_screen({point.x, point.y}));
        return {2 * place.x / fit_.size.x, 2 * place.y / fit_.size.y, 0, 1};
    }

    CanvasFit fit_;
    draw::Viewpoint view_;
};

class DebugMarks final : public StatelessSystem {
public:
    explicit DebugMarks(World& world) : world_(world), canvas_(draw_list(world).canvas) {}

    void add(Mark mark) {
        if (marks.size() < most_marks)
            marks.push_back(std::move(mark));
        else if (!std::exchange(has_warned_, true))
            world_.assets().diagnostics().warn(
                {}, formatted("only {} debug lines and texts are drawn at a time", with_thousands(most_marks)));
    }

    void run(Phase phase, double dt) override {
        if (phase == Phase::input) {
            for (Mark& mark : marks) mark.look.seconds -= mark.was_drawn ? dt : 0;
            std::erase_if(marks, [](const Mark& mark) { return mark.was_drawn && !(mark.look.seconds > time_slack); });
        }
        if (phase == Phase::draw && (!marks.empty() || plane_ != draw::no_slot)) paint();
    }

    void restore(const std::any&) override { marks.clear(); }

    std::vector<Mark> marks;

private:
    void paint() {
        for (const auto& [slot, layer] :
             {std::pair(&plane_, draw::Canvas::plane_debug), {&screen_, draw::Canvas::screen_debug}}) {
            if (*slot == draw::no_slot) canvas_.edit_order(layer).push_back(*slot = canvas_.items.add());
            canvas_.repaint(*slot).pieces.clear();
            if (!marks.empty()) continue;
            std::erase(canvas_.edit_order(layer), *slot);
            canvas_.items.remove(std::exchange(*slot, draw::no_slot));
        }
        if (marks.empty()) return;
        const Projector projector(world_);
        // It is painted in pixels, so it undoes the camera.
        draw::CanvasItem& plane = canvas_.repaint(plane_);
        plane.transform = inverse(projector.plane);
        for (Mark& mark : marks) {
            mark.was_drawn = true;
            std::vector<draw::Piece>& pieces = (mark.where == Where::plane ? plane : canvas_.repaint(screen_)).pieces;
            const auto ends = projector.visible_part(mark.where, mark.from, mark.to);
            if (ends && mark.words.empty()) add_segment(pieces, ends->front(), ends->back(), mark.look.color);
            if (ends && !mark.words.empty()) add_words(pieces, mark, ends->front());
        }
    }

    /// Over a shadow, so that they can be read on anything.
    void add_words(std::vector<draw::Piece>& pieces, Mark& mark, Vec2 place) {
        if (!mark.shaped.layout) mark.shaped = typesetter(world_).shape(mark.words, {.size = text_pixels});
        draw::TextStyle& style = mark.shaped.style;
        if (mark.where == Where::window) {
            style.h_align = draw::HAlign::start;
            style.v_align = draw::VAlign::start;
        }
        style.color = {0, 0, 0, mark.look.color.a};
        mark.shaped.add_pieces(pieces, Rect::around(place + Vec2{1, -1}, {}));
        style.color = mark.look.color;
        mark.shaped.add_pieces(pieces, Rect::around(place, {}));
    }

    World& world_;
    draw::Canvas& canvas_;
    draw::Slot plane_ = draw::no_slot, screen_ = draw::no_slot;  ///< Only while there are marks.
    bool has_warned_ = false;
};

void add_ring(World& world, Where where, Vec3 centre, Vec3 across, Vec3 up, const debug::Look& look) {
    constexpr int sides = 48;
    const auto corner = [&](int index) {
        const float angle = 2 * pi * static_cast<float>(index) / sides;
        return centre + across * std::cos(angle) + up * std::sin(angle);
    };
    for (int side = 0; side < sides; ++side)
        world.system<DebugMarks>().add({where, corner(side), corner(side + 1), look});
}

void add_text(World& world, Where where, Vec3 place, std::string words, const debug::Look& look) {
    world.system<DebugMarks>().add({where, place, place, look, std::move(words)});
}

}  // namespace

void register_debug_marks(Registry& registry) {
    registry.add_system<DebugMarks>();
    add_debug_api(registry.api());
}

namespace debug {

void line(World& world, Vec2 from, Vec2 to, const Look& look) {
    world.system<DebugMarks>().add({Where::plane, in_plane(from), in_plane(to), look});
}

void line(World& world, Vec3 from, Vec3 to, const Look& look) {
    world.system<DebugMarks>().add({Where::volume, from, to, look});
}

void box(World& world, const Rect& place, const Look& look) {
    for (const Vec2 corner : {Vec2{place.low.x, place.high.y}, Vec2{place.high.x, place.low.y}}) {
        line(world, place.low, corner, look);
        line(world, corner, place.high, look);
    }
}

void box(World& world, const Bounds& place, const Look& look) {
    if (place.empty()) return;
    // A corner has a bit for each axis.
    const auto corner = [&](unsigned bits) {
        return Vec3{(bits & 1u ? place.high : place.low).x, (bits & 2u ? place.high : place.low).y,
                    (bits & 4u ? place.high : place.low).z};
    };
    for (unsigned bits = 0; bits < 8; ++bits)
        for (const unsigned axis : {1u, 2u, 4u})
            if ((bits & axis) == 0) line(world, corner(bits), corner(bits | axis), look);
}

void circle(World& world, Vec2 centre, float radius, const Look& look) {
    add_ring(world, Where::plane, in_plane(centre), {radius, 0, 0}, {0, radius, 0}, look);
}

void sphere(World& world, Vec3 centre, float radius, const Look& look) {
    const Vec3 x{radius, 0, 0}, y{0, radius, 0}, z{0, 0, radius};
    for (const auto& [across, up] : {std::pair(x, y), {y, z}, {z, x}})
        add_ring(world, Where::volume, centre, across, up, look);
}

void text(World& world, Vec2 place, std::string words, const Look& look) {
    add_text(world, Where::plane, in_plane(place), std::move(words), look);
}

void text(World& world, Vec3 place, std::string words, const Look& look) {
    add_text(world, Where::volume, place, std::move(words), look);
}

void screen_text(World& world, Vec2 pixel, std::string words, const Look& look) {
    add_text(world, Where::window, in_plane(pixel), std::move(words), look);
}

void clear(World& world) { world.system<DebugMarks>().marks.clear(); }

}  // namespace debug
}  // namespace osier
