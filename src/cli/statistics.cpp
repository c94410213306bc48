#include "cli/statistics.hpp"

namespace osier::cli {

void Statistics::add(const Renderer& renderer) {
    if (pictures_++ == 0) device_ = renderer.device_name();
    const RenderStats& stats = renderer.stats();
    for (const auto count : {&RenderStats::draw_calls, &RenderStats::surfaces_drawn, &RenderStats::pieces_drawn,
                             &RenderStats::bytes_uploaded, &RenderStats::triangles_drawn})
        total_.*count += stats.*count;
    total_.cpu_seconds += stats.cpu_seconds;
    for (const PassStats& pass : stats.passes) {
        auto known = std::ranges::find(total_.passes, pass.name, &PassStats::name);
        if (known == total_.passes.end()) known = total_.passes.insert(known, {pass.name});
        known->count += pass.count;
        known->draw_calls += pass.draw_calls;
        known->gpu_seconds += pass.gpu_seconds;
    }
}

std::string Statistics::text(const World& world) const {
    const auto frames = static_cast<double>(std::max<std::uint64_t>(world.frame(), 1));
    std::map<std::string, double> by_name;
    for (const auto& [name, seconds] : world.system_times()) by_name[name] += seconds;
    std::vector<std::pair<std::string, double>> systems(std::from_range, by_name);
    std::ranges::stable_sort(systems, std::greater(), [](const auto& system) { return system.second; });
    const double all = std::ranges::fold_left(std::views::values(systems), 0.0, std::plus());
    std::string text = formatted("Means of {} frames\n  {:<24}{:>10}\n", world.frame(), "system", "ms");
    double rest = all;
    constexpr std::ptrdiff_t listed = 12;
    for (const auto& [name, seconds] : std::views::take(systems, listed)) {
        text += formatted("  {:<24}{:>10.4f}\n", name, 1000 * seconds / frames);
        rest -= seconds;
    }
    text += formatted("  {:<24}{:>10.4f}\n  {:<24}{:>10.4f}\n", "the rest", 1000 * std::max(rest, 0.0) / frames,
                      "in all", 1000 * all / frames);
    if (pictures_ == 0) return text + "Nothing was drawn: passes need a window or --screenshot\n";

    const auto mean = [&](auto total) { return static_cast<double>(total) / static_cast<double>(pictures_); };
    text += formatted("Means of {} picture{} on {}\n  {:<24}{:>10}{:>8}{:>12}\n", pictures_, pictures_ == 1 ? "" : "s",
                      device_, "pass", "GPU ms", "times", "draw calls");
    for (const PassStats& pass : total_.passes)
        text += formatted("  {:<24}{:>10.3f}{:>8.1f}{:>12.1f}\n", pass.name, 1000 * mean(pass.gpu_seconds),
                          mean(pass.count), mean(pass.draw_calls));
    return text + formatted(
                      "  {:.3f} ms on the CPU, {:.0f} draw calls, {:.0f} surfaces, {:.0f} triangles, {:.0f} flat "
                      "pieces, {:.0f} bytes uploaded\n",
                      1000 * mean(total_.cpu_seconds), mean(total_.draw_calls), mean(total_.surfaces_drawn),
                      mean(total_.triangles_drawn), mean(total_.pieces_drawn), mean(total_.bytes_uploaded));
}

}  // namespace osier::cli
