// The `whelk rates` subcommand, which turns captured counters into rates and diagnoses.
#include <array>
#include <csignal>
#include <ostream>
#include <streambuf>

#include <whelk/process/interrupt.hpp>
#include <whelk/rates/output/columns.hpp>
#include <whelk/rates/output/outputs.hpp>
#include <whelk/rates/rates.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>

#include "report_files.hpp"
#include "subcommand.hpp"

namespace whelk {
namespace {

struct RatesOptions {
  std::vector<std::string> paths;
  std::string format = "table";
  std::vector<std::string> feature_gates;
  std::string pods;
  std::string nodes;
  std::string html;
};

// Reading needs no cleanup and may block on a pipe forever, so a signal should end it immediately.
void StopCatchingInterrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, SIG_DFL) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
  }
  ThrowIfInterrupted();
}

// If the user omits the file name in `--html *.txt`, the page would overwrite the first scrape.
void CheckHtmlPath(const std::string& page, std::vector<std::filesystem::path> inputs) {
  CheckReports({page}, std::move(inputs));
  if (page.ends_with(".html") || page.ends_with(".htm")) return;
  const std::string content = ReadExcerpt(page, 1024);
  if (content.empty() || content.starts_with("<!DOCTYPE html>")) return;
  throw Error(page + " is not a web page, and --html would overwrite it; name another file");
}

// Writes to the console one block at a time, because the output can be larger than the input.
class ConsoleBuffer : public std::streambuf {
 public:
  explicit ConsoleBuffer(Console& console) : console_(console) { ResetBuffer(); }

 private:
  int sync() override {
    console_.Print({pbase(), pptr()});
    ResetBuffer();
    return 0;
  }
  int_type overflow(int_type next) override {
    sync();
    return next == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(next));
  }
  void ResetBuffer() { setp(block_.data(), block_.data() + block_.size()); }

  Console& console_;
  std::array<char, 1 << 16> block_{};
};

void PrintRates(const rates::Rates& result, const std::string& format, Console& console) {
  ConsoleBuffer buffer(console);
  std::ostream out(&buffer);
  // Makes the stream rethrow an Error from the console instead of swallowing it.
  out.exceptions(std::ios::badbit);
  if (format == "json") {
    rates::WriteJson(result, out);
  } else if (format == "prometheus") {
    rates::WritePrometheus(result, out);
  } else {
    rates::WriteTable(result, out);
  }
  out.flush();
}

ExitCode ShowRates(const RatesOptions& options, Console& console) {
  const std::vector<std::filesystem::path> paths(options.paths.begin(), options.paths.end());
  std::vector<std::filesystem::path> inputs = paths;
  for (const std::string& list : {options.pods, options.nodes}) {
    if (!list.empty()) inputs.emplace_back(list);
  }
  if (!options.html.empty()) CheckHtmlPath(options.html, std::move(inputs));
  StopCatchingInterrupts();

  const rates::Rates result = rates::Calculate(
      paths,
      {.feature_gates = options.feature_gates, .pods = options.pods, .nodes = options.nodes});
  if (!options.html.empty()) ReplaceFile(options.html, rates::HtmlOf(result, options.paths));
  PrintRates(result, options.format, console);
  return rates::HasAnyRate(result) ? ExitCode::kSuccess : ExitCode::kFinding;
}

}  // namespace

Action DeclareRates(CLI::App& app) {
  const auto shared_options = std::make_shared<RatesOptions>();
  RatesOptions& options = *shared_options;
  AddOption(app, "--format", "FORMAT", options.format,
            "Output format: table (the default), json or prometheus")
      ->check(CLI::IsMember({"table", "json", "prometheus"}).description(""));
  AddOption(app, "--feature-gates", "GATE", options.feature_gates,
            "Enable (GATE or +GATE) or disable (-GATE) a feature gate");
  AddOption(app, "--pods", "FILE", options.pods,
            "Read CPU limits and requests from `kubectl get pods -o json`");
  AddOption(app, "--nodes", "FILE", options.nodes,
            "Read CPU capacities from `kubectl get nodes -o json`");
  AddOption(app, "--html", "FILE", options.html, "Also write an HTML report with charts");
  app.add_option("PATH", options.paths, "Report directories, or raw scrapes from oldest to newest")
      ->type_name("")
      ->required()
      ->check(RefuseEmpty);
  app.footer(
      "A raw scrape is a copy of cAdvisor's metrics, /stats/summary or /proc/stat.\n"
      "The feature gate receiver.kubeletstats.cpuUsageScrapeBased computes usage from\n"
      "the counters of two kubelet summaries. It is disabled by default.\n"
      "Example: whelk rates --html rates.html cozyreport/\n"
      "Exit status: 0 if a rate was computed, 1 if none was, 2 for unreadable input.");
  return [shared_options](Console& console) { return ShowRates(*shared_options, console); };
}

}  // namespace whelk
