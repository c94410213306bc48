#include "osier/core/names.hpp"

#include <utility>

namespace osier {

std::size_t NameTable::bucket_of(std::string_view wanted) const {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t bucket = std::hash<std::string_view>{}(wanted)&mask;
    while (buckets_[bucket] != Name{} && text(buckets_[bucket]) != wanted) bucket = (bucket + 1) & mask;
    return bucket;
}

Name NameTable::find(std::string_view text) const { return buckets_[bucket_of(text)]; }

Name NameTable::intern(std::string_view text) {
    if (text.empty()) return {};
    Name& bucket = buckets_[bucket_of(text)];
    if (bucket != Name{}) return bucket;

    const auto name = bucket = static_cast<Name>(bounds_.size() - 1);
    characters_ += text;
    bounds_.push_back(static_cast<std::uint32_t>(characters_.size()));
    if (bounds_.size() * 2 > buckets_.size()) {
        for (const Name old : std::exchange(buckets_, std::vector<Name>(buckets_.size() * 2)))
            if (old != Name{}) buckets_[bucket_of(this->text(old))] = old;
    }
    return name;
}

std::string_view NameTable::text(Name name) const {
    const auto index = std::to_underlying(name);
    return {characters_.data() + bounds_[index], bounds_[index + 1] - bounds_[index]};
}

}  // namespace osier
