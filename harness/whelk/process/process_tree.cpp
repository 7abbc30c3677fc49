#include <csignal>
#include <cstring>

#include <whelk/process/proc.hpp>
#include <whelk/process/process_tree.hpp>
#include <whelk/support/system_error.hpp>

namespace whelk {

ProcessTree::ProcessTree(const Command& command, Poller& poller, std::shared_ptr<Reaper> reaper)
    : poller_(poller),
      reaper_(std::move(reaper)),
      program_(command.argv.at(0)),
      directory_(command.directory) {
  reaper_->Launch(command);
  poller_.Watch(reaper_->socket(), [this] { OnReadable(); });
}

ProcessTree::~ProcessTree() { Kill(); }

void ProcessTree::OnReadable() {
  for (const auto [kind, value] : ReadReports()) {
    if (kind == ReaperReport::kExited) status_ = ExitStatus::FromNative(value);
    if (kind == ReaperReport::kCannotExec) throw SystemError("cannot run " + program_, value);
    if (kind == ReaperReport::kCannotEnter) {
      throw SystemError("cannot start " + program_ + " in " + directory_.string(), value);
    }
  }
  if (empty_) Kill();
}

std::vector<ReaperReport> ProcessTree::ReadReports() {
  // Reports are small, so each is sent and read in one piece.
  std::string bytes;
  const bool reaper_gone = ReadSome(reaper_->socket(), bytes) <= 0;
  std::vector<ReaperReport> reports(bytes.size() / sizeof(ReaperReport));
  for (std::size_t at = 0; ReaperReport & report : reports) {
    std::memcpy(&report, &bytes[at++ * sizeof report], sizeof report);
    if (report.kind == ReaperReport::kStarted) leader_ = report.value;
    if (report.kind == ReaperReport::kInGroup) group_ = report.value;
    if (report.kind == ReaperReport::kIdle) empty_ = true;
  }
  if (reaper_gone) empty_ = true;
  if (empty_) poller_.Forget(reaper_->socket());
  // If a test killed the reaper, only the command's own process group can still be found.
  if (reaper_gone && !reaper_->Shutdown() && group_ > 1) ::kill(-group_, SIGKILL);
  return reports;
}

std::vector<std::string> ProcessTree::RunningCommands() const {
  std::vector<std::string> survivors;
  if (empty_) return survivors;
  for (const pid_t pid : proc::Descendants(root())) {
    std::string line = proc::CommandLine(pid);
    if (!line.empty()) survivors.push_back(std::move(line));
  }
  return survivors;
}

void ProcessTree::Kill() {
  if (!empty_) reaper_->KillAll();
  while (!empty_) ReadReports();
  if (!status_) status_ = ExitStatus{.code = 128 + SIGKILL, .signal = SIGKILL};
}

}  // namespace whelk
