// Reads and validates a JSON mutation report. ReadMutationJson is declared in mutation_json.hpp.
#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/report/mutation/mutation_json.hpp>
#include <whelk/report/mutation/position.hpp>
#include <whelk/report/mutation/stryker.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/json_depth.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

constexpr std::size_t kLargestReport = std::size_t{1} << 30;
constexpr std::size_t kDeepestReport = 100;
constexpr std::string_view kInputAdvice = "give a file that `whelk mutate --json` wrote";

// A value in a report. Asking for a missing key or the wrong type throws an Error with the value's
// path.
class Field {
 public:
  Field(const nlohmann::json& value, const std::filesystem::path& file, std::string path = "")
      : value_(value), file_(file), path_(std::move(path)) {}

  [[noreturn]] void Refuse(std::string_view problem) const {
    throw Error(fmt::format("{} is damaged: {} {}; run `whelk mutate --json` again", file_.string(),
                            path_.empty() ? "the report" : path_, problem));
  }

  bool Has(const std::string& key) const { return value_.contains(key); }

  Field operator[](const std::string& key) const {
    if (!Has(key)) Refuse(fmt::format("has no `{}`", key));
    return {value_[key], file_, path_.empty() ? key : path_ + '/' + key};
  }

  std::vector<std::string> Keys() const {
    if (!value_.is_object()) Refuse("is not an object");
    std::vector<std::string> keys;
    for (const auto& item : value_.items()) keys.push_back(item.key());
    return keys;
  }

  std::vector<Field> Items() const {
    if (!value_.is_array()) Refuse("is not a list");
    std::vector<Field> items;
    for (const nlohmann::json& item : value_) {
      items.emplace_back(item, file_, fmt::format("{}/{}", path_, items.size()));
    }
    return items;
  }

  std::string Text() const {
    if (!value_.is_string()) Refuse("is not a string");
    return value_.get<std::string>();
  }

  std::vector<std::string> Texts() const {
    const auto text = [](const nlohmann::json& item) { return item.is_string(); };
    if (!value_.is_array() || !std::all_of(value_.begin(), value_.end(), text)) {
      Refuse("is not a list of strings");
    }
    return value_.get<std::vector<std::string>>();
  }

  std::size_t Whole() const {
    if (!value_.is_number_unsigned()) Refuse("is not a whole number");
    return value_.get<std::size_t>();
  }

  double NumberUpTo(double most) const {
    const double number = value_.is_number() ? value_.get<double>() : -1;
    if (number < 0 || number > most) Refuse(fmt::format("is not a number from 0 to {:g}", most));
    return number;
  }

 private:
  const nlohmann::json& value_;
  const std::filesystem::path& file_;
  std::string path_;
};

nlohmann::json ParseReport(const std::filesystem::path& file) {
  const std::string bytes = ReadFile(file, kLargestReport);
  const std::string_view text = WithoutBom(bytes);
  if (Trim(text).empty()) throw Error(fmt::format("{} is empty; {}", file.string(), kInputAdvice));
  if (JsonDepth(text) > kDeepestReport) {
    throw Error(fmt::format("{} is nested more than {} levels deep; {}", file.string(),
                            kDeepestReport, kInputAdvice));
  }
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    const std::size_t line = LineTable(text).PositionAt(error.byte - 1).line;
    const bool cut = error.byte > text.size() && Trim(text).starts_with('{');
    throw Error(fmt::format("{}:{}: {}; {}", file.string(), line,
                            cut ? "the report is cut short" : "this is not JSON", kInputAdvice));
  } catch (const nlohmann::json::out_of_range&) {
    throw Error(
        fmt::format("{} contains a number that is too large; {}", file.string(), kInputAdvice));
  }
}

MutationPlan ReadPlan(const Field& report) {
  const Field config = report["config"];
  MutationPlan plan{.root = report["projectRoot"].Text(),
                    .shard = {config["shard"]["number"].Whole(), config["shard"]["count"].Whole()},
                    .all_mutants = config["allMutants"].Whole(),
                    .fingerprint = config["fingerprint"].Text()};
  if (plan.shard.number < 1 || plan.shard.number > plan.shard.count) {
    config["shard"].Refuse("is not K of N, with K from 1 to N");
  }
  plan.filtered = config.Has("filtered");
  if (config.Has("minScore")) plan.min_score = config["minScore"].NumberUpTo(100);
  for (const std::string& file : report["testFiles"].Keys()) {
    for (const Field& test : report["testFiles"][file]["tests"].Items()) {
      const std::size_t line = test.Has("location") ? test["location"]["start"]["line"].Whole() : 0;
      plan.tests.push_back({.id = test["id"].Text(), .file = file, .line = line});
    }
  }
  return plan;
}

