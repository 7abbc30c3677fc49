#include <whelk/project/tree_restorer.hpp>
#include <whelk/sandbox/sandbox_checkpoint.hpp>
#include <whelk/sandbox/sandbox_state.hpp>
#include <whelk/support/files.hpp>

namespace whelk {
namespace fs = std::filesystem;

SandboxCheckpoint::SandboxCheckpoint(Sandbox& box)
    : state_(*box.state_), clock_(state_.clock), limits_(state_.limits) {
  for (const fs::path& directory : {state_.work, state_.temp, state_.home})
    trees_[directory] = SnapshotTree(directory);
  if (const fs::path& directory = state_.private_root.directory(); fs::exists(directory))
    trees_[directory] = SnapshotTree(directory);
  journalled_before_ = stubs().JournalRealTools(true);
}

SandboxCheckpoint::~SandboxCheckpoint() {
  state_.limits = limits_;
  state_.rewriter.reset();
  stubs().JournalRealTools(journalled_before_);
}

void SandboxCheckpoint::Restore() {
  // Its directories may have attributes of overlayfs, which a restorer would keep.
  RemoveTree(state_.private_root.directory());
  // A new restorer rewrites every file, so it also undoes a change made within one clock tick.
  for (const auto& [directory, manifest] : trees_) TreeRestorer(manifest, directory).Restore();
  state_.clock = clock_;
  state_.rewriter.reset();
}

void SandboxCheckpoint::Rewrite(ScriptRewriter rewriter) { state_.rewriter = std::move(rewriter); }

StubDirectory& SandboxCheckpoint::stubs() { return state_.stubs; }
RunLimits& SandboxCheckpoint::limits() { return state_.limits; }
const fs::path& SandboxCheckpoint::root() const { return state_.root.path(); }

}  // namespace whelk
