// Sends the events of a mutation run to several listeners.
#pragma once

#include <memory>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

// If one listener cannot write its report, the others still write theirs. The first Error is thrown
// after all listeners have received the event.
class MultiListener : public MutationListener {
 public:
  template <typename Listener, typename... Arguments>
  void Add(Arguments&&... arguments) {
    members_.push_back(std::make_unique<Listener>(std::forward<Arguments>(arguments)...));
  }

  void OnStart(const MutationPlan& plan) override;
  void OnBaseline(const TestCase& test, const TestResult& result) override;
  void OnBaselineFailed() override;
  void OnMutant(const MutantResult& result) override;
  void OnRevised(const MutantResult& caught, const MutantResult& revised) override;
  void OnFlakyTest(const FlakyTest& test) override;
  void OnComparison(const BaselineComparison& comparison) override;
  void OnFinish() override;

 private:
  void Broadcast(const auto& event);

  std::vector<std::unique_ptr<MutationListener>> members_;
};

}  // namespace whelk
