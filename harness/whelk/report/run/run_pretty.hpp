// Prints the results of `whelk run` for a person at a terminal.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>

#include <whelk/report/console.hpp>
#include <whelk/report/run/run_text.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk {

class RunPretty : public RunListener {
 public:
  // File names are relative to `base`. `console` provides colour and progress, and may be null.
  RunPretty(TextSink sink, Console* console, std::filesystem::path base, bool timing)
      : sink_(std::move(sink)), console_(console), base_(std::move(base)), timing_(timing) {}

  // Makes the summary name the slowest tests, which bats does not do.
  void NameSlowestTests() { names_slowest_ = true; }

  void OnPlan(std::size_t tests) override { planned_ = tests; }
  void OnFile(const std::filesystem::path& file) override;
  void OnBegin(std::size_t number, const std::string& title) override;
  void OnLine(const std::string& line) override;
  void OnResult(const TestReport& report) override;
  void OnFinish() override;

 private:
  std::string SlowestTests() const;
  std::string Paint(Colour colour, const std::string& text) const;

  TextSink sink_;
  Console* console_;
  std::filesystem::path base_;
  bool timing_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::size_t planned_ = 0;
  std::size_t reported_ = 0;
  std::size_t failures_ = 0;
  std::size_t skipped_ = 0;
  std::size_t timed_out_ = 0;
  // The longest duration and the title of each slow test, by TestReport::test_index.
  std::map<std::size_t, std::pair<std::chrono::milliseconds, std::string>> slow_tests_;
  bool names_slowest_ = false;
};

}  // namespace whelk
