// Finds a named mutant's place in its file, and whether it makes sense there.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <whelk/mutation/mutation_events.hpp>
#include <whelk/mutation/select/mutants_file.hpp>

namespace whelk {

// Why a mutant is not worth running tests on.
struct Defect {
  Verdict verdict = Verdict::kStale;
  std::string reason{};
};

struct Placement {
  Mutant mutant{};
  std::optional<Defect> defect{};
};

// Reads each file of the project once.
class Placer {
 public:
  explicit Placer(std::filesystem::path root) : root_(std::move(root)) {}

  Placement Place(const NamedMutant& named);

 private:
  std::filesystem::path root_;
  std::map<std::filesystem::path, std::shared_ptr<const std::string>> sources_;
};

}  // namespace whelk
