#include <exception>

#include <whelk/mutation/multi_listener.hpp>
#include <whelk/support/error.hpp>

namespace whelk {

void MutationAudience::Tell(const auto& event) {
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

void MutationAudience::OnStart(const MutationPlan& plan) {
  Tell([&](MutationListener& to) { to.OnStart(plan); });
}

void MutationAudience::OnBaseline(const TestCase& test, const TestResult& result) {
  Tell([&](MutationListener& to) { to.OnBaseline(test, result); });
}

void MutationAudience::OnBaselineFailed() {
  Tell([](MutationListener& to) { to.OnBaselineFailed(); });
}

void MutationAudience::OnMutant(const MutantResult& result) {
  Tell([&](MutationListener& to) { to.OnMutant(result); });
}

void MutationAudience::OnRevised(const MutantResult& caught, const MutantResult& revised) {
  Tell([&](MutationListener& to) { to.OnRevised(caught, revised); });
}

void MutationAudience::OnFlakyTest(const FlakyTest& test) {
  Tell([&](MutationListener& to) { to.OnFlakyTest(test); });
}

void MutationAudience::OnFinish() {
  Tell([](MutationListener& to) { to.OnFinish(); });
}

}  // namespace whelk
