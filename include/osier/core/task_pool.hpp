#pragma once

#include <cstddef>
#include <memory>

namespace osier {

/// Spreads loops over threads. One loop runs at a time, and the calling thread takes part.
class TaskPool {
public:
    /// `threads` includes the caller; 0 means one for each processor. They start with the first loop that needs them.
    explicit TaskPool(unsigned threads = 1);
    ~TaskPool();

    [[nodiscard]] unsigned thread_count() const { return threads_; }

    /// Calls `body(first, last, thread)` for each run of `chunk` items below `count`, and waits for all.
    /// The runs don't depend on the number of threads. `thread` is below thread_count(), to pick scratch memory.
    template <class Body>
    void for_chunks(std::size_t count, std::size_t chunk, const Body& body) {
        run({count, chunk, &body, [](const void* erased, std::size_t first, std::size_t last, unsigned thread) {
                 (*static_cast<const Body*>(erased))(first, last, thread);
             }});
    }

private:
    struct Loop {
        std::size_t count;
        std::size_t chunk;
        const void* body;
        void (*call)(const void* body, std::size_t first, std::size_t last, unsigned thread);
    };
    class Workers;

    void run(const Loop& loop);

    unsigned threads_;
    std::unique_ptr<Workers> workers_;
};

}  // namespace osier
