#include "generator.hpp"

#include <random>

#include <fmt/format.h>

#include <whelk/support/text.hpp>

#include "fragments.hpp"

namespace whelk::differential {
namespace {

constexpr const char* kHelpers = R"sh(
note() {
  [[ $1 != teardown_* ]] || last_hook=$1
  echo "${BATS_SUITE_TEST_NUMBER:-0} $1" >>"$LOG"
}
pause() { exec sleep 1; }
await_default_signals() {
  local caught
  while caught=$(sed -n 's/^SigCgt:\t//p' "/proc/$1/status") && ((0x$caught & 0x6001)); do :; done
}
)sh";

// bats also calls this hook in subshells, and for failures that errexit does not act on. After a
// failed teardown_file or teardown_suite it does so only if the ERR trap is still its own.
constexpr const char* kOnFailure = R"sh(
bats::on_failure() { [[ ${last_hook-} ]] || note on_failure; }
)sh";
constexpr const char* kReferenceOnFailure = R"sh(
bats::on_failure() { [[ ${last_hook-} || ! -o errexit || $BASHPID != $$ ]] || note on_failure; }
)sh";

constexpr const char* kPosixHelpers = R"sh(
note() { echo "${BATS_SUITE_TEST_NUMBER:-0} $1" >>"$LOG"; }
)sh";

class Generator {
 public:
  Generator(std::uint32_t seed, Side side, const std::vector<Fragment>& steps,
            const std::vector<Fragment>& endings)
      : random_(seed), side_(side), steps_(steps), endings_(endings) {}

  SuiteText Suite(const std::string& helpers) {
    SuiteText suite{helpers, helpers};
    // A limit that is never reached gives whelk's shells one more trap, and must change nothing.
    if (Below(4) == 0 && side_ == Side::kSubject) suite.tests += "BATS_TEST_TIMEOUT=600\n";
    for (const char* hook : {"setup_suite", "teardown_suite"}) suite.setup_suite += Hook(hook);
    for (const char* hook : {"setup_file", "teardown_file"}) suite.tests += Hook(hook);
    for (const char* hook : {"setup", "teardown"}) suite.tests += HookOfEachTest(hook);
    for (std::size_t test = 1; test <= kTestsPerSuite; ++test)
      suite.tests += fmt::format("@test \"t{}\" {{\n{}}}\n", test, Body("test", 4, 2));
    return suite;
  }

 private:
  // The standard distributions differ between libraries.
  std::size_t Below(std::size_t limit) { return random_() % limit; }

  std::string Line(const std::vector<Fragment>& fragments, const std::string& place) {
    while (true) {
      const Fragment& fragment = fragments[Below(fragments.size())];
      if (!fragment.places.empty() && !IsOneOf(place, fragment.places.c_str())) continue;
      const bool replaced = side_ == Side::kReference && !fragment.reference_code.empty();
      return "  " + (replaced ? fragment.reference_code : fragment.code) + '\n';
    }
  }

  // One body in `bodies_per_ending` has an ending, which is half the time its last command.
  std::string Body(const std::string& place, std::size_t most_steps,
                   std::size_t bodies_per_ending) {
    std::string body = fmt::format("  note {}\n", place);
    for (std::size_t left = Below(most_steps + 1); left > 0; --left) body += Line(steps_, place);
    if (Below(bodies_per_ending) == 0) {
      body += Line(endings_, place);
      if (Below(2) == 0) return body;
    }
    return body + fmt::format("  note 'end of {}'\n", place);
  }

  // A setup that ends early costs all the tests of the suite, so few do.
  std::string Hook(const std::string& name) {
    return fmt::format("{}() {{\n{}}}\n", name, Body(name, 3, name.starts_with("setup") ? 12 : 4));
  }

  std::string HookOfEachTest(const std::string& name) {
    std::string code = name + "() { case $BATS_TEST_NUMBER in\n";
    for (std::size_t test = 1; test <= kTestsPerSuite; ++test)
      code += fmt::format("{})\n{}  ;;\n", test, Body(name, 2, 8));
    return code + "esac; }\n";
  }

  std::mt19937 random_;
  Side side_;
  const std::vector<Fragment>& steps_;
  const std::vector<Fragment>& endings_;
};

}  // namespace

SuiteText GenerateSuite(std::uint32_t seed, Side side, bool with_on_failure) {
  std::string helpers = kHelpers;
  if (with_on_failure) helpers += side == Side::kSubject ? kOnFailure : kReferenceOnFailure;
  return Generator(seed, side, Steps(), Endings()).Suite(helpers);
}

SuiteText GeneratePosixSuite(std::uint32_t seed) {
  return Generator(seed, Side::kSubject, PosixSteps(), PosixEndings()).Suite(kPosixHelpers);
}

}  // namespace whelk::differential