Edit ReadEdit(const Field& mutant, const LineTable& lines) {
  const auto offset = [&](const Field& position) {
    const auto found = lines.OffsetAt({position["line"].Whole(), position["column"].Whole()});
    if (!found) position.Refuse("is outside the source");
    return *found;
  };
  const Field location = mutant["location"];
  Edit edit{offset(location["start"]), offset(location["end"]), mutant["replacement"].Text()};
  if (edit.end < edit.begin) location.Refuse("ends before it starts");
  return edit;
}

Verdict ReadVerdict(const Field& status, const Field& extra) {
  for (const Verdict verdict : stryker::kVerdictsInConfig) {
    if (extra.Has("verdict") && extra["verdict"].Text() == Name(verdict)) return verdict;
  }
  const auto* found = std::ranges::find(stryker::kStatuses, status.Text(), &stryker::Status::name);
  if (found == stryker::kStatuses.end()) status.Refuse("is not a known status");
  return found->verdict;
}

// `mutant` already has its file and source. `extras` is the object `config.mutants`.
MutantResult ReadResult(const Field& json, const Field& extras, const LineTable& lines,
                        Mutant mutant) {
  constexpr double kLongestMilliseconds = 1e12;
  mutant.id = json["id"].Text();
  mutant.edit = ReadEdit(json, lines);
  const Field extra = extras[mutant.id];
  const std::string mutator = json["mutatorName"].Text();
  if (mutator != stryker::kNamed) mutant.operator_name = mutator;
  if (!mutant.generated()) mutant.origin = extra["origin"].Text();
  if (json.Has("description")) mutant.why = json["description"].Text();

  MutantResult result{.mutant = std::move(mutant),
                      .verdict = ReadVerdict(json["status"], extra),
                      .tests_run = json["testsCompleted"].Whole(),
                      .index = extra["index"].Whole()};
  if (json.Has("duration")) {
    result.duration = std::chrono::milliseconds(
        static_cast<std::int64_t>(json["duration"].NumberUpTo(kLongestMilliseconds)));
  }
  if (json.Has("statusReason")) result.reason = json["statusReason"].Text() + '\n';
  if (json.Has("killedBy")) result.killed_by = json["killedBy"].Texts();
  if (json.Has("coveredBy")) result.covered_by = json["coveredBy"].Texts();
  for (const SurvivalKind kind : {SurvivalKind::kNeverTriggered, SurvivalKind::kNotChecked}) {
    if (extra.Has("survival") && extra["survival"].Text() == Name(kind)) result.survival = kind;
  }
  return result;
}

BaselineComparison ReadComparison(const Field& json) {
  BaselineComparison comparison{.file = json["file"].Text()};
  for (const Field& index : json["known"].Items()) comparison.known.insert(index.Whole());
  for (const Field& entry : json["obsolete"].Items()) {
    comparison.obsolete.push_back(
        {entry["id"].Text(), entry["description"].Text(), entry["state"].Text()});
  }
  return comparison;
}

void CheckFormat(const Field& report, const std::filesystem::path& file) {
  if (!report.Has("framework") || !report["framework"].Has("name") ||
      report["framework"]["name"].Text() != stryker::kFramework) {
    throw Error(fmt::format("{} is not a whelk mutation report; {}", file.string(), kInputAdvice));
  }
  if (const std::size_t format = report["config"]["format"].Whole(); format > stryker::kFormat) {
    throw Error(fmt::format(
        "{} is in format {}, but this whelk reads only formats up to {}; use a newer whelk",
        file.string(), format, stryker::kFormat));
  }
}

}  // namespace

MutationRun ReadMutationJson(const std::filesystem::path& file) {
  const nlohmann::json json = ParseReport(file);
  const Field report(json, file);
  CheckFormat(report, file);
  MutationRun run{.plan = ReadPlan(report)};
  const Field extras = report["config"]["mutants"];
  for (const std::string& name : report["files"].Keys()) {
    const Field entry = report["files"][name];
    const auto source = std::make_shared<const std::string>(entry["source"].Text());
    const LineTable lines(*source);
    for (const Field& mutant : entry["mutants"].Items()) {
      run.results.push_back(ReadResult(mutant, extras, lines, {.file = name, .source = source}));
    }
  }
  run.plan.mutants = extras.Keys().size();
  if (run.results.size() != run.plan.mutants) {
    report["files"].Refuse(
        fmt::format("holds {}, not {}", Count(run.results.size(), "mutant"), run.plan.mutants));
  }
  if (report["config"].Has("untried")) run.plan.mutants += report["config"]["untried"].Whole();
  if (report["config"].Has("flakyTests")) {
    const Field flaky = report["config"]["flakyTests"];
    for (const std::string& id : flaky.Keys()) run.flaky_tests.push_back({id, flaky[id].Text()});
  }
  if (report["config"].Has("baseline"))
    run.comparison = ReadComparison(report["config"]["baseline"]);
  std::ranges::sort(run.results, {}, &MutantResult::index);
  return run;
}

}  // namespace whelk
