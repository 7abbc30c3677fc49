#include <set>

#include <fmt/core.h>

#include <whelk/mutation/campaign.hpp>
#include <whelk/mutation/placement.hpp>
#include <whelk/mutation/test_bench.hpp>
#include <whelk/mutation/trial.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

std::optional<Defect> UnknownTests(const NamedMutant& named, const TestBench& bench) {
  std::string reason;
  for (const std::string& name : named.killed_by) {
    if (!bench.Find(name).empty()) continue;
    const auto nearest = Nearest(name, bench.Names());
    reason += fmt::format("no test is called `{}`{}\n", name,
                          nearest ? fmt::format("; did you mean `{}`?", *nearest) : "");
  }
  if (reason.empty()) return std::nullopt;
  return Defect{Verdict::kStale, reason};
}

std::vector<Placement> PlaceAll(const Campaign& campaign, const TestBench& bench) {
  Placer placer(campaign.project.root);
  std::vector<Placement> placements;
  for (const NamedMutant& named : campaign.mutants) {
    Placement& placement = placements.emplace_back(placer.Place(named));
    if (!placement.defect) placement.defect = UnknownTests(named, bench);
    if (placement.defect || bench.CanMutate(named.file)) continue;
    throw Error(fmt::format("{}: {} is in a build tree, which is not copied; mutate its source",
                            named.origin, named.file.string()));
  }
  return placements;
}

std::vector<std::size_t> NamedTests(const Campaign& campaign, const TestBench& bench) {
  std::set<std::size_t> tests;
  for (const NamedMutant& named : campaign.mutants) {
    for (const std::string& name : named.killed_by) {
      for (const std::size_t test : bench.Find(name)) tests.insert(test);
    }
  }
  return {tests.begin(), tests.end()};
}

bool BaselineHolds(const Campaign& campaign, std::span<const std::size_t> tests, TestBench& bench) {
  bool holds = true;
  Schedule(tests.size(), campaign.jobs, [&](std::size_t index, std::size_t worker) -> Delivery {
    return [&, index, result = bench.Baseline(tests[index], worker)] {
      holds &= result.outcome == Outcome::kPassed || result.outcome == Outcome::kSkipped;
      for (const auto& listener : campaign.listeners) {
        listener->OnBaseline(bench.tests()[tests[index]], result);
      }
      return true;
    };
  });
  return holds;
}

bool AllAreKilled(const Campaign& campaign, std::span<const Placement> placements,
                  TestBench& bench) {
  const auto judge = [&](std::size_t index, std::size_t worker) -> MutantResult {
    const auto& [mutant, defect] = placements[index];
    if (defect) return {mutant, defect->verdict, Indent(defect->reason, "")};
    return TryMutant(mutant, campaign.mutants[index].killed_by, bench, campaign.project.min_timeout,
                     worker);
  };
  bool killed = true;
  Schedule(placements.size(), campaign.jobs, [&](std::size_t index, std::size_t worker) {
    return Delivery([&, result = judge(index, worker)] {
      killed &= result.verdict == Verdict::kKilled;
      for (const auto& listener : campaign.listeners) listener->OnMutant(result);
      return true;
    });
  });
  return killed;
}

}  // namespace

CampaignResult RunCampaign(const Campaign& campaign) {
  TestBench bench(campaign.project.root, campaign.suites);
  const std::vector<Placement> placements = PlaceAll(campaign, bench);
  const std::vector<std::size_t> named_tests = NamedTests(campaign, bench);

  const MutationPlan plan{campaign.project.root, placements.size(), bench.tests(),
                          named_tests.size()};
  for (const auto& listener : campaign.listeners) listener->OnStart(plan);
  if (!BaselineHolds(campaign, named_tests, bench)) {
    for (const auto& listener : campaign.listeners) listener->OnBaselineFailed();
    return CampaignResult::kBaselineFailed;
  }
  const bool killed = AllAreKilled(campaign, placements, bench);
  for (const auto& listener : campaign.listeners) listener->OnFinish();
  return killed ? CampaignResult::kAllKilled : CampaignResult::kFindings;
}

}  // namespace whelk
