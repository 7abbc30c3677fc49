#include <exception>

#include <whelk/mutation/multi_listener.hpp>
#include <whelk/support/error.hpp>

namespace whelk {

void MultiListener::Broadcast(const auto& event) {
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
  Broadcast([&](MutationListener& to) { to.OnStart(plan); });
}

void MultiListener::OnBaseline(const TestCase& test, const TestResult& result) {
  Broadcast([&](MutationListener& to) { to.OnBaseline(test, result); });
}

void MultiListener::OnBaselineFailed() {
  Broadcast([](MutationListener& to) { to.OnBaselineFailed(); });
}

void MultiListener::OnMutant(const MutantResult& result) {
  Broadcast([&](MutationListener& to) { to.OnMutant(result); });
}

void MultiListener::OnRevised(const MutantResult& caught, const MutantResult& revised) {
  Broadcast([&](MutationListener& to) { to.OnRevised(caught, revised); });
}

void MultiListener::OnFlakyTest(const FlakyTest& test) {
  Broadcast([&](MutationListener& to) { to.OnFlakyTest(test); });
}

void MultiListener::OnComparison(const BaselineComparison& comparison) {
  Broadcast([&](MutationListener& to) { to.OnComparison(comparison); });
}

void MultiListener::OnFinish() {
  Broadcast([](MutationListener& to) { to.OnFinish(); });
}

}  // namespace whelk
