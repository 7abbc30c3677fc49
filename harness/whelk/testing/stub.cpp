#include <whelk/support/error.hpp>
#include <whelk/testing/stub.hpp>

namespace whelk {

// These are defined here so that each test file need not compile them.
MockTool::MockTool() = default;
MockTool::~MockTool() = default;

Stub::Stub(Sandbox& box, std::string tool, const Responder& otherwise)
    : box_(box), tool_(std::move(tool)), self_(std::make_shared<Stub*>(this)) {
  ON_CALL(*this, Run).WillByDefault(otherwise);
  Install(/*reads_stdin=*/false);
}

Stub::~Stub() { *self_ = nullptr; }

void Stub::ReadStdin() { Install(/*reads_stdin=*/true); }

void Stub::Install(bool reads_stdin) {
  const auto forward = [self = self_](const Call& call) {
    if (*self == nullptr) throw Error(call.tool + " was called after its Stub went out of scope");
    return (*self)->Run(call);
  };
  box_.Stub(tool_, forward, reads_stdin);
}

}  // namespace whelk
