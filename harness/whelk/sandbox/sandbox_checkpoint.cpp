#include <whelk/sandbox/sandbox_checkpoint.hpp>
#include <whelk/sandbox/sandbox_state.hpp>
#include <whelk/support/files.hpp>

namespace whelk {
namespace fs = std::filesystem;
namespace {

void CopyFolders(const fs::path& from, const fs::path& to) {
  for (const char* name : {"work", "tmp", "home"}) {
    RemoveTree(to / name);
    fs::copy(from / name, to / name, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
}

}  // namespace

SandboxCheckpoint::SandboxCheckpoint(Sandbox& box)
    : state_(*box.state_), clock_(state_.clock), limits_(state_.limits) {
  CopyFolders(root(), start_.path());
  journalled_before_ = stubs().JournalRealTools(true);
}

SandboxCheckpoint::~SandboxCheckpoint() {
  state_.limits = limits_;
  stubs().Intercept({});
  stubs().JournalRealTools(journalled_before_);
}

void SandboxCheckpoint::Rewind() {
  CopyFolders(start_.path(), root());
  state_.clock = clock_;
}

StubDirectory& SandboxCheckpoint::stubs() { return state_.path; }
RunLimits& SandboxCheckpoint::limits() { return state_.limits; }
const fs::path& SandboxCheckpoint::root() const { return state_.root.path(); }

}  // namespace whelk
