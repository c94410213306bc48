#include "osier/core/pack.hpp"

#include <cstring>

#include "osier/core/hash.hpp"
#include "osier/core/os.hpp"

namespace osier {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::array<char, 8> pack_signature{'O', 'S', 'I', 'E', 'R', 'P', 'A', 'K'};

struct PackHeader {
    std::array<char, 8> signature = pack_signature;
    std::uint32_t version = pack_version;
    std::uint32_t index_bytes = 0;
    std::uint64_t index_checksum = 0;
};

/// In the index, before its path. The files follow the index in the same order.
struct PackRecord {
    std::uint64_t size = 0, checksum = 0, path_bytes = 0;
};

std::uint64_t checksum_of(std::string_view bytes) {
    Hasher hasher;
    hasher.add_bytes(std::as_bytes(std::span(bytes)));
    return hasher.digest();
}

std::string_view bytes_of_plain(const auto& plain) { return {reinterpret_cast<const char*>(&plain), sizeof plain}; }

class PackedFile final : public OpenFile {
public:
    PackedFile(std::shared_ptr<const OpenFile> pack, std::uint64_t start, const PackRecord& record)
        : checksum(record.checksum), pack_(std::move(pack)), start_(start), size_(record.size) {}

    [[nodiscard]] std::uint64_t size() const override { return size_; }
    std::size_t read(std::uint64_t offset, std::span<char> bytes) const override {
        if (offset >= size_) return 0;
        return pack_->read(start_ + offset, bytes.first(std::min<std::uint64_t>(bytes.size(), size_ - offset)));
    }

    const std::uint64_t checksum;

private:
    std::shared_ptr<const OpenFile> pack_;
    std::uint64_t start_, size_;
};

}  // namespace

struct Pack::Contents {
    [[nodiscard]] std::unexpected<Error> damaged(std::string_view how) const {
        return fail(ErrorCode::bad_file, formatted("the pack {} is damaged: {}", path, how));
    }

    std::string path;
    std::map<std::string, std::shared_ptr<const PackedFile>, std::less<>> files;
};

namespace {

class PackMount final : public Mount {
public:
    PackMount(std::shared_ptr<const Pack::Contents> contents, std::string folder)
        : contents_(std::move(contents)), folder_(std::move(folder)) {}

    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t most_bytes) const override {
        const auto file = find(path);
        if (!file) return fail(ErrorCode::not_found, "there is no such file");
        if (file->size() > most_bytes) return fail(ErrorCode::over_limit, "the file is over the size limit");
        std::string bytes(file->size(), '\0');
        if (file->read(0, bytes) != bytes.size() || checksum_of(bytes) != file->checksum) return mismatch(path);
        return bytes;
    }

    [[nodiscard]] Result<std::shared_ptr<const OpenFile>> open(std::string_view path) const override {
        auto file = find(path);
        if (!file) return fail(ErrorCode::not_found, "there is no such file");
        Hasher hasher;
        std::vector<char> block(1 << 16);
        for (std::uint64_t offset = 0; offset < file->size(); offset += block.size())
            hasher.add_bytes(std::as_bytes(std::span(block).first(file->read(offset, block))));
        if (hasher.digest() != file->checksum) return mismatch(path);
        return file;
    }

    [[nodiscard]] std::vector<std::string> list() const override {
        std::vector<std::string> paths;
        for (const std::string& path : std::views::keys(contents_->files))
            if (path.starts_with(folder_)) paths.push_back(path.substr(folder_.size()));
        return paths;
    }

    [[nodiscard]] std::uint64_t stamp(std::string_view path) const override { return find(path) ? 1 : 0; }

private:
    [[nodiscard]] std::shared_ptr<const PackedFile> find(std::string_view path) const {
        const auto found = contents_->files.find(folder_ + std::string(path));
        return found == contents_->files.end() ? nullptr : found->second;
    }
    [[nodiscard]] std::unexpected<Error> mismatch(std::string_view path) const {
        return contents_->damaged(formatted("{}{} does not match its checksum", folder_, path));
    }

    std::shared_ptr<const Pack::Contents> contents_;
    std::string folder_;
};

}  // namespace

Result<std::string> make_pack(const std::map<std::string, std::string>& files) {
    std::string index;
    std::size_t size = sizeof(PackHeader);
    for (const auto& [path, bytes] : files) {
        index.append(bytes_of_plain(PackRecord{bytes.size(), checksum_of(bytes), path.size()})).append(path);
        size += bytes.size();
    }
    if (size + index.size() > limits::binary_file_bytes)
        return fail(ErrorCode::over_limit, "the game's files are over the limit of 2 GiB for a pack");
    std::string pack;
    pack.reserve(size + index.size());
    pack.append(bytes_of_plain(
        PackHeader{.index_bytes = static_cast<std::uint32_t>(index.size()), .index_checksum = checksum_of(index)}));
    pack.append(index);
    for (const std::string& bytes : std::views::values(files)) pack.append(bytes);
    return pack;
}

Result<Pack> Pack::open(const std::filesystem::path& path) {
    const auto file = os::open_file(path);
    if (!file) return fail(file);
    const auto contents = std::make_shared<Contents>(path.string());
    const std::uint64_t size = (*file)->size();
    PackHeader header{.signature = {}};
    const bool has_header = (*file)->read(0, {reinterpret_cast<char*>(&header), sizeof header}) == sizeof header;
    if (!has_header || header.signature != pack_signature) return contents->damaged("it does not start as a pack does");
    if (header.version != pack_version)
        return fail(ErrorCode::unsupported, formatted("the pack {} is of version {}, and this Osier reads version {}",
                                                      path.string(), header.version, pack_version));
    std::uint64_t start = sizeof header + std::uint64_t{header.index_bytes};
    if (start > size) return contents->damaged("it has been cut short");
    std::string index(header.index_bytes, '\0');
    (*file)->read(sizeof header, index);
    if (checksum_of(index) != header.index_checksum) return contents->damaged("its index does not match its checksum");

    for (std::string_view rest = index; !rest.empty();) {
        PackRecord record;
        std::memcpy(&record, rest.data(), std::min(sizeof record, rest.size()));
        if (rest.size() < sizeof record || record.path_bytes > rest.size() - sizeof record)
            return contents->damaged("its index makes no sense");
        if (record.size > size - start) return contents->damaged("it has been cut short");
        contents->files.emplace(rest.substr(sizeof record, record.path_bytes),
                                std::make_shared<const PackedFile>(*file, start, record));
        rest.remove_prefix(sizeof record + record.path_bytes);
        start += record.size;
    }
    return Pack(contents);
}

std::unique_ptr<Mount> Pack::mount(std::string folder) const {
    return std::make_unique<PackMount>(contents_, std::move(folder));
}

}  // namespace osier
