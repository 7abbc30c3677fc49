// Lets a sandbox play the same scenario again and again.
#pragma once

#include <filesystem>

#include <whelk/sandbox/sandbox.hpp>
#include <whelk/sandbox/stubbed_run.hpp>
#include <whelk/support/temp_dir.hpp>

namespace whelk {

// While it lasts, the sandbox's real tools are journalled as its stubs are.
class Rehearsal {
 public:
  // Notes the files and the time that each repeat starts with.
  explicit Rehearsal(Sandbox& box);
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal();

  void Rewind();

  StubFolder& stubs();
  PlayLimits& limits();
  // The folder that holds all of the sandbox.
  const std::filesystem::path& root() const;

 private:
  Sandbox::State& state_;
  TempDir start_;
  VirtualClock clock_;
  PlayLimits limits_;
  bool journalled_before_ = false;
};

}  // namespace whelk
