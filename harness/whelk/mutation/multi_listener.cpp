#include <exception>

#include <whelk/mutation/multi_listener.hpp>
#include <whelk/support/error.hpp>

namespace whelk {

void MultiListener::Tell(const auto& event) {
  std::exception_ptr failure;
  for (const auto& member : members_) {
    try {
      event(*member);
    } catch (const Error&) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void MultiListener::OnStart(const MutationPlan& plan) {
  Tell([&](MutationListener& to) { to.OnStart(plan); });
}

void MultiListener::OnBaseline(const TestCase& test, const TestResult& result) {
  Tell([&](MutationListener& to) { to.OnBaseline(test, result); });
}

void MultiListener::OnBaselineFailed() {
  Tell([](MutationListener& to) { to.OnBaselineFailed(); });
}

void MultiListener::OnMutant(const MutantResult& result) {
  Tell([&](MutationListener& to) { to.OnMutant(result); });
}

void MultiListener::OnRevised(const MutantResult& caught, const MutantResult& revised) {
  Tell([&](MutationListener& to) { to.OnRevised(caught, revised); });
}

void MultiListener::OnFlakyTest(const FlakyTest& test) {
  Tell([&](MutationListener& to) { to.OnFlakyTest(test); });
}

void MultiListener::OnFinish() {
  Tell([](MutationListener& to) { to.OnFinish(); });
}

}  // namespace whelk
