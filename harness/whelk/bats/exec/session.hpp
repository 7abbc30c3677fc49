// The state that all shells of one .bats run share: $BATS_RUN_TMPDIR, the initial environment and
// the pool of ShellSlots.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include <whelk/bats/exec/shell_slot.hpp>
#include <whelk/bats/exec/shell_state.hpp>
#include <whelk/bats/options.hpp>
#include <whelk/sandbox/stubs/path_mirrors.hpp>

namespace whelk::bats {

// This class is thread-safe.
class Session {
 public:
  using SlotLease = std::unique_ptr<ShellSlot, std::function<void(ShellSlot*)>>;

  explicit Session(Options options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Options& options() const { return options_; }
  const std::filesystem::path& directory() const { return directory_; }

  // The initial state of a shell that runs inside no hook.
  const ShellState& origin() const { return origin_; }

  SlotLease TakeSlot();
  PathMirrors& mirrors() { return mirrors_; }

 private:
  Options options_;
  std::filesystem::path directory_;
  ShellState origin_;
  PathMirrors mirrors_;

  std::mutex mutex_;
  std::vector<std::unique_ptr<ShellSlot>> idle_slots_;
  std::size_t slots_made_ = 0;
};

}  // namespace whelk::bats
