#include "effects/water/links.hpp"

namespace osier::water {

void Links::arrange(std::span<const Basin> basins) {
    singles_.clear();
    for (const Basin& basin : basins)
        if (const Bounds bounds = basin.bounds(); !bounds.empty()) singles_.push_back({bounds, &basin});
    groups_.resize(2 * std::bit_ceil(singles_.size()));
    if (!singles_.empty()) split(1, singles_);
}

void Links::split(std::size_t place, std::span<Box> members) {
    Box& group = groups_[place] = members[0];
    if (members.size() == 1) return;
    Bounds corners;
    for (const Box& member : members) {
        group.bounds.include(member.bounds);
        group.first = std::min(group.first, member.first);
        corners.include(member.bounds.low);
    }
    const Vec3 spread = corners.high - corners.low;
    const auto axis = spread.x >= std::max(spread.y, spread.z) ? &Vec3::x : spread.y > spread.z ? &Vec3::y : &Vec3::z;
    const std::size_t half = members.size() / 2;
    std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Box& box) { return std::pair(box.bounds.low.*axis, box.first); });
    split(2 * place, members.first(half));
    split(2 * place + 1, members.subspan(half));
}

std::span<const Basin* const> Links::of(const Basin& basin) {
    linked_.assign(1, &basin);
    if (singles_.size() > 1) search(1, singles_.size(), basin.bounds());
    return linked_;
}

void Links::search(std::size_t place, std::size_t count, const Bounds& wanted) {
    const auto& [bounds, first] = groups_[place];
    const Vec3 overlap = min(bounds.high, wanted.high) - max(bounds.low, wanted.low);
    const bool is_full = linked_.size() == draw::Water::most_sheets;
    if (std::min({overlap.x, overlap.y, overlap.z}) < 0 || (is_full && first > linked_.back())) return;
    if (count == 1) {
        if (!linked_[0]->links_with(*first)) return;
        if (is_full) linked_.pop_back();
        linked_.insert(std::ranges::upper_bound(linked_.begin() + 1, linked_.end(), first), first);
        return;
    }
    // The half with the first basin goes first, as what it finds may rule out the other.
    const std::array counts{count / 2, count - count / 2};
    const std::size_t sooner = groups_[2 * place].first == first ? 0 : 1;
    for (const std::size_t half : {sooner, 1 - sooner}) search(2 * place + half, counts[half], wanted);
}

}  // namespace osier::water
