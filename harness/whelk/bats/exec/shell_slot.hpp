// The reaper, named pipes and stub directories that connect one shell at a time to whelk. Shells
// reuse slots, because creating a slot costs more than running an empty test.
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

  // The named pipe for the runtime's messages. The runtime opens it for each message, so that a
  // test may close any descriptor.
  const std::filesystem::path& channel_path() const { return channel_path_; }
  int channel() const { return channel_.get(); }

  // Lets a waiting shell continue. A test's shell waits before the test, and a hook shell waits
  // after its setup.
  void Resume() const;

  // Lets a shell continue that waits for its message of --live to be printed.
  void ConfirmPrinted() const;

  // The directory with every stub and the socket. It is not on PATH itself. The next two
  // directories contain symlinks into it, so that on PATH the clock can come after a test's own
  // mocks and the test's stubs before them.
  StubDirectory& all_stubs() { return all_stubs_; }
  std::filesystem::path clock_directory() const { return all_stubs_.path() / ".clock"; }
  std::filesystem::path stub_directory() const { return all_stubs_.path() / ".stubs"; }

  // Adds `sleep`, `date` and `timeout` to the clock directory.
  void AddClock();

  // These add a tool to the stub directory and remove it.
  void AddStub(const std::string& tool, const StubDirectory::Entry& stub);
  void RemoveStub(const std::string& tool) const;

  // Whether the slot is clean enough for another shell.
  bool reusable() const { return reusable_; }
  void PreventReuse() { reusable_ = false; }

 private:
  void LinkFrom(const std::filesystem::path& directory, const std::string& tool,
                const StubDirectory::Entry& stub);

  std::shared_ptr<Reaper> reaper_ = std::make_shared<Reaper>();
  StubDirectory all_stubs_;
  std::filesystem::path channel_path_;
  Fd channel_;
  Fd resume_;
  Fd printed_;
  bool reusable_ = true;
};

}  // namespace whelk::bats
