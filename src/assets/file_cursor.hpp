#pragma once

#include <algorithm>
#include <array>
#include <cstdio>

#include "osier/core/files.hpp"

namespace osier {

/// A place in a file, for codecs that read and seek as with stdio. Buffered, since some read four bytes at a time.
class FileCursor {
public:
    /// The bytes before `start` are hidden.
    explicit FileCursor(std::shared_ptr<const OpenFile> file, std::uint64_t start = 0)
        : file_(std::move(file)), start_(std::min(start, file_->size())), offset_(start_) {}

    [[nodiscard]] std::int64_t size() const { return static_cast<std::int64_t>(file_->size() - start_); }
    [[nodiscard]] std::int64_t position() const { return static_cast<std::int64_t>(offset_ - start_); }

    std::size_t read(void* bytes, std::size_t wanted) {
        std::size_t done = 0;
        while (done < wanted) {
            if (offset_ < buffer_offset_ || offset_ >= buffer_offset_ + buffered_) {
                buffer_offset_ = offset_;
                buffered_ = file_->read(offset_, buffer_);
                if (buffered_ == 0) break;
            }
            const std::size_t used = offset_ - buffer_offset_, count = std::min(wanted - done, buffered_ - used);
            std::copy_n(&buffer_[used], count, static_cast<char*>(bytes) + done);
            done += count;
            offset_ += count;
        }
        return done;
    }

    /// As `lseek`: the new position, which may be past the end, or -1.
    std::int64_t seek(std::int64_t distance, int whence) {
        constexpr std::int64_t farthest = std::int64_t{1} << 60;
        const std::int64_t base = whence == SEEK_CUR ? position() : whence == SEEK_END ? size() : 0;
        if (distance < -base || distance > farthest - base) return -1;
        offset_ = start_ + static_cast<std::uint64_t>(base + distance);
        return position();
    }

private:
    std::shared_ptr<const OpenFile> file_;
    std::uint64_t start_, offset_, buffer_offset_ = 0;
    std::size_t buffered_ = 0;
    std::array<char, 16'384> buffer_{};
};

}  // namespace osier
