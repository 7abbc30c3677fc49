#include <algorithm>

#include <nlohmann/json.hpp>

#include <whelk/report/mutation/mutation_json.hpp>
#include <whelk/report/mutation/result_text.hpp>
#include <whelk/report/mutation/stryker.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

using Json = nlohmann::json;

Json PositionJson(const Position& position) {
  return {{"line", position.line}, {"column", position.column}};
}

// A path inside the project is written relative to the root, so it is the same on every machine.
std::string PortablePath(const std::filesystem::path& path, const std::filesystem::path& root) {
  return Printable((IsWithin(path, root) ? path.lexically_relative(root) : path).string());
}

Json TestIdsJson(const std::vector<std::string>& ids) {
  Json json = Json::array();
  for (const std::string& id : ids) json.push_back(Printable(id));
  return json;
}

Json MutantJson(const MutantResult& result) {
  const Mutant& mutant = result.mutant;
  Json json;
  json["id"] = Printable(mutant.id);
  json["mutatorName"] = mutant.generated() ? mutant.operator_name : stryker::kNamed;
  json["status"] =
      std::ranges::find(stryker::kStatuses, result.verdict, &stryker::Status::verdict)->name;
  json["location"]["start"] = PositionJson(StartOf(mutant));
  json["location"]["end"] = PositionJson(EndOf(mutant));
  json["replacement"] = ValidUtf8(mutant.edit.replacement);
  json["testsCompleted"] = result.tests_run;
  json["duration"] = std::chrono::round<std::chrono::milliseconds>(result.duration).count();
  if (!mutant.why.empty()) json["description"] = Readable(mutant.why);
  if (!result.reason.empty()) json["statusReason"] = Join(Lines(Readable(result.reason)), "\n");
  if (!result.killed_by.empty()) json["killedBy"] = TestIdsJson(result.killed_by);
  if (mutant.generated()) json["coveredBy"] = TestIdsJson(result.covered_by);
  return json;
}

Json FilesJson(const MutationRun& run) {
  Json files = Json::object();
  for (const MutantResult& result : run.results) {
    Json& file = files[Printable(result.mutant.file.string())];
    if (file.is_null()) file = {{"language", "shell"}, {"source", ""}};
    // A stale mutant may have no source text.
    auto& source = file["source"].get_ref<std::string&>();
    if (source.empty()) source = ValidUtf8(*result.mutant.source);
    file["mutants"].push_back(MutantJson(result));
  }
  return files;
}

Json TestFilesJson(const MutationPlan& plan) {
  Json files = Json::object();
  for (const TestCase& test : plan.tests) {
    Json json{{"id", Printable(test.id)}, {"name", Printable(test.id)}};
    if (test.line > 0) json["location"]["start"] = PositionJson({.line = test.line});
    files[PortablePath(test.file, plan.root)]["tests"].push_back(std::move(json));
  }
  return files;
}

Json ComparisonJson(const BaselineComparison& comparison) {
  Json json{{"file", Printable(comparison.file)},
            {"known", comparison.known},
            {"obsolete", Json::array()}};
  // An update has removed the obsolete entries.
  if (comparison.added) return json;
  for (const ObsoleteEntry& entry : comparison.obsolete) {
    json["obsolete"].push_back({{"id", Printable(entry.id)},
                                {"description", Printable(entry.description)},
                                {"state", entry.state}});
  }
  return json;
}

Json ConfigJson(const MutationRun& run) {
  const MutationPlan& plan = run.plan;
  Json config{{"format", stryker::kFormat}, {"fingerprint", plan.fingerprint}};
  config["shard"] = {{"number", plan.shard.number}, {"count", plan.shard.count}};
  config["allMutants"] = plan.all_mutants;
  if (run.untried() > 0) config["untried"] = run.untried();
  if (plan.min_score) config["minScore"] = *plan.min_score;
  if (plan.filtered) config["filtered"] = true;
  if (run.comparison) config["baseline"] = ComparisonJson(*run.comparison);
  Json& mutants = config["mutants"] = Json::object();
  for (const MutantResult& result : run.results) {
    Json& json = mutants[Printable(result.mutant.id)];
    json["index"] = result.index;
    if (!result.mutant.generated()) json["origin"] = PortablePath(result.mutant.origin, plan.root);
    if (std::ranges::count(stryker::kVerdictsInConfig, result.verdict) > 0) {
      json["verdict"] = Name(result.verdict);
    }
    if (result.survival != SurvivalKind::kNone) json["survival"] = Name(result.survival);
  }
  for (const FlakyTest& test : run.flaky_tests) {
    config["flakyTests"][Printable(test.id)] = Readable(test.output);
  }
  return config;
}

}  // namespace

std::string MutationJson::Render(const MutationRun& run) const {
  const int threshold = static_cast<int>(run.plan.min_score.value_or(100));
  Json report{{"schemaVersion", "2"}, {"thresholds", {{"high", threshold}, {"low", threshold}}}};
  report["framework"]["name"] = stryker::kFramework;
  report["projectRoot"] = Printable(run.plan.root.string());
  report["config"] = ConfigJson(run);
  report["files"] = FilesJson(run);
  report["testFiles"] = TestFilesJson(run.plan);
  return report.dump(2) + '\n';
}

}  // namespace whelk
