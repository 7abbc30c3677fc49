// Lets a sandbox play the same scenario again and again.
#pragma once

#include <filesystem>

#include <whelk/project/tree_manifest.hpp>
#include <whelk/sandbox/sandbox.hpp>
#include <whelk/sandbox/stubbed_run.hpp>

namespace whelk {

// While it lasts, the sandbox's real tools are journalled as its stubs are.
class SandboxCheckpoint {
 public:
  // Notes the files and the time that each repeat starts with.
  explicit SandboxCheckpoint(Sandbox& box);
  SandboxCheckpoint(const SandboxCheckpoint&) = delete;
  SandboxCheckpoint& operator=(const SandboxCheckpoint&) = delete;
  ~SandboxCheckpoint();

  void Restore();

  StubDirectory& stubs();
  RunLimits& limits();
  // The folder that holds all of the sandbox.
  const std::filesystem::path& root() const;

 private:
  Sandbox::State& state_;
  std::map<std::filesystem::path, TreeManifest> trees_;
  VirtualClock clock_;
  RunLimits limits_;
  bool journalled_before_ = false;
};

}  // namespace whelk
