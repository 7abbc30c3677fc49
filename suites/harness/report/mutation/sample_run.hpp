// A mutation run with each verdict, and with text that is awkward in each format.
#pragma once

#include <fcntl.h>

#include <string>
#include <vector>

#include <whelk/report/mutation/mutation_run.hpp>
#include <whelk/report/mutation/mutation_terminal.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {

inline std::vector<MutantResult> NamedResults() {
  using namespace std::chrono_literals;
  const auto source = std::make_shared<const std::string>("a\r\necho \"é😀\" <in\r\nb \xff\r\n");
  const auto mutant = [&](const char* id, Edit edit, const char* why = "") {
    return Mutant{id, "", why, "lib.mutants.toml:7", "lib.sh", source, std::move(edit)};
  };
  const Mutant awkward = mutant("\"<&>\"", {17, 20, "]]> \x1b[2J"}, "input matters");
  return {{mutant("first", {0, 1, ":"}), Verdict::kKilled, "", {"S.T"}, 1, 1500ms},
          {awkward, Verdict::kSurvived, "S.T still passes\n", {}, 2, 20ms},
          {mutant("moved", {}), Verdict::kStale, "`find` does not occur\n"},
          {mutant("broken", {0, 3, "if "}), Verdict::kInvalid, "does not parse\n"},
          {mutant("slow", {22, 23, "yes"}), Verdict::kTimeout, "S.T hangs\n", {}, 1, 20s}};
}

inline std::vector<MutantResult> GeneratedResults() {
  const auto source = std::make_shared<const std::string>(
      "[ -n \"$1\" ] || exit 2\n"
      "echo '\xa9 100%' >>log\n"
      "until ready; do sleep 1; done\n"
      "if [ -d old ]; then\n"
      "  rm -r old\n"
      "  mkdir old # whelk: ignore it is made again later\n"
      "  sync\n"
      "fi");
  const auto result = [&](const std::string& name, const std::string& from, const std::string& to,
                          Verdict verdict, const std::vector<std::string>& tests = {}) {
    const std::size_t at = source->find(from);
    return MutantResult{
        .mutant = {"bin/a,b:" + name + ':' + std::to_string(at),
                   name,
                   "change `" + from + "` to `" + to + '`',
                   "",
                   "bin/a,b",
                   source,
                   {at, at + from.size(), to}},
        .verdict = verdict,
        .reason = verdict == Verdict::kIgnored ? "it is made again later\n" : "",
        .killed_by = verdict == Verdict::kKilled ? tests : std::vector<std::string>(),
        .tests_run = tests.size(),
        .covered_by = tests};
  };
  return {result("swap-test", "-n", "-z", Verdict::kKilled, {"one"}),
          result("change-status", "exit 2", "exit 0", Verdict::kSurvived, {"::two"}),
          result("change-redirection", ">>", ">", Verdict::kSurvived,
                 {"one", "::two", "##[error]three", "four", "five \xff"}),
          result("force-condition", "ready", "false", Verdict::kTimeout, {"one"}),
          result("delete-command", "rm -r old", ":", Verdict::kNotCovered),
          result("delete-command", "mkdir old", ":", Verdict::kIgnored),
          result("delete-command", "sync", ":", Verdict::kNotCovered)};
}

// Returns the part of the run that belongs to `shard`, in a project at `root`.
inline MutationRun SampleRun(Shard shard = {}, const std::filesystem::path& root = "/project") {
  MutationRun run{.plan = {.root = root, .shard = shard, .fingerprint = "f00d", .min_score = 33}};
  run.plan.tests = {{.id = "S.T", .file = root / "lib_test.cpp", .line = 3}, {.id = "S.Skipped"}};
  for (const char* title : {"one", "::two", "##[error]three", "four", "five \xff"}) {
    run.plan.tests.push_back({.id = title, .file = root / "a.bats", .line = run.plan.tests.size()});
  }
  for (const auto& results : {NamedResults(), GeneratedResults()}) {
    for (MutantResult result : results) {
      result.index = run.plan.all_mutants++;
      if (shard.Takes(result.index)) run.results.push_back(std::move(result));
    }
  }
  run.plan.mutants = run.results.size();
  return run;
}

template <typename Listener, typename... Arguments>
void Broadcast(const MutationRun& run, Arguments&&... arguments) {
  Listener listener(std::forward<Arguments>(arguments)...);
  run.Replay(listener);
}

// Returns what a listener writes to its file.
template <typename Listener>
std::string Written(const MutationRun& run) {
  const TempDir folder;
  Broadcast<Listener>(run, folder.path() / "report");
  return ReadFile(folder.path() / "report");
}

// A console that is not a terminal.
struct FileConsole {
  TempDir folder;
  Fd out = OpenFile(folder.path() / "out", O_WRONLY | O_CREAT);
  Console console{out.get(), out.get(), /*on_github=*/false};

  std::string text() const { return ReadFile(folder.path() / "out"); }
};

// Returns what a listener prints to its console.
template <typename Listener = MutationTerminal, typename... Arguments>
std::string Printed(const MutationRun& run, const Arguments&... arguments) {
  FileConsole output;
  Broadcast<Listener>(run, output.console, arguments...);
  return output.text();
}

}  // namespace whelk
