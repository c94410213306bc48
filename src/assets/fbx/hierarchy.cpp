#include "assets/fbx/hierarchy.hpp"

namespace osier::fbx {
namespace {

/// assimp walks the nodes on the machine's stack.
constexpr std::size_t most_depth = 1024;

constexpr auto placement_properties =
    std::to_array<std::pair<std::string_view, Vec3 Placement::*>>({{"Lcl Translation", &Placement::translation},
                                                                   {"Lcl Rotation", &Placement::rotation},
                                                                   {"Lcl Scaling", &Placement::scaling},
                                                                   {"PreRotation", &Placement::pre_rotation},
                                                                   {"PostRotation", &Placement::post_rotation},
                                                                   {"RotationOffset", &Placement::rotation_offset},
                                                                   {"RotationPivot", &Placement::rotation_pivot},
                                                                   {"ScalingOffset", &Placement::scaling_offset},
                                                                   {"ScalingPivot", &Placement::scaling_pivot}});
constexpr std::array<std::string_view, 6> rotation_orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};

Quat turn_of(Vec3 degrees, std::string_view order) {
    Quat turn;
    for (const char letter : order) {
        const Vec3 axis = letter == 'x' ? Vec3{1, 0, 0} : letter == 'y' ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
        turn = axis_angle(axis, to_radians(dot(axis, degrees))) * turn;
    }
    return turn;
}

int parent_of(const Element& model) {
    for (const auto& [owner, property] : model.owners)
        if (owner->record.name == "Model" && property.empty()) return static_cast<int>(owner->index);
    return -1;
}

bool is_sheared(const Affine3& map) {
    const Vec3 x = normalize(map.x_axis()), y = normalize(map.y_axis()), z = normalize(map.z_axis());
    return std::max({std::abs(dot(x, y)), std::abs(dot(y, z)), std::abs(dot(z, x))}) > 0.005f;
}

}  // namespace

Vec3 Placement::* Placement::member_for(std::string_view property) {
    for (const auto& [name, member] : placement_properties)
        if (name == property) return member;
    return nullptr;
}

Hierarchy::Hierarchy(Document& document) : document_(&document), elements_(document.all("Model")) {
    for (const Element* element : elements_) {
        Node& node = nodes_.emplace_back(parent_of(*element));
        for (const auto& [name, member] : placement_properties)
            node.rest.*member = element->vector(name, node.rest.*member);

        node.has_fixed_turns =
            element->number("RotationActive", 1) != 0 && element->number("RotationSpaceForLimitOnly") == 0;
        const double order = node.has_fixed_turns ? element->number("RotationOrder") : 0;
        const bool is_euler = order >= 0 && order < static_cast<double>(rotation_orders.size());
        if (!is_euler) document.lacks("the spheric rotation order is read as XYZ", *element);
        node.rotation_order = rotation_orders[is_euler ? static_cast<std::size_t>(order) : 0];

        const double inheritance = node.parent < 0 ? 1 : element->number("InheritType", 1);
        if (inheritance == 0 || inheritance == 2)
            node.inheritance = inheritance == 0 ? Inheritance::along_own_axes : Inheritance::ignored;
    }
    read_axes();
    choose_units();
}

void Hierarchy::read_axes() {
    const Element& settings = document_->settings();
    const auto row = [&](const std::string& key, double usual) {
        const double axis = settings.number(key, usual);
        const float sign = settings.number(key + "Sign", 1) < 0 ? -1 : 1;
        return Vec4{axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0, 0};
    };
    axes_ = {{row("CoordAxis", 0), row("UpAxis", 1), row("FrontAxis", 2)}};
    if (axes_.determinant() == 0) refuse("its up, front and right axes are not three different ones");
    metres_ = static_cast<float>(settings.number("UnitScaleFactor", 1) / 100);
    if (!(metres_ > 1e-9f && metres_ < 1e9f)) refuse("its unit of length is out of range");
}

