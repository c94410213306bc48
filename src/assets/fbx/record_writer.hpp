#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "assets/fbx/records.hpp"

namespace osier::fbx {

/// Writes a binary file of version 7500, uncompressed. A value's C++ type decides its type in the file.
class RecordWriter {
public:
    RecordWriter() : bytes_(binary_signature) {
        put('\0');
        put(std::uint32_t{7500});
    }

    /// Starts a record, whose children follow until `close`.
    template <class... Arguments>
    void open(std::string_view name, const Arguments&... arguments) {
        const std::size_t start = starts_.emplace_back(bytes_.size());
        bytes_.append(header_bytes - 1, '\0');
        put(static_cast<std::uint8_t>(name.size()));
        bytes_ += name;
        const std::size_t first = bytes_.size();
        (argument(arguments), ...);
        patch(start + 8, sizeof...(arguments));
        patch(start + 16, bytes_.size() - first);
    }

    void close() {
        bytes_.append(header_bytes, '\0');
        end_record();
    }

    /// A record with no children.
    template <class... Arguments>
    void add(std::string_view name, const Arguments&... arguments) {
        open(name, arguments...);
        end_record();
    }

    [[nodiscard]] std::string finish() { return std::move(bytes_.append(header_bytes, '\0')); }

private:
    static constexpr std::size_t header_bytes = 25;

    void put(auto value) { bytes_.append(reinterpret_cast<const char*>(&value), sizeof value); }
    void patch(std::size_t at, std::uint64_t value) { std::memcpy(&bytes_[at], &value, sizeof value); }
    void end_record() {
        patch(starts_.back(), bytes_.size());
        starts_.pop_back();
    }

    void tagged(char tag, auto value) {
        put(tag);
        put(value);
    }
    void argument(std::int32_t number) { tagged('I', number); }
    void argument(std::int64_t number) { tagged('L', number); }
    void argument(double number) { tagged('D', number); }
    void argument(std::string_view text) {
        tagged('S', static_cast<std::uint32_t>(text.size()));
        bytes_ += text;
    }
    template <class T>
        requires std::same_as<T, float> || std::same_as<T, std::int32_t>
    void argument(const std::vector<T>& numbers) {
        tagged(std::same_as<T, float> ? 'f' : 'i', static_cast<std::uint32_t>(numbers.size()));
        put(std::uint32_t{0});
        put(static_cast<std::uint32_t>(numbers.size() * sizeof(T)));
        for (const T number : numbers) put(number);
    }

    std::string bytes_;
    std::vector<std::size_t> starts_;  ///< Of the records that are open.
};

}  // namespace osier::fbx
