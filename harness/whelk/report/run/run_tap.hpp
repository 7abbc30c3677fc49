// Prints the results of `whelk run` as TAP or TAP 13, exactly as bats does.
#pragma once

#include <string>

#include <whelk/report/run/run_text.hpp>
#include <whelk/suite/run_events.hpp>

namespace whelk {

class RunTap : public RunListener {
 public:
  enum class Dialect {
    kPlain,       // "ok 1 title in 5ms"
    kDirectives,  // "ok 1 title # in 5 ms", which bats prints when it also writes a report
    kExtended,    // Plain, with the "suite" and "begin" lines that formatter programs read
  };

  RunTap(TextSink sink, Dialect dialect, bool timing)
      : sink_(std::move(sink)), dialect_(dialect), timing_(timing) {}

  void OnPlan(std::size_t tests) override;
  void OnFile(const std::filesystem::path& file) override;
  void OnBegin(std::size_t number, const std::string& title) override;
  void OnLine(const std::string& line) override;
  void OnResult(const TestReport& report) override;

 private:
  TextSink sink_;
  Dialect dialect_;
  bool timing_;
};

class RunTap13 : public RunListener {
 public:
  RunTap13(TextSink sink, bool timing) : sink_(std::move(sink)), timing_(timing) {}

  void OnPlan(std::size_t tests) override;
  void OnLine(const std::string& line) override;
  void OnResult(const TestReport& report) override;

 private:
  TextSink sink_;
  bool timing_;
};

}  // namespace whelk
