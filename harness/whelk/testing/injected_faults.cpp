#include <gtest/gtest.h>

#include <whelk/sandbox/sandbox_state.hpp>
#include <whelk/support/error.hpp>
#include <whelk/sweep/injection/declared_faults.hpp>
#include <whelk/testing/injected_faults.hpp>

namespace whelk {

struct InjectedFaults::State {
  explicit State(StubDirectory& stubs)
      : interception(
            stubs,
            {.answer = [this](const Call& call,
                              const Responder& usual) { return faults.Answer(call, usual); },
             .needs_order =
                 [this](const Call& call) { return faults.AwaitsNumberedCall(call.tool); }}) {}

  DeclaredFaults faults;
  StubDirectory::Interception interception;
};

InjectedFaults::InjectedFaults(Sandbox& box)
    : box_(box), state_(std::make_unique<State>(box.state_->stubs)) {}

InjectedFaults::~InjectedFaults() {
  if (testing::Test::IsSkipped()) return;
  for (const std::string& sentence : state_->faults.DescribeUntriggered())
    ADD_FAILURE() << sentence;
}

InjectedFaults& InjectedFaults::Inject(const std::string& tool, Fault::Kind kind,
                                       std::optional<std::size_t> call) {
  DeclaredFaults::Validate(kind, call);
  const StubDirectory& stubs = box_.state_->stubs;
  if (kind == Fault::kMissing) {
    box_.Hide(tool);
  } else if (!stubs.ProgramOf(tool).empty()) {
    box_.Journal(tool);
  } else if (stubs.Find(tool) == nullptr) {
    throw Error("the sandbox has no tool called " + tool + "; stub it or Allow it first");
  }
  state_->faults.Add(tool, kind, call);
  return *this;
}

}  // namespace whelk
