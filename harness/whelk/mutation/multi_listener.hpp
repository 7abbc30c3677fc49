// Several listeners to a mutation run, as one.
#pragma once

#include <memory>
#include <vector>

#include <whelk/mutation/mutation_events.hpp>

namespace whelk {

// Passes each event to its members in turn. One that cannot write does not cost the others their
// reports: the first Error is thrown once all have had the event.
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
  void OnFinish() override;

 private:
  void Tell(const auto& event);

  std::vector<std::unique_ptr<MutationListener>> members_;
};

}  // namespace whelk
