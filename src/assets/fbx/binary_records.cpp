#include <zlib.h>

#include "assets/fbx/records.hpp"
#include "assets/importing.hpp"
#include "osier/core/limits.hpp"
#include "osier/core/strings.hpp"

namespace osier::fbx {
namespace {

/// No zlib stream unpacks to more than this many times its size.
constexpr std::size_t most_compression = 1032;

class BinaryParser {
public:
    explicit BinaryParser(std::string_view bytes) : bytes_(bytes), at_(binary_signature.size()) {}

    Record run() {
        if (next<std::uint8_t>() != 0) refuse("big-endian FBX files are not read", ErrorCode::unsupported);
        const auto version = next<std::uint32_t>();
        check_version(version);
        has_wide_offsets_ = version >= 7500;
        Record file;
        while (std::optional<Record> child = record(0)) file.children.push_back(std::move(*child));
        return file;
    }

private:
    [[noreturn]] void damaged(std::string_view problem) const {
        refuse(formatted("the file is damaged near byte {}: {}", at_, problem));
    }

    std::string_view take(std::uint64_t count) {
        if (count > bytes_.size() - at_) refuse(formatted("the file is cut short, or damaged near byte {}", at_));
        return bytes_.substr(std::exchange(at_, at_ + count), count);
    }

    template <class T>
    T next() {
        return read_as<T>(&take(sizeof(T)).front());
    }

    std::uint64_t offset() { return has_wide_offsets_ ? next<std::uint64_t>() : next<std::uint32_t>(); }

    void reserve(std::size_t bytes) {
        if (bytes > budget_) refuse("its data is over the limit of 2 GiB", ErrorCode::over_limit);
        budget_ -= bytes;
    }

    /// Nothing for the empty record that ends a list.
    std::optional<Record> record(std::size_t depth) {
        const std::uint64_t end = offset(), argument_count = offset(), argument_bytes = offset();
        Record read{take(next<std::uint8_t>())};
        if (end == 0 && read.name.empty()) return std::nullopt;
        if (depth >= limits::value_depth) damaged(formatted("records nest over {} deep", limits::value_depth));

        reserve(sizeof(Record));
        const std::size_t start = at_;
        for (std::uint64_t i = 0; i < argument_count; ++i) argument(read);
        if (at_ - start != argument_bytes) damaged("a record's values have the wrong length");
        while (at_ < end) {
            std::optional<Record> child = record(depth + 1);
            if (!child) break;
            read.children.push_back(std::move(*child));
        }
        if (at_ != end) damaged("a record has the wrong length");
        return read;
    }

    void argument(Record& record) {
        const auto whole = [&](std::int64_t value) { record.arguments.push_back({static_cast<double>(value), value}); };
        reserve(sizeof(Argument));
        switch (next<char>()) {
            case 'B':
            case 'C':
            case 'Z': return whole(next<std::uint8_t>());
            case 'Y': return whole(next<std::int16_t>());
            case 'I': return whole(next<std::int32_t>());
            case 'L': return whole(next<std::int64_t>());
            case 'F': return record.arguments.push_back({next<float>()});
            case 'D': return record.arguments.push_back({next<double>()});
            case 'R':
            case 'S': return record.arguments.push_back({.text = take(next<std::uint32_t>()), .is_text = true});
            case 'b':
            case 'c': return array<std::uint8_t>(record.array);
            case 'i': return array<std::int32_t>(record.array);
            case 'l': return array<std::int64_t>(record.array);
            case 'f': return array<float>(record.array);
            case 'd': return array<double>(record.array);
            default: damaged("a value is of no known type");
        }
    }

    template <class T>
    void array(std::vector<double>& numbers) {
        const std::size_t count = next<std::uint32_t>();
        const bool is_packed = next<std::uint32_t>() != 0;
        std::string_view data = take(next<std::uint32_t>());
        if (is_packed ? count * sizeof(T) > data.size() * most_compression : count * sizeof(T) != data.size())
            damaged("an array has the wrong length");
        reserve(count * sizeof(double));

        std::string unpacked;
        if (is_packed && count > 0) {
            unpacked.resize(count * sizeof(T));
            uLongf size = unpacked.size();
            if (uncompress(reinterpret_cast<Bytef*>(unpacked.data()), &size,
                           reinterpret_cast<const Bytef*>(data.data()), data.size()) != Z_OK ||
                size != unpacked.size())
                damaged("an array cannot be unpacked");
            data = unpacked;
        }
        numbers.resize(count);
        for (std::size_t i = 0; i < count; ++i) numbers[i] = static_cast<double>(read_as<T>(&data[i * sizeof(T)]));
    }

    std::string_view bytes_;
    std::size_t at_;
    std::size_t budget_ = limits::binary_file_bytes;
    bool has_wide_offsets_ = false;
};

}  // namespace

Record parse_binary(std::string_view bytes) { return BinaryParser(bytes).run(); }

}  // namespace osier::fbx
