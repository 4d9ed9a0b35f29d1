#include "golden/sets/golden_set.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <chrono>
#include <mutex>

#include "golden/sets/evidence.hpp"
#include "golden/sets/golden_folder.hpp"
#include "golden/sets/hash_list.hpp"
#include "golden/sets/transaction.hpp"
#include "platform/files/input_guard.hpp"
#include "platform/files/newer_format.hpp"
#include "platform/files/parallel.hpp"
#include "platform/runtime/scenario.hpp"

namespace psx::golden {
namespace {

/// A member's runner, or else what is wrong with its inputs.
struct OpenedMember {
    std::unique_ptr<MemberRunner> runner;
    std::string error;
};

void look_at_golden_data(const Member& member) {
    if (!std::filesystem::is_directory(member.golden)) {
        return;
    }
    for (const std::filesystem::directory_entry& file : files::list_folder(member.golden)) {
        if (is_golden_data(file.path())) {
            files::note_input(file.path());
        }
    }
    refuse_newer_hash_list(member.golden);
}

std::vector<OpenedMember> open_members(const GoldenSet& set, const SetOptions& options) {
    std::vector<OpenedMember> opened(set.members.size());
    files::Progress progress("reading", opened.size(), "members");
    files::in_parallel(opened.size(), options.jobs, [&](std::size_t i) {
        try {
            look_at_golden_data(set.members[i]);
            opened[i].runner = open_member(set.members[i], options.places);
        } catch (const files::OutputIsInput&) {
            throw;
        } catch (const std::runtime_error& error) {
            opened[i].error = error.what();
        }
        progress.advance();
    });
    for (const OpenedMember& member : opened) {
        if (!member.runner) {
            options.on_bad_input(member.error);
        }
    }
    return opened;
}

RunContext context_for(std::span<const OpenedMember> members, const SetOptions& options, files::Progress& progress) {
    bool needs_game = false;
    for (const OpenedMember& member : members) {
        needs_game = needs_game || (member.runner && member.runner->needs_game());
        progress.expect_more(member.runner ? member.runner->frames() : 0);
    }
    return {needs_game ? &options.open_game() : nullptr, options.gpu, progress};
}

Verdict bad_input_verdict(const Member& member, const std::string& error) {
    return {member.name, Verdict::Outcome::kBadInput, {error}};
}

Verdict check_member(const Member& member, const OpenedMember& opened, const RunContext& context,
                     const SetOptions& options) {
    if (!opened.runner) {
        return bad_input_verdict(member, opened.error);
    }
    const auto start = std::chrono::steady_clock::now();
    Verdict verdict = {member.name};
    try {
        opened.runner->check(context, verdict);
    } catch (const std::runtime_error& error) {
        options.on_bad_input(error.what());
        verdict = bad_input_verdict(member, error.what());
    }
    verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return verdict;
}

/// What is wrong or out of date in the member's golden data.
std::vector<std::string> reasons_to_store(const Member& member, const MemberRunner& runner, const RunContext& context) {
    Verdict verdict = {member.name};
    try {
        runner.check(context, verdict);
    } catch (const files::NewerFormat&) {
        throw;
    } catch (const std::runtime_error& damage) {
        return {damage.what()};
    }
    verdict.findings.insert(verdict.findings.end(), verdict.notes.begin(), verdict.notes.end());
    return verdict.findings;
}

Update update_member(const Member& member, const MemberRunner& runner, const RunContext& context,
                     Transaction& transaction) {
    const bool had_data = std::filesystem::exists(member.golden);
    std::vector<std::string> reasons;
    if (had_data) {
        reasons = reasons_to_store(member, runner, context);
        if (reasons.empty()) {
            return {member.name};
        }
        context.progress.expect_more(runner.frames());
    }

    const Staging& staging = transaction.stage(member);
    Verdict stored = {member.name};
    runner.store(context, staging.data(), stored);
    if (!stored.passed()) {
        transaction.drop(staging);
        return {member.name, Update::Kind::kStillFailing, stored.findings};
    }
    if (!had_data) {
        const std::string length = fmt::format("{} {}", stored.frames, stored.frames == 1 ? "frame" : "frames");
        return {member.name, Update::Kind::kAdded, {length}};
    }
    const auto is_stored_anew = [&](std::uint32_t frame) {
        return std::filesystem::exists(staging.data() / runtime::shot_name(frame));
    };
    for (const std::filesystem::path& shot : stale_shots(member.golden, is_stored_anew)) {
        staging.mark_for_removal(shot);
    }
    return {member.name, Update::Kind::kChanged, reasons};
}

}  // namespace

std::vector<Verdict> check_set(const GoldenSet& set, const SetOptions& options, const std::filesystem::path& out,
                               const std::function<void(const Verdict&)>& report) {
    const SetLock lock(set, SetLock::Purpose::kRead);
    const std::vector<OpenedMember> opened = open_members(set, options);
    files::Progress progress("checking", 0, "frames");
    const RunContext context = context_for(opened, options, progress);

    std::vector<Verdict> verdicts(set.members.size());
    std::vector<bool> done(verdicts.size());
    std::size_t reported = 0;
    std::mutex reporting;
    files::in_parallel(verdicts.size(), options.jobs, [&](std::size_t i) {
        verdicts[i] = check_member(set.members[i], opened[i], context, options);
        leave_evidence(out, verdicts[i]);
        const std::scoped_lock one_at_a_time(reporting);
        done[i] = true;
        while (reported < done.size() && done[reported]) {
            report(verdicts[reported++]);
        }
    });
    return verdicts;
}

std::vector<Update> update_set(const GoldenSet& set, const SetOptions& options) {
    const SetLock lock(set, SetLock::Purpose::kWrite);
    const std::vector<OpenedMember> opened = open_members(set, options);
    if (const auto bad = std::ranges::count_if(opened, [](const OpenedMember& member) { return !member.runner; });
        bad > 0) {
        throw files::InputError(set.root.string(), fmt::format("nothing was updated, since {} {} cannot be used", bad,
                                                               bad == 1 ? "member" : "members"));
    }
    files::Progress progress("updating", 0, "frames");
    const RunContext context = context_for(opened, options, progress);

    Transaction transaction(set.root);
    std::vector<Update> updates(set.members.size());
    files::in_parallel(updates.size(), options.jobs, [&](std::size_t i) {
        updates[i] = update_member(set.members[i], *opened[i].runner, context, transaction);
    });
    transaction.commit();
    return updates;
}

}  // namespace psx::golden
