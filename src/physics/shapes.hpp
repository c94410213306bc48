#pragma once

#include "osier/physics/physics.hpp"
#include "physics/jolt.hpp"

namespace osier::physics {

/// The bits of the user data of a shape that is no compound.
inline constexpr std::uint64_t one_way_bit = 1, outlined_bit = 2;

/// Lets bodies that have the same primitive or mesh, at one scale, share what is made of it.
class SharedShapes {
public:
    /// `variant` and `half_depth` are all else that it depends on.
    [[nodiscard]] ShapeRef& entry(const Shape& shape, const Affine3& stretch, std::uint64_t variant, float half_depth);

private:
    using Key = std::tuple<const Mesh*, Shape::Kind, std::array<float, 6>, std::array<float, 16>, std::uint64_t>;
    std::map<Key, std::pair<std::shared_ptr<const Mesh>, ShapeRef>> shapes_;
    std::size_t sweep_at_ = 16;
};

/// Makes one of Jolt's shapes out of pieces, with their scale baked in. Its mass is its volume, or in 2D its area.
class ShapeBuilder {
public:
    /// What `moves` by itself can't be hollow, and gets edges that are slightly rounded, which is faster.
    /// Convex shapes are made `inset` metres smaller on every side.
    ShapeBuilder(Units units, bool moves, SharedShapes& shared, float inset = 0)
        : units_(units), moves_(moves), inset_(inset), shared_(shared) {}

    /// Call it for every piece before any is added. Their places are in the body's pose.
    void make_room_for(const Piece& piece);
    /// Returns null, or why the piece was left out or is not exact.
    const char* add(const Piece& piece);
    /// Null if nothing was added.
    [[nodiscard]] ShapeRef finish() const;

    [[nodiscard]] std::size_t size() const { return parts_.size(); }

private:
    struct Part {
        ShapeRef shape;
        Pose pose;  ///< In metres.
    };

    /// Null for one that has no exact form at this scale.
    [[nodiscard]] ShapeRef primitive(const Shape& shape, const Affine3& stretch) const;
    [[nodiscard]] ShapeRef hull(std::span<const Vec3> corners, const Affine3& stretch) const;
    [[nodiscard]] ShapeRef triangles(const Mesh& mesh, const Affine3& stretch) const;
    [[nodiscard]] ShapeRef created(JPH::ShapeSettings& settings) const;
    [[nodiscard]] float rounding(float half_thickness) const;
    [[nodiscard]] float shrunk(float half) const { return half - std::min(inset_, half / 10); }
    [[nodiscard]] Vec3 shrunk(Vec3 half) const { return {shrunk(half.x), shrunk(half.y), shrunk(half.z)}; }

    Units units_;
    bool moves_;
    float inset_;
    SharedShapes& shared_;
    std::uint64_t bits_ = 0;  ///< Of the piece being added.
    float half_depth_ = 0;    ///< Of every prism, in 2D.
    std::vector<Part> parts_;
};

}  // namespace osier::physics
