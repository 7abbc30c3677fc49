#include <algorithm>
#include <initializer_list>
#include <ostream>
#include <string>
#include <vector>

#include <whelk/rates/diagnose/diagnosis_rules.hpp>
#include <whelk/rates/output/columns.hpp>
#include <whelk/rates/output/formatting.hpp>
#include <whelk/rates/output/outputs.hpp>
#include <whelk/rates_testing/matchers.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/testing/check.hpp>

namespace whelk::rates {

void PrintTo(const Rates& rates, std::ostream* out) { WriteTable(rates, *out << '\n'); }

Rates RatesOf(const RunResult& run, const Options& options) {
  const TempDir directory;
  for (const auto& [path, artifact] : run.artifacts) {
    if (artifact.kind == Artifact::Kind::kFile) {
      WriteFile(directory.path() / path, artifact.content);
    } else if (artifact.kind == Artifact::Kind::kDirectory) {
      std::filesystem::create_directories(directory.path() / path);
    }
  }
  return Calculate({directory.path()}, options);
}

namespace {

// Whether every non-empty field of `wanted` equals the same field of `subject`.
bool Selects(const Subject& wanted, const Subject& subject) {
  return std::ranges::all_of(
      std::initializer_list{&Subject::node, &Subject::ns, &Subject::pod, &Subject::container},
      [&](auto key) { return (wanted.*key).empty() || wanted.*key == subject.*key; });
}

// Whether the reason applies to this metric, and to this subject or its pod or node.
bool Explains(const Unavailable& missing, const std::string& metric, const Subject& subject) {
  const bool covers =
      missing.metric.empty() ? CanGive(missing.source, metric) : missing.metric == metric;
  return covers && (Selects(missing.subject, subject) || Selects(subject, missing.subject));
}

std::string Of(const Subject& subject) {
  return subject == Subject{} ? "" : " of " + NameOf(subject);
}

// Matches if at least one rate is selected, and `check` passes for every selected rate.
RatesMatcher EveryRate(const std::string& metric, const Subject& subject,
                       const std::string& description, const detail::Check<Rate>& check) {
  return detail::CheckMatcher<Rates>(
      "has a " + metric + Of(subject) + description, [=](const Rates& rates, std::ostream& why) {
        bool found = false;
        for (const Rate& rate : rates.rates) {
          if (rate.metric != metric || !Selects(subject, rate.subject)) continue;
          if (!check(rate, why)) return false;
          found = true;
        }
        if (!found) why << "which has no such rate";
        return found;
      });
}

}  // namespace

RatesMatcher HasRate(const std::string& metric, const Subject& subject,
                     const testing::Matcher<double>& value) {
  return EveryRate(metric, subject, " that " + detail::Describe(value),
                   [=](const Rate& rate, std::ostream& why) {
                     if (value.Matches(rate.value)) return true;
                     why << "where that of " << NameOf(rate.subject) << " is " << rate.value;
                     return false;
                   });
}

RatesMatcher HasInterval(const std::string& metric, const Subject& subject,
                         const testing::Matcher<double>& seconds) {
  return EveryRate(metric, subject, " whose interval " + detail::Describe(seconds),
                   [=](const Rate& rate, std::ostream& why) {
                     if (rate.interval && seconds.Matches(*rate.interval)) return true;
                     why << "where that of " << NameOf(rate.subject) << " is "
                         << testing::PrintToString(rate.interval);
                     return false;
                   });
}

RatesMatcher LacksRate(const std::string& metric, const Subject& subject,
                       const TextMatcher& reason) {
  return detail::CheckMatcher<Rates>(
      "has no " + metric + Of(subject) + ", for a reason that " + detail::Describe(reason),
      [=](const Rates& rates, std::ostream& why) {
        if (HasRate(metric, subject, testing::_).Matches(rates)) {
          why << "which has one";
          return false;
        }
        const bool given = std::ranges::any_of(rates.unavailable, [&](const Unavailable& missing) {
          return Explains(missing, metric, subject) && reason.Matches(missing.reason);
        });
        if (!given) why << "which gives no such reason";
        return given;
      });
}

RatesMatcher HasDiagnosis(const Subject& worker, const std::vector<Finding>& findings) {
  return detail::CheckMatcher<Rates>(
      "has a diagnosis" + Of(worker) + ": " + Headline({.findings = findings}),
      [=](const Rates& rates, std::ostream& why) {
        bool found = false;
        for (const Diagnosis& diagnosis : Diagnose(rates)) {
          if (!Selects(worker, diagnosis.worker)) continue;
          if (!std::ranges::is_permutation(diagnosis.findings, findings)) {
            why << "where that of " << WorkerName(diagnosis) << " is: " << Headline(diagnosis);
            return false;
          }
          found = true;
        }
        if (!found) why << "which has no such worker";
        return found;
      });
}

}  // namespace whelk::rates
