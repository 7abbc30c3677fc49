// Sends the events of `whelk run` to the formatter and the report file that the flags ask for.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <whelk/report/run/formatter_program.hpp>
#include <whelk/report/run/run_advice.hpp>
#include <whelk/report/run/run_text.hpp>

#include "run_flags.hpp"

namespace whelk {

class RunOutputs : private RunListener {
 public:
  RunOutputs(const RunFlags& flags, Console& console);

  std::vector<RunListener*> listeners();

  // Writes the report file, and prints the warnings and the advice.
  void Finish();

 private:
  void OnWarning(const std::string& warning) override;
  void Add(const std::string& format, TextSink sink, Console* console, int descriptor);

  const RunFlags& flags_;
  Console& console_;
  std::filesystem::path base_;
  std::vector<std::unique_ptr<FormatterProgram>> programs_;
  std::vector<std::unique_ptr<RunListener>> listeners_;
  std::optional<RunAdvice> advice_;
  std::filesystem::path report_file_;
  std::string report_;
  std::string warnings_;
  std::set<std::string> own_warnings_;
};

}  // namespace whelk
