#include <whelk/process/confinement.hpp>

namespace whelk {
namespace {

class NoConfinement : public Confinement {
 public:
  std::string name() const override { return {}; }

  Command Confine(Command command, const Cell& cell) const override {
    std::filesystem::create_directory(cell.scratch / "tmp");
    command.environment["TMPDIR"] = cell.scratch / "tmp";
    return command;
  }
};

}  // namespace

std::unique_ptr<Confinement> Confinement::None() { return std::make_unique<NoConfinement>(); }

std::unique_ptr<Confinement> Confinement::Detect() { return None(); }

}  // namespace whelk
