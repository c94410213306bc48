#include "core/elf.hpp"

#include <elf.h>

#include <cstring>

namespace osier::os {

/// Zeros, if it is not all inside the file.
template <class T>
T Elf::read(std::uint64_t offset) const {
    T value{};
    if (offset <= bytes_.size() && bytes_.size() - offset >= sizeof value)
        std::memcpy(&value, bytes_.data() + offset, sizeof value);
    return value;
}

std::optional<Elf> Elf::of(std::string bytes) {
    if (!bytes.starts_with(ELFMAG "\2")) return std::nullopt;
    Elf elf(std::move(bytes));
    const auto header = elf.read<Elf64_Ehdr>(0);
    std::vector<Elf64_Phdr> segments;
    for (std::uint64_t index = 0; index < header.e_phnum; ++index) {
        const Elf64_Phdr& segment =
            segments.emplace_back(elf.read<Elf64_Phdr>(header.e_phoff + index * sizeof segment));
        if (segment.p_type == PT_DYNAMIC) elf.dynamic_ = segment.p_offset;
        elf.loaded_end_ = std::max(elf.loaded_end_, segment.p_offset + segment.p_filesz);
    }
    if (elf.dynamic_ == 0 || elf.loaded_end_ > elf.bytes_.size()) return std::nullopt;
    for (std::uint64_t at = elf.dynamic_; elf.read<Elf64_Dyn>(at).d_tag != DT_NULL; at += sizeof(Elf64_Dyn)) {
        const auto entry = elf.read<Elf64_Dyn>(at);
        for (const Elf64_Phdr& segment : segments)
            if (entry.d_tag == DT_STRTAB && segment.p_type == PT_LOAD &&
                entry.d_un.d_ptr - segment.p_vaddr < segment.p_filesz)
                elf.strings_ = entry.d_un.d_ptr - segment.p_vaddr + segment.p_offset;
    }
    return elf;
}

std::vector<std::size_t> Elf::strings_of(std::initializer_list<std::int64_t> tags) const {
    std::vector<std::size_t> offsets;
    for (std::uint64_t at = dynamic_; read<Elf64_Dyn>(at).d_tag != DT_NULL; at += sizeof(Elf64_Dyn))
        if (const auto entry = read<Elf64_Dyn>(at);
            std::ranges::contains(tags, entry.d_tag) && strings_ + entry.d_un.d_val < bytes_.size())
            offsets.push_back(strings_ + entry.d_un.d_val);
    return offsets;
}

std::vector<std::string> Elf::needed() const {
    std::vector<std::string> names;
    for (const std::size_t offset : strings_of({DT_NEEDED})) names.emplace_back(&bytes_[offset]);
    return names;
}

std::string Elf::search_path() const {
    const std::vector<std::size_t> found = strings_of({DT_RUNPATH, DT_RPATH});
    return found.empty() ? "" : &bytes_[found[0]];
}

bool Elf::set_search_path(std::string_view path) {
    if (search_path().size() < path.size()) return false;
    // What is left of the old one stays, since a symbol's name may share its end.
    for (const std::size_t offset : strings_of({DT_RUNPATH, DT_RPATH}))
        if (std::strlen(&bytes_[offset]) >= path.size()) *std::ranges::copy(path, &bytes_[offset]).out = '\0';
    return true;
}

void Elf::forget_folders() {
    for (const std::size_t offset : strings_of({DT_NEEDED}))
        if (const std::string path = &bytes_[offset]; path.contains('/'))
            *std::ranges::copy(path.substr(path.rfind('/') + 1), &bytes_[offset]).out = '\0';
}

std::string Elf::stripped() && {
    auto header = read<Elf64_Ehdr>(0);
    header.e_shoff = header.e_shnum = header.e_shstrndx = 0;
    std::memcpy(bytes_.data(), &header, sizeof header);
    bytes_.resize(loaded_end_);
    return std::move(bytes_);
}

}  // namespace osier::os
