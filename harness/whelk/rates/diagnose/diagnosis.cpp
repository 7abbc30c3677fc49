#include <algorithm>
#include <array>
#include <ostream>

#include <fmt/format.h>

#include <whelk/rates/diagnose/diagnosis_rules.hpp>
#include <whelk/rates/diagnose/evidence.hpp>
#include <whelk/rates/diagnosis.hpp>
#include <whelk/rates/metrics.hpp>
#include <whelk/rates/output/formatting.hpp>
#include <whelk/support/text.hpp>

namespace whelk::rates {
namespace {

// Three-valued logic. With this order, std::min is "and" and std::max is "or".
enum class Truth { kNo, kUnknown, kYes };

Truth Opposite(Truth truth) {
  if (truth == Truth::kUnknown) return truth;
  return truth == Truth::kYes ? Truth::kNo : Truth::kYes;
}

// Applies the rules to one subject, and records in the diagnosis what cannot be decided.
class RuleEvaluation {
 public:
  RuleEvaluation(const SubjectEvidence& input, Diagnosis& diagnosis)
      : input_(input), diagnosis_(diagnosis) {
    for (const std::size_t reading : input_.container.Readings()) EvaluateContainer(reading);
    std::set<std::size_t> readings = input_.node.Readings();
    if (!input_.node.rates.empty() && !input_.container.rates.empty())
      readings.merge(input_.container.Readings());
    for (const std::size_t reading : readings) {
      steal = std::max(steal, AtLeast(input_.node, metric::kStealRatio, reading, kHighSteal));
    }
  }

  // Whether each condition was true in any interval.
  Truth held = Truth::kNo;
  Truth rare = Truth::kNo;
  Truth steal = Truth::kNo;
  // The container was often throttled while well under its limit, which fits `held` or `rare`.
  Truth bursts = Truth::kNo;

 private:
  void EvaluateContainer(std::size_t reading) {
    const Evidence& container = input_.container;
    const auto at_least = [&](const char* name, double threshold) {
      return AtLeast(container, name, reading, threshold);
    };
    const Truth little = Opposite(at_least(metric::kContainerUsage, kRareUsage));
    if (container.Find(metric::kContainerUsage, reading) == nullptr) {
      held = std::max(held, Truth::kUnknown);
      rare = std::max(rare, Truth::kUnknown);
    } else if (container.Find(metric::kLimit, reading) == nullptr &&
               container.GapIn(metric::kLimit, reading) == nullptr) {
      rare = std::max(rare, little);
    } else {
      const Truth full = at_least(metric::kLimitRatio, kHeldUsage);
      const Truth throttled = at_least(metric::kThrottledRatio, kHeldThrottling);
      held = std::max(held, std::min(full, throttled));
      bursts = std::max(bursts, std::min(Opposite(full), throttled));
      if (little == Truth::kNo) return;
      rare = std::max(rare, std::min(little, Opposite(at_least(metric::kLimitRatio, kRareUsage))));
    }
  }

  Truth AtLeast(const Evidence& evidence, std::string_view name, std::size_t reading,
                double threshold) {
    const Rate* rate = evidence.Find(name, reading);
    if (rate == nullptr)
      return RecordUnknown(Topic(name) + " is unknown", ReasonMissing(evidence, name, reading));
    // A figure that is exactly on a threshold may fall below it through rounding.
    threshold -= 1e-9;
    const Bounds bounds = rate->bounds.value_or(Bounds{rate->value, rate->value});
    if (bounds.low >= threshold) return Truth::kYes;
    if (bounds.high < threshold) return Truth::kNo;
    return RecordUnknown(Topic(name) + " is not known closely enough",
                         "the stamps allow values on both sides of a threshold");
  }

  static std::string Topic(std::string_view name) {
    if (name == metric::kStealRatio) return "Steal";
    if (name == metric::kThrottledRatio) return "Throttling";
    return name == metric::kLimitRatio ? "Usage against the limit" : "Usage";
  }

  static std::string ReasonMissing(const Evidence& evidence, std::string_view name,
                                   std::size_t reading) {
    const Unavailable* gap = evidence.GapIn(name, reading);
    if (gap == nullptr && name == metric::kLimitRatio)
      gap = evidence.GapIn(metric::kLimit, reading);
    if (gap != nullptr) return OneLine(gap->reason);
    return name == metric::kStealRatio ? "there is no pair of /proc/stat readings of its node"
                                       : "there is no pair of cAdvisor rows for it";
  }

  Truth RecordUnknown(const std::string& what, std::string_view why) {
    if (why.ends_with('.')) why.remove_suffix(1);
    std::string sentence = fmt::format("{}: {}.", what, why);
    std::vector<std::string>& unknowns = diagnosis_.unknowns;
    if (std::ranges::count(unknowns, sentence) == 0) unknowns.push_back(std::move(sentence));
    return Truth::kUnknown;
  }

