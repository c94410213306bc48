#include "osier/assets/mesh.hpp"

namespace osier {
namespace {

std::uint32_t add_vertex(Surface& surface, Vec3 position, Vec3 normal, Vec2 uv) {
    surface.vertices.push_back({.position = position, .normal = normal, .uv0 = uv, .uv1 = uv});
    return static_cast<std::uint32_t>(surface.vertices.size() - 1);
}

Vec2 projected_uv(Vec3 point, Vec3 normal) {
    const Vec3 lean = abs(normal);
    if (lean.y >= lean.x && lean.y >= lean.z) return {0.5f + point.x, 0.5f + point.z};
    return {0.5f + (lean.x >= lean.z ? point.z : point.x), 0.5f + point.y};
}

/// A flat convex face, whose corners go counter-clockwise.
void add_face(Surface& surface, const std::vector<Vec3>& corners, Vec2 (*uv_of)(Vec3, Vec3) = projected_uv) {
    const Vec3 normal =
        normalize(cross(corners[corners.size() / 3] - corners[0], corners[corners.size() * 2 / 3] - corners[0]));
    const auto first = static_cast<std::uint32_t>(surface.vertices.size());
    for (const Vec3 corner : corners) add_vertex(surface, corner, normal, uv_of(corner, normal));
    for (std::uint32_t i = 2; i < corners.size(); ++i)
        surface.indices.append_range(std::array{first, first + i - 1, first + i});
}

/// A point of the outline that is turned about Y.
struct Ring {
    float radius, y;
    Vec2 normal;  ///< Outward and up.
    float v;
};

Vec3 around_y(float radius, float y, float turns) {
    return {radius * std::cos(2 * pi * turns), y, -radius * std::sin(2 * pi * turns)};
}

/// `rings` go from the top down.
void add_lathe(Surface& surface, const std::vector<Ring>& rings, std::uint32_t segments) {
    for (std::size_t row = 0; row < rings.size(); ++row) {
        const Ring& ring = rings[row];
        for (std::uint32_t column = 0; column <= segments; ++column) {
            const float u = static_cast<float>(column) / static_cast<float>(segments),
                        turns = column == segments ? 0 : u;
            const Vec3 normal = normalize(around_y(ring.normal.x, ring.normal.y, turns));
            const std::uint32_t here = add_vertex(surface, around_y(ring.radius, ring.y, turns), normal, {u, ring.v});
            if (row == 0 || column == 0) continue;
            const std::uint32_t above = here - segments - 1;
            if (ring.radius > 0) surface.indices.append_range(std::array{above - 1, here - 1, here});
            if (rings[row - 1].radius > 0) surface.indices.append_range(std::array{above - 1, here, above});
        }
    }
}

/// A disc that faces away from the origin.
void add_cap(Surface& surface, float y, std::uint32_t segments) {
    std::vector<Vec3> corners;
    corners.reserve(segments);
    for (std::uint32_t i = 0; i < segments; ++i)
        corners.push_back(around_y(0.5f, y, std::copysign(static_cast<float>(i) / static_cast<float>(segments), y)));
    add_face(surface, corners);
}

/// Two half spheres whose centres are `stretch` above and below the origin.
void add_round(Surface& surface, float stretch, int bands_per_half) {
    std::vector<Ring> rings;
    for (const int half : {0, 1}) {
        for (int band = half == 1 && stretch == 0 ? 1 : 0; band <= bands_per_half; ++band) {
            const int step = half * bands_per_half + band;
            const float angle = pi * static_cast<float>(step) / static_cast<float>(2 * bands_per_half);
            const Vec2 normal{step % (2 * bands_per_half) == 0 ? 0 : std::sin(angle), std::cos(angle)};
            const float along = angle / 2 + (half == 1 ? 2 * stretch : 0);
            rings.push_back({normal.x / 2, normal.y / 2 + (half == 1 ? -stretch : stretch), normal,
                             along / (pi / 2 + 2 * stretch)});
        }
    }
    add_lathe(surface, rings, 36);
}

/// `base` goes counter-clockwise seen from the apex.
void add_pyramid(Surface& surface, std::vector<Vec3> base, Vec3 apex) {
    for (std::size_t i = 0; i < base.size(); ++i) add_face(surface, {base[i], base[(i + 1) % base.size()], apex});
    std::ranges::reverse(base);
    add_face(surface, base);
}

/// `outline` goes counter-clockwise in XY.
void add_prism(Surface& surface, const std::vector<Vec2>& outline, float z) {
    std::vector<Vec3> front, back;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i], b = outline[(i + 1) % outline.size()];
        add_face(surface, {{a.x, a.y, z}, {a.x, a.y, -z}, {b.x, b.y, -z}, {b.x, b.y, z}});
        front.push_back({a.x, a.y, z});
        back.insert(back.begin(), {a.x, a.y, -z});
    }
    add_face(surface, front);
    add_face(surface, back);
}

constexpr float h = 0.5f;

struct Shape {
    std::string_view name;
    void (*build)(Surface&);
};

constexpr auto builtin_shapes = std::to_array<Shape>({
    {"__cube__", [](Surface& s) { add_prism(s, {{-h, -h}, {h, -h}, {h, h}, {-h, h}}, h); }},
    {"__quad__",
     [](Surface& s) {
         add_face(s, {{-h, -h, 0}, {h, -h, 0}, {h, h, 0}, {-h, h, 0}},
                  [](Vec3 p, Vec3) { return Vec2{p.x + h, h - p.y}; });
     }},
    {"__plane__",
     [](Surface& s) {
         add_face(s, {{-h, 0, h}, {h, 0, h}, {h, 0, -h}, {-h, 0, -h}},
                  [](Vec3 p, Vec3) { return Vec2{p.x + h, h - p.z}; });
     }},
    {"__sphere__", [](Surface& s) { add_round(s, 0, 12); }},
    {"__capsule__", [](Surface& s) { add_round(s, 0.25f, 14); }},
    {"__cylinder__",
     [](Surface& s) {
         add_lathe(s, {{h, h, {1, 0}, 0}, {h, -h, {1, 0}, 1}}, 108);
         add_cap(s, h, 108);
         add_cap(s, -h, 108);
     }},
    {"__cone__",
     [](Surface& s) {
         add_lathe(s, {{0, 0.6f, {1.1f, h}, 0}, {h, -h, {1.1f, h}, 1}}, 36);
         add_cap(s, -h, 36);
     }},
    {"__sq_pyr__",
     [](Surface& s) { add_pyramid(s, {{-h, -h, h}, {h, -h, h}, {h, -h, -h}, {-h, -h, -h}}, {0, 0.65f, 0}); }},
    {"__tri_pyr__", [](Surface& s) { add_pyramid(s, {{-h, -h, h}, {h, -h, h}, {0, -h, -0.6f}}, {0, 0.6f, 0}); }},
    {"__tri_prism__", [](Surface& s) { add_prism(s, {{-h, -h}, {h, -h}, {0, h}}, 0.4f); }},
});

}  // namespace

std::span<const std::string_view> builtin_mesh_names() {
    static constexpr auto names =
        std::apply([](const auto&... shape) { return std::array{shape.name...}; }, builtin_shapes);
    return names;
}

std::optional<Mesh> builtin_mesh(std::string_view name) {
    const auto* shape = std::ranges::find(builtin_shapes, name, &Shape::name);
    if (shape == builtin_shapes.end()) return std::nullopt;
    Mesh mesh{.name = std::string(name)};
    shape->build(mesh.surfaces.emplace_back());
    mesh.measure();
    return mesh;
}

}  // namespace osier
