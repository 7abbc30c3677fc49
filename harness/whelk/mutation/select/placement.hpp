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
struct Defect {
  Verdict verdict = Verdict::kStale;
  std::string reason{};
};

struct Placement {
  Mutant mutant{};
  std::optional<Defect> defect{};
};

// Places named mutants, reading each source only once.
class Placer {
 public:
  explicit Placer(std::filesystem::path root) : root_(std::move(root)) {}

  Placement Place(const NamedMutant& named);

 private:
  std::filesystem::path root_;
  std::map<std::filesystem::path, std::shared_ptr<const std::string>> sources_;
};

}  // namespace whelk
