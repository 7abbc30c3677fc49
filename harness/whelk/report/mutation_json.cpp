#include <nlohmann/json.hpp>

#include <whelk/report/finding.hpp>
#include <whelk/report/mutation_json.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/text.hpp>

namespace whelk {
namespace {

using Json = nlohmann::json;

std::string_view StrykerStatus(Verdict verdict) {
  switch (verdict) {
    case Verdict::kKilled:
      return "Killed";
    case Verdict::kSurvived:
      return "Survived";
    case Verdict::kStale:
      return "RuntimeError";
    case Verdict::kInvalid:
      return "CompileError";
    case Verdict::kTimeout:
      return "Timeout";
    case Verdict::kNotCovered:
      return "NoCoverage";
    case Verdict::kIgnored:
      return "Ignored";
  }
  return {};
}

Json PositionJson(const Position& position) {
  return {{"line", position.line}, {"column", position.column}};
}

Json MutantJson(const MutantResult& result) {
  const Mutant& mutant = result.mutant;
  Json json{{"id", mutant.id},
            {"mutatorName", "named"},
            {"status", StrykerStatus(result.verdict)},
            {"replacement", mutant.edit.replacement},
            {"testsCompleted", result.tests_run},
            {"duration", std::chrono::round<std::chrono::milliseconds>(result.duration).count()}};
  json["location"]["start"] = PositionJson(PositionAt(*mutant.source, mutant.edit.begin));
  json["location"]["end"] = PositionJson(PositionAt(*mutant.source, mutant.edit.end));
  if (!mutant.why.empty()) json["description"] = mutant.why;
  if (!result.reason.empty()) json["statusReason"] = Printable(Trim(result.reason));
  if (!result.killed_by.empty()) json["killedBy"] = result.killed_by;
  return json;
}

Json TestFilesJson(const MutationPlan& plan) {
  Json files = Json::object();
  for (const TestCase& test : plan.tests) {
    Json json{{"id", test.id}, {"name", test.id}};
    if (test.line > 0) json["location"]["start"] = PositionJson({.line = test.line});
    const bool inside = IsWithin(test.file, plan.root);
    const auto file = inside ? test.file.lexically_relative(plan.root) : test.file;
    files[file.string()]["tests"].push_back(std::move(json));
  }
  return files;
}

}  // namespace

void MutationJson::OnFinish() {
  Json files = Json::object();
  for (const MutantResult& result : results_) {
    Json& file = files[result.mutant.file.string()];
    if (file.is_null()) file = {{"language", "shell"}, {"source", *result.mutant.source}};
    file["mutants"].push_back(MutantJson(result));
  }
  // One named mutant that lives fails the run.
  Json report{{"schemaVersion", "2"}, {"thresholds", {{"high", 100}, {"low", 100}}}};
  report["framework"]["name"] = "whelk";
  report["projectRoot"] = plan_.root.string();
  report["files"] = std::move(files);
  report["testFiles"] = TestFilesJson(plan_);
  // Sources stay as they are, so that locations hold; a byte that is not UTF-8 becomes U+FFFD.
  ReplaceFile(file_, report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace whelk
