// Finds the text that a named mutant replaces, and detects stale and invalid mutants.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/select/mutants_file.hpp>

namespace whelk {

// A verdict that is reached without running any test, and its reason.
struct StaticVerdict {
  Verdict verdict = Verdict::kStale;
  std::string reason{};
};

struct Placement {
  Mutant mutant{};
  std::optional<StaticVerdict> static_verdict{};
};

// Places named mutants, reading each source only once.
class MutantPlacer {
 public:
  explicit MutantPlacer(std::filesystem::path root) : root_(std::move(root)) {}

  Placement Place(const NamedMutant& named);

 private:
  std::filesystem::path root_;
  std::map<std::filesystem::path, std::shared_ptr<const std::string>> sources_;
};

}  // namespace whelk