  const SubjectEvidence& input_;
  Diagnosis& diagnosis_;
};

// Returns "50.0%", or a range such as "40.0% to 60.0%" for several intervals or for bounds.
std::string RangeText(const Bounds& range, Unit unit) {
  const std::string low = FormatAmount(range.low, unit);
  const std::string high = FormatAmount(range.high, unit);
  return low == high ? low : low + " to " + high;
}

std::vector<std::string> FiguresOf(const SubjectEvidence& input) {
  std::vector<std::string> sentences;
  const Evidence& container = input.container;
  if (const auto usage = container.Range(metric::kContainerUsage)) {
    std::string text = fmt::format("Container {} used {} cores", OneLine(input.subject.container),
                                   RangeText(*usage, Unit::kCores));
    const auto limit = container.Range(metric::kLimit);
    const auto is_of_limit = [](const Unavailable* gap) { return gap->metric == metric::kLimit; };
    if (const auto share = container.Range(metric::kLimitRatio); share && limit) {
      text += fmt::format(", {} of its limit of {}", RangeText(*share, Unit::kRatio),
                          RangeText(*limit, Unit::kCores));
    } else if (!limit && std::ranges::none_of(container.gaps, is_of_limit)) {
      text += ", and its rows show no CPU limit";
    }
    sentences.push_back(text + '.');
  }
  if (const auto throttled = container.Range(metric::kThrottledRatio)) {
    sentences.push_back(fmt::format("It was throttled in {} of the periods in which it ran.",
                                    RangeText(*throttled, Unit::kRatio)));
  }
  if (const auto steal = input.node.Range(metric::kStealRatio)) {
    sentences.push_back(
        fmt::format("Steal took {} of its node's CPU time.", RangeText(*steal, Unit::kRatio)));
  }
  return sentences;
}

std::string RuleOf(Finding finding) {
  switch (finding) {
    case Finding::kHeldAtLimit:
      return fmt::format(
          "at least {:g}% of the limit used, and at least {:g}% of periods throttled.",
          kHeldUsage * 100, kHeldThrottling * 100);
    case Finding::kRarelyScheduled:
      return fmt::format(
          "less than {:g}% used of one core, or of a lower limit. A guest with nothing to do looks "
          "the same.",
          kRareUsage * 100);
    case Finding::kSteal:
      return fmt::format("steal is at least {:g}% of the node's CPU time.", kHighSteal * 100);
    case Finding::kNoneOfThese:
      return fmt::format(
          "neither the limit, scheduling nor steal is the cause with at least {:g}% used of one "
          "core or of a lower limit, less than {:g}% of periods "
          "throttled, and less than {:g}% steal.",
          kRareUsage * 100, kHeldThrottling * 100, kHighSteal * 100);
    case Finding::kCannotTell:
      break;
  }
  return "the figures show no cause, and do not rule out all three.";
}

Diagnosis DiagnosisOf(const SubjectEvidence& input) {
  Diagnosis diagnosis{input.subject, input.report};
  const RuleEvaluation found(input, diagnosis);
  const Truth notable = input.subject.pod.empty() ? found.steal : found.held;
  if (!input.worker && notable != Truth::kYes) return {};

  std::vector<Finding>& findings = diagnosis.findings;
  if (found.held == Truth::kYes) findings.push_back(Finding::kHeldAtLimit);
  if (found.rare == Truth::kYes) findings.push_back(Finding::kRarelyScheduled);
  if (found.bursts == Truth::kYes && findings.empty()) {
    diagnosis.unknowns.push_back(fmt::format(
        "It was often throttled, yet used less than {:g}% of its limit: it ran in bursts, or for "
        "only a part of the interval.",
        kHeldUsage * 100));
  }
  if (found.steal == Truth::kYes) findings.push_back(Finding::kSteal);
  if (findings.empty()) {
    const bool cleared =
        std::max({found.held, found.rare, found.steal, found.bursts}) == Truth::kNo;
    findings.push_back(cleared ? Finding::kNoneOfThese : Finding::kCannotTell);
    if (cleared) diagnosis.unknowns.clear();
  }
  diagnosis.figures = FiguresOf(input);
  for (const Finding finding : findings) diagnosis.rules.push_back(RuleOf(finding));
  return diagnosis;
}

}  // namespace

std::string_view Name(Finding finding) {
  // The names are in the order of Finding.
  constexpr std::array kNames{"held at its limit", "rarely scheduled",
                              "sandbox node losing time to steal", "none of these", "cannot tell"};
  return kNames.at(static_cast<std::size_t>(finding));
}

void PrintTo(Finding finding, std::ostream* out) { *out << Name(finding); }

std::vector<Diagnosis> Diagnose(const Rates& rates) {
  std::vector<Diagnosis> diagnoses;
  ForEachSubject(rates, [&](const SubjectEvidence& input) {
    Diagnosis diagnosis = DiagnosisOf(input);
    if (!diagnosis.findings.empty()) diagnoses.push_back(std::move(diagnosis));
  });
  return diagnoses;
}

std::string Headline(const Diagnosis& diagnosis) {
  std::vector<std::string> names;
  names.reserve(diagnosis.findings.size());
  for (const Finding finding : diagnosis.findings) names.emplace_back(Name(finding));
  return Join(names, ", and ");
}

std::string WorkerName(const Diagnosis& diagnosis) {
  const Subject& worker = diagnosis.worker;
  std::string name = NameOf({worker.node, worker.ns, worker.pod.empty() ? "workers" : worker.pod});
  return diagnosis.report.empty() ? name : name + " in " + OneLine(diagnosis.report);
}

}  // namespace whelk::rates
