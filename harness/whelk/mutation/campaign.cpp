#include <numeric>
#include <set>

#include <fmt/format.h>

#include <whelk/mutation/batches.hpp>
#include <whelk/mutation/campaign.hpp>
#include <whelk/mutation/hunt.hpp>
#include <whelk/mutation/trial.hpp>
#include <whelk/process/interrupt.hpp>
#include <whelk/suite/scheduler.hpp>
#include <whelk/suite/score.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/packing.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

std::optional<Defect> UnknownTests(const Candidate& named, const TestBench& bench) {
  std::string reason = named.killed_by.empty() ? "`killed_by` names no test yet\n" : "";
  for (const std::string& name : named.killed_by) {
    reason += Indent(bench.FaultOfName(name), "");
  }
  if (reason.empty()) return std::nullopt;
  return Defect{Verdict::kStale, reason};
}

std::size_t CountMutants(const std::vector<Batch>& batches) {
  return std::transform_reduce(batches.begin(), batches.end(), std::size_t{0}, std::plus(),
                               [](const Batch& batch) { return batch.end - batch.begin; });
}

class Referee {
 public:
  Referee(Campaign campaign, BenchSetup setup, MutationListener& listener)
      : campaign_(std::move(campaign)),
        listener_(listener),
        bench_(std::move(setup)),
        batches_(BatchesOf(campaign_.roster, campaign_.shard)) {
    for (const Batch& batch : batches_) {
      for (std::size_t index = batch.begin; index < batch.end; ++index)
        Admit(campaign_.roster[index]);
    }
  }

  CampaignResult Run() {
    listener_.OnStart(Plan());
    Score score;
    try {
      if (!BaselineHolds()) {
        listener_.OnBaselineFailed();
        return CampaignResult::kBaselineFailed;
      }
      score = TryMutants();
    } catch (const Interrupted&) {
      listener_.OnFinish();
      throw;
    }
    listener_.OnFinish();
    return score.Passes(campaign_.min_score) ? CampaignResult::kPassed : CampaignResult::kFindings;
  }

 private:
  void Admit(Candidate& candidate) {
    const Mutant& mutant = candidate.mutant;
    if (!mutant.generated() && !candidate.defect)
      candidate.defect = UnknownTests(candidate, bench_);
    if (candidate.defect) return;
    for (const std::string& name : candidate.killed_by) {
      for (const std::size_t test : bench_.Find(name)) baseline_.insert(test);
    }
    if (!bench_.CanMutate(mutant.file)) {
      throw Error(fmt::format("{}: {} is in a build tree, which is not copied; mutate its source",
                              mutant.generated() ? "--generate" : mutant.origin,
                              mutant.file.string()));
    }
    if (!mutant.generated() || reach_) return;
    if (bench_.tests().empty()) throw Error("the suites hold no test to try the mutants with");
    reach_.emplace(campaign_.roster, bench_);
    for (std::size_t test = 0; test < bench_.tests().size(); ++test) baseline_.insert(test);
  }

  std::string Fingerprint() const {
    std::vector<std::string> facts;
    std::set<std::filesystem::path> files;
    for (const Candidate& each : campaign_.roster) {
      const Mutant& mutant = each.mutant;
      if (files.insert(mutant.file).second) facts.push_back(Digest(*mutant.source));
      facts.insert(facts.end(), {mutant.id, std::to_string(mutant.edit.begin),
                                 mutant.edit.replacement, Pack(each.killed_by)});
    }
    for (const TestCase& test : bench_.tests()) facts.push_back(test.id);
    facts.push_back(bench_.DigestOfTests());
    if (bench_.setup().sleeps_really) facts.emplace_back("real time");
    return Digest(Pack(facts));
  }

  std::string BaselineAdvice() const {
    const std::string confinement = bench_.setup().confinement->name();
    if (confinement.empty()) return NoexecHint();
    return fmt::format(
        "Tests run confined by {}, in a copy of the project. If they pass otherwise, "
        "add what they read to\n`readable` in whelk.toml, or give --unconfined.\n{}",
        confinement, NoexecHint());
  }

  MutationPlan Plan() const {
    return {.root = bench_.setup().project.root,
            .mutants = CountMutants(batches_),
            .tests = bench_.tests(),
            .baseline_tests = baseline_.size(),
            .shard = campaign_.shard,
            .all_mutants = campaign_.roster.size(),
            .fingerprint = Fingerprint(),
            .min_score = campaign_.min_score,
            .baseline_advice = BaselineAdvice(),
            .sleeps_really = bench_.setup().sleeps_really};
  }

  bool BaselineHolds() {
    const std::vector tests(baseline_.begin(), baseline_.end());
    bool holds = true;
    Schedule(tests.size(), bench_.setup().jobs, [&](std::size_t index, std::size_t worker) {
      const std::size_t test = tests[index];
      const BenchResult plain = bench_.Baseline(test, worker);
      std::optional<BenchResult> probed;
      if (reach_ && plain.outcome == Outcome::kPassed) {
        const auto limit = TimeLimit(plain, bench_.setup().project, /*generated=*/false);
        probed = bench_.Run(test, reach_->sources(), limit, worker);
      }
      return Delivery([&, test, plain, probed] {
        holds &= !WentWrong(plain.outcome);
        if (probed) reach_->Note(test, *probed);
        listener_.OnBaseline(bench_.tests()[test], plain);
        return true;
      });
    });
    return holds;
  }

  std::vector<MutantResult> TryBatch(const Batch& batch, std::size_t worker) {
    std::vector<MutantResult> results;
    std::optional<Hunt> hunt;
    if (reach_) hunt.emplace(bench_, *reach_, worker);
    for (std::size_t index = batch.begin; index < batch.end; ++index) {
      const Candidate& each = campaign_.roster[index];
      if (each.defect) {
        results.push_back({each.mutant, each.defect->verdict, Indent(each.defect->reason, "")});
      } else if (hunt && each.mutant.generated()) {
        results.push_back(hunt->Try(each));
      } else {
        results.push_back(TryMutant(each.mutant, each.killed_by, bench_, worker));
      }
      results.back().index = index;
    }
    return results;
  }

  Score TryMutants() {
    Score score;
    Schedule(batches_.size(), bench_.setup().jobs, [&](std::size_t index, std::size_t worker) {
      return Delivery([&, results = TryBatch(batches_[index], worker)] {
        for (const MutantResult& result : results) {
          score.Add(result);
          listener_.OnMutant(result);
        }
        return true;
      });
    });
    return score;
  }

  Campaign campaign_;
  MutationListener& listener_;
  TestBench bench_;
  std::vector<Batch> batches_;
  std::set<std::size_t> baseline_;
  // Only if this shard has a generated mutant to try.
  std::optional<Reach> reach_;
};

}  // namespace

CampaignResult RunCampaign(Campaign campaign, BenchSetup setup, MutationListener& listener) {
  return Referee(std::move(campaign), std::move(setup), listener).Run();
}

}  // namespace whelk
