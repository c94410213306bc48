#include "osier/core/task_pool.hpp"

#include <atomic>
#include <taskflow/taskflow.hpp>

#include "osier/core/os.hpp"

namespace osier {

/// Helpers take chunks from a shared counter. The caller never waits for one to wake, only for chunks in progress.
class TaskPool::Workers {
public:
    explicit Workers(unsigned count) : executor_(count) {}

    void run(const Loop& loop, std::size_t chunks) {
        loop_ = loop;
        finished_ = 0;
        unclaimed_ = static_cast<std::ptrdiff_t>(chunks);
        const std::size_t helpers = std::min(executor_.num_workers(), chunks - 1);
        for (std::size_t i = 0; i < helpers; ++i)
            executor_.silent_async([this] { work(static_cast<unsigned>(executor_.this_worker_id()) + 1); });
        work(0);
        while (finished_ != chunks) std::this_thread::yield();
    }

private:
    void work(unsigned thread) {
        // `loop_` is read only after a claim, so a helper that wakes late joins the next loop or does nothing.
        for (std::ptrdiff_t claim = unclaimed_--; claim > 0; claim = unclaimed_--) {
            const std::size_t first = static_cast<std::size_t>(claim - 1) * loop_.chunk;
            loop_.call(loop_.body, first, std::min(first + loop_.chunk, loop_.count), thread);
            ++finished_;
        }
    }

    Loop loop_{};
    std::atomic<std::ptrdiff_t> unclaimed_ = 0;
    std::atomic<std::size_t> finished_ = 0;
    tf::Executor executor_;  ///< Last, so that it stops before the rest goes.
};

TaskPool::TaskPool(unsigned threads) : threads_(threads == 0 ? os::processor_count() : threads) {}
TaskPool::~TaskPool() = default;

void TaskPool::run(const Loop& loop) {
    if (threads_ == 1 || loop.count <= loop.chunk) {
        for (std::size_t first = 0; first < loop.count; first += loop.chunk)
            loop.call(loop.body, first, std::min(first + loop.chunk, loop.count), 0);
        return;
    }
    if (!workers_) workers_ = std::make_unique<Workers>(threads_ - 1);
    workers_->run(loop, (loop.count + loop.chunk - 1) / loop.chunk);
}

}  // namespace osier