void Hierarchy::choose_units() {
    const bool from_blender = document_->is_from_blender();
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        std::size_t root = node;
        for (std::size_t depth = 1; nodes_[root].parent >= 0; ++depth) {
            if (depth == most_depth)
                refuse(formatted("the parents of '{}' form a cycle, or are over the limit of {} deep",
                                 elements_[node]->name, most_depth),
                       ErrorCode::over_limit);
            root = static_cast<std::size_t>(nodes_[root].parent);
        }
        // Blender makes centimetres of its metres by scaling each root by 100, which bones would pass on.
        const float scale = std::abs(nodes_[root].rest.scaling.x);
        const bool holds_metres = from_blender && std::abs(std::log(scale * metres_)) < std::abs(std::log(scale));
        nodes_[node].metres = holds_metres ? 1 : metres_;
    }
}

Affine3 Hierarchy::conversion(std::size_t node) const {
    return Affine3::scaling(Vec3{1, 1, 1} * nodes_[node].metres) * axes_;
}

Affine3 Hierarchy::geometry_offset(std::size_t node) const {
    const Element& element = *elements_[node];
    return Transform3D{element.vector("GeometricTranslation"), from_euler_degrees(element.vector("GeometricRotation")),
                       element.vector("GeometricScaling", {1, 1, 1})}
        .matrix();
}

void Hierarchy::inherit_scale(std::size_t index, Transform3D& transform) {
    Node& node = nodes_[index];
    node.whole_scale = transform.scale;
    if (!undoes_scale(index)) return;
    const Node& parent = nodes_[static_cast<std::size_t>(node.parent)];
    node.scale_from_above = node.inheritance == Inheritance::ignored ? parent.scale_from_above : parent.whole_scale;
    node.whole_scale = transform.scale * node.scale_from_above;

    // Our nodes always take their parent's whole matrix, so its scale is divided out before this one turns.
    const Vec3 above = parent.whole_scale, sizes = abs(above);
    if (std::min({sizes.x, sizes.y, sizes.z}) < 1e-12f) {
        if (node.inheritance == Inheritance::ignored)
            document_->lacks("scale inheritance (InheritType) cannot ignore a parent's scale of zero",
                             *elements_[index]);
        return;
    }
    if (above.x == above.y && above.y == above.z) {
        transform.scale = node.whole_scale * (1 / above.x);
        return;
    }
    const Affine3 undone = Affine3::scaling({1 / above.x, 1 / above.y, 1 / above.z}) *
                           Transform3D{.rotation = transform.rotation}.matrix();
    if (is_sheared(undone))
        document_->lacks(
            "scale inheritance (InheritType, or segment scale compensation) is only approximate under a parent that "
            "is scaled unevenly",
            *elements_[index]);
    const Transform3D nearest = Transform3D::from_matrix(undone);
    transform.rotation = nearest.rotation;
    transform.scale = nearest.scale * node.whole_scale;
}

Transform3D Hierarchy::place(std::size_t index, const Placement& placement) {
    const Node& node = nodes_[index];
    Quat turn = turn_of(placement.rotation, node.rotation_order);
    if (node.has_fixed_turns)
        turn =
            from_euler_degrees(placement.pre_rotation) * turn * conjugate(from_euler_degrees(placement.post_rotation));
    // The origin is scaled about one pivot, and then turned about the other.
    const Vec3 scaled =
        placement.scaling_offset + placement.scaling_pivot - placement.scaling_pivot * placement.scaling;
    Transform3D local{placement.translation + placement.rotation_offset + placement.rotation_pivot +
                          rotate(turn, scaled - placement.rotation_pivot),
                      turn, placement.scaling};
    inherit_scale(index, local);

    const float outer_metres = node.parent < 0 ? metres_ : node.metres;
    const Vec3 axis = axes_.direction(local.rotation.xyzw().xyz()) * axes_.determinant();
    const Transform3D converted{
        axes_.direction(local.position) * outer_metres, normalize(Quat{axis.x, axis.y, axis.z, local.rotation.w}),
        axes_.direction(local.scale) * axes_.direction({1, 1, 1}) * (outer_metres / node.metres)};
    std::ignore = checked_float(length(converted.position) + length(converted.scale), *elements_[index]);
    return converted;
}

}  // namespace osier::fbx
