// The keeper, pipes and stub folders through which one shell at a time deals with whelk. Shells
// take turns in a booth, since making one costs more than an empty test.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <whelk/process/reaper.hpp>
#include <whelk/sandbox/stubs/stub_directory.hpp>

namespace whelk::bats {

class ShellSlot {
 public:
  static constexpr const char* kControl = "whelk-control";

  explicit ShellSlot(const std::filesystem::path& directory);

  const std::shared_ptr<Reaper>& reaper() const { return reaper_; }

  // A named pipe, opened for each message, so that a test may close any descriptor it likes.
  const std::filesystem::path& channel_path() const { return channel_path_; }
  int channel() const { return channel_.get(); }

  // Lets a shell go on: a test's from before its turn, and a host from after its setup.
  void Resume() const;

  // Every stub, and the socket. It is not on PATH itself: the two folders below link into it, so
  // that the clock can stand behind a test's own mocks and its stubs in front of them.
  StubDirectory& engine() { return engine_; }
  std::filesystem::path clock_directory() const { return engine_.path() / ".clock"; }
  std::filesystem::path stub_directory() const { return engine_.path() / ".stubs"; }

  // Puts `sleep`, `date` and `timeout` in the clock's folder.
  void AddClock();

  // Puts a tool in the stubs' folder, and takes it out.
  void AddStub(const std::string& tool, const StubDirectory::Entry& stub);
  void RemoveStub(const std::string& tool) const;

  // Whether it is as good as new for the next shell.
  bool reusable() const { return reusable_; }
  void PreventReuse() { reusable_ = false; }

 private:
  void LinkFrom(const std::filesystem::path& directory, const std::string& tool,
                const StubDirectory::Entry& stub);

  std::shared_ptr<Reaper> reaper_ = std::make_shared<Reaper>();
  StubDirectory engine_;
  std::filesystem::path channel_path_;
  Fd channel_;
  Fd resume_;
  bool reusable_ = true;
};

}  // namespace whelk::bats
