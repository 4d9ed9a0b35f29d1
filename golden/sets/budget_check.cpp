#include "golden/sets/budget_check.hpp"

#include <fmt/format.h>

#include "golden/recordings/profile.hpp"
#include "golden/sets/scenario_source.hpp"

namespace psx::golden {
namespace {

class BudgetedRunner final : public MemberRunner {
public:
    BudgetedRunner(std::unique_ptr<MemberRunner> runner, runtime::Scenario scenario, runtime::Budget budget)
        : runner_(std::move(runner)), scenario_(std::move(scenario)), budget_(budget) {}

    bool needs_game() const override { return runner_->needs_game(); }
    std::int64_t frames() const override { return runner_->frames(); }

    void check(const RunContext& context, Verdict& verdict) const override {
        runner_->check(context, verdict);
        hold_to_budget(context, verdict);
    }

    void store(const RunContext& context, const std::filesystem::path& folder, Verdict& verdict) const override {
        runner_->store(context, folder, verdict);
        hold_to_budget(context, verdict);
    }

private:
    void hold_to_budget(const RunContext& context, Verdict& verdict) const {
        const auto game = [&context]() -> const game::Game& { return *context.game; };
        if (std::string fault = check_budget(*open_scenario_source(scenario_, game, context.gpu), budget_);
            !fault.empty()) {
            verdict.fail(std::move(fault));
        }
    }

    std::unique_ptr<MemberRunner> runner_;
    runtime::Scenario scenario_;
    runtime::Budget budget_;
};

}  // namespace

std::string check_budget(FrameSource& source, const runtime::Budget& budget) {
    constexpr std::size_t kMostListed = 3;
    std::int64_t frames = 0, over = 0, worst_excess = 0;
    FrameProfile worst;
    const std::int64_t end = profile_frames(source, {budget.first_frame}, kMostListed, [&](FrameProfile profile) {
        const std::int64_t excess = profile.time.clocks() - budget.clocks(profile.field_clocks);
        ++frames;
        over += excess > 0 ? 1 : 0;
        if (excess > worst_excess) {
            worst_excess = excess;
            worst = std::move(profile);
        }
    });
    if (frames == 0) {
        return fmt::format("its budget starts at frame {}, but its last frame is {}", budget.first_frame, end - 1);
    }
    if (over == 0) {
        return "";
    }
    return fmt::format(
        "frame {}: drawing takes {} clocks on a console, and the budget is {}; {} of {} frames {} over\n{}",
        worst.frame, worst.time.clocks(), budget.clocks(worst.field_clocks), over, frames, over == 1 ? "is" : "are",
        describe_costs(worst));
}

std::unique_ptr<MemberRunner> with_budget(std::unique_ptr<MemberRunner> runner, const runtime::Scenario& scenario) {
    if (!scenario.budget) {
        return runner;
    }
    return std::make_unique<BudgetedRunner>(std::move(runner), scenario, *scenario.budget);
}

}  // namespace psx::golden
