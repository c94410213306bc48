#include "draw/text/face.hpp"

#include FT_OUTLINE_H

namespace osier::draw {
namespace {

/// Turns a glyph's contours into curves that never turn back.
struct Tracer {
    static Tracer& of(void* user) { return *static_cast<Tracer*>(user); }
    [[nodiscard]] Vec2 ems(const FT_Vector* point) const {
        return Vec2{static_cast<float>(point->x), static_cast<float>(point->y)} * unit;
    }

    void add(Vec2 control, Vec2 to) {
        bounds = {min(bounds.low, to), max(bounds.high, to)};
        // A level curve covers nothing. Rounding must not leave the control point beyond an end.
        if (pen.y != to.y) curves.push_back({pen, min(max(control, min(pen, to)), max(pen, to)), to});
        pen = to;
    }

    void quadratic(Vec2 control, Vec2 to) {
        const Vec2 from = pen;
        const auto turn = [](float start, float middle, float end) {
            return (middle - start) * (end - middle) < 0 ? (start - middle) / (start - 2 * middle + end) : 1;
        };
        const auto blossom = [&](float s, float t) { return mix(mix(from, control, s), mix(control, to, s), t); };
        const float in_x = turn(from.x, control.x, to.x), in_y = turn(from.y, control.y, to.y);
        float done = 0;
        for (const float stop : {std::min(in_x, in_y), std::max(in_x, in_y), 1.0f}) {
            if (stop > done) add(blossom(done, stop), stop == 1 ? to : blossom(stop, stop));
            done = stop;
        }
    }

    void cubic(Vec2 first, Vec2 second, Vec2 to) {
        constexpr float tolerance = 2e-4f, most_parts = 16;
        const Vec2 from = pen;
        const auto blossom = [&](float r, float s, float t) {
            const Vec2 middle = mix(first, second, r);
            return mix(mix(mix(from, first, r), middle, s), mix(middle, mix(second, to, r), s), t);
        };
        // How far one quadratic strays from it, which falls with the cube of the number of parts.
        const float error = length(to - from + (first - second) * 3) * std::numbers::sqrt3_v<float> / 36;
        const float parts = std::clamp(std::ceil(std::cbrt(error / tolerance)), 1.0f, most_parts);
        for (int part = 1; part <= static_cast<int>(parts); ++part) {
            const float s = static_cast<float>(part - 1) / parts, t = static_cast<float>(part) / parts;
            const Vec2 end = t == 1 ? to : blossom(t, t, t);
            quadratic((blossom(s, s, t) + blossom(s, t, t)) * 0.75f - (pen + end) * 0.25f, end);
        }
    }

    std::vector<Bezier>& curves;
    float unit;
    Vec2 pen;
    Rect bounds{{Bounds::huge, Bounds::huge}, {-Bounds::huge, -Bounds::huge}};
};

constexpr FT_Outline_Funcs tracing{
    .move_to =
        [](const FT_Vector* to, void* user) {
            Tracer::of(user).pen = Tracer::of(user).ems(to);
            return 0;
        },
    .line_to =
        [](const FT_Vector* to, void* user) {
            Tracer& tracer = Tracer::of(user);
            tracer.add(mix(tracer.pen, tracer.ems(to), 0.5f), tracer.ems(to));
            return 0;
        },
    .conic_to =
        [](const FT_Vector* control, const FT_Vector* to, void* user) {
            Tracer& tracer = Tracer::of(user);
            tracer.quadratic(tracer.ems(control), tracer.ems(to));
            return 0;
        },
    .cubic_to =
        [](const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* user) {
            Tracer& tracer = Tracer::of(user);
            tracer.cubic(tracer.ems(first), tracer.ems(second), tracer.ems(to));
            return 0;
        }};

}  // namespace

std::unique_ptr<Face> Face::open(FT_Library library, Blob file, int index, std::vector<Bezier>& curves) {
    unsigned size = 0;
    const auto* bytes = reinterpret_cast<const FT_Byte*>(hb_blob_get_data(file.get(), &size));
    FT_Face opened = nullptr;
    if (FT_New_Memory_Face(library, bytes, size, index, &opened) != 0) return nullptr;
    auto face = std::make_unique<Face>();
    face->file_ = std::move(file);
    face->outlines_.reset(opened);
    if (!FT_IS_SCALABLE(opened) || opened->units_per_EM == 0) return nullptr;

    const Owned<hb_face_t, hb_face_destroy> tables(hb_face_create(face->file_.get(), static_cast<unsigned>(index)));
    if (hb_face_get_glyph_count(tables.get()) == 0) return nullptr;
    face->shaper_.reset(hb_font_create(tables.get()));
    hb_font_set_scale(face->shaper(), opened->units_per_EM, opened->units_per_EM);
    face->unit_ = 1 / static_cast<float>(opened->units_per_EM);
    face->curves_ = &curves;
    face->line_height = opened->height > 0 ? face->ems(opened->height) : 1;
    // The gap between lines is shared above and below.
    face->ascent = (face->line_height + face->ems(opened->ascender + opened->descender)) / 2;
    return face;
}

bool Face::has(char32_t code_point) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(shaper(), code_point, &glyph) != 0;
}

Face::Outline Face::outline(std::uint32_t glyph) {
    const auto [known, is_new] = known_.try_emplace(glyph);
    if (!is_new || FT_Load_Glyph(outlines_.get(), glyph, FT_LOAD_NO_SCALE) != 0) return known->second;
    const auto first = static_cast<std::uint32_t>(curves_->size());
    Tracer tracer{*curves_, unit_};
    if (FT_Outline_Decompose(&outlines_->glyph->outline, &tracing, &tracer) != 0) curves_->resize(first);
    return known->second = {tracer.bounds, first, static_cast<std::uint32_t>(curves_->size()) - first};
}

}  // namespace osier::draw
