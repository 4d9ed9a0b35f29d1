#include "golden/sets/golden_set.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <chrono>
#include <mutex>

#include "golden/sets/transaction.hpp"
#include "platform/files/parallel.hpp"

namespace psx::golden {
namespace {

Verdict check_member(const Member& member, const Machine& machine) {
    const auto start = std::chrono::steady_clock::now();
    Verdict verdict = {member.name};
    try {
        (member.is_scenario ? check_scenario : check_recording)(member, machine, verdict);
    } catch (const std::runtime_error& error) {
        verdict = {member.name, Verdict::Outcome::kBadInput, {error.what()}};
    }
    verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return verdict;
}

Update update_member(const Member& member, const Machine& machine, const GoldenSet& set,
                     const Transaction& transaction) {
    const bool had_data = std::filesystem::exists(member.golden);
    Verdict before = had_data ? check_member(member, machine) : Verdict();
    if (had_data && before.passed() && before.notes.empty()) {
        return {member.name};
    }
    if (had_data && !std::filesystem::exists(member.source)) {
        return {member.name, Update::Kind::kStillFailing, before.findings};
    }

    const std::filesystem::path folder = member.golden.lexically_relative(set.root);
    Member stored = member;
    stored.golden = transaction.staged(folder);
    const std::int64_t frames = (member.is_scenario ? store_scenario : store_recording)(member, machine, stored.golden);
    if (const Verdict after = member.is_scenario ? Verdict() : check_member(stored, machine); !after.passed()) {
        std::filesystem::remove_all(stored.golden);
        return {member.name, Update::Kind::kStillFailing, after.findings};
    }
    if (!had_data) {
        return {member.name, Update::Kind::kAdded, {fmt::format("{} {}", frames, frames == 1 ? "frame" : "frames")}};
    }
    for (const std::filesystem::directory_entry& old : std::filesystem::directory_iterator(member.golden)) {
        if (is_golden_data(old.path()) && !std::filesystem::exists(stored.golden / old.path().filename())) {
            transaction.remove(folder / old.path().filename());
        }
    }
    before.findings.insert(before.findings.end(), before.notes.begin(), before.notes.end());
    return {member.name, Update::Kind::kChanged, before.findings};
}

}  // namespace

std::vector<Verdict> check_set(const GoldenSet& set, const Machine& machine, unsigned jobs,
                               const std::function<void(const Verdict&)>& report) {
    const SetLock lock(set.root, SetLock::Purpose::kRead);
    std::vector<Verdict> verdicts(set.members.size());
    std::vector<bool> done(verdicts.size());
    std::size_t reported = 0;
    std::mutex reporting;
    files::in_parallel(verdicts.size(), jobs, [&](std::size_t i) {
        verdicts[i] = check_member(set.members[i], machine);
        const std::scoped_lock one_at_a_time(reporting);
        done[i] = true;
        while (reported < done.size() && done[reported]) {
            report(verdicts[reported++]);
        }
    });
    return verdicts;
}

std::vector<Update> update_set(const GoldenSet& set, const Machine& machine, unsigned jobs) {
    const Transaction transaction(set.root);
    std::vector<Update> updates(set.members.size());
    files::in_parallel(updates.size(), jobs,
                       [&](std::size_t i) { updates[i] = update_member(set.members[i], machine, set, transaction); });
    transaction.commit();
    return updates;
}

}  // namespace psx::golden
