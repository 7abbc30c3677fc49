// Generated suites have the same results under whelk and bats, and each hook runs as often. The
// same holds for bash and the POSIX shells. `scripts/fuzz differential` runs many more of them.
#include <iostream>

#include <whelk/support/text.hpp>

#include "bats_project.hpp"
#include "differential/comparison.hpp"

namespace whelk::differential {
namespace {

class Differential : public BatsProject {
 protected:
  std::uint32_t Setting(const char* name, const char* otherwise) const {
    return ParseNumber<std::uint32_t>(Lookup(environment, name, otherwise)).value();
  }

  Observation UnderWhelk(const SuiteText& suite) const {
    return Observe({environment.at("WHELK"), "run"}, suite, environment);
  }
};

TEST_F(Differential, WhelkAgreesWithBats) {
  const std::string bats =
      Lookup(environment, "WHELK_FUZZ_BATS", FindProgram("bats").value_or("").string());
  if (bats.empty()) GTEST_SKIP() << "bats is not installed";

  const SuiteText probe{"bats::on_failure() { echo called >>\"$LOG\"; }\n@test a { false; }",
                        "setup_suite() { :; }"};
  const bool with_on_failure = Observe({bats}, probe, environment).events.contains("called");
  const std::size_t wanted = Setting("WHELK_FUZZ_COUNT", "60");
  const std::uint32_t first_seed = Setting("WHELK_FUZZ_SEED", "1");
  std::uint32_t seed = first_seed;
  std::size_t tests = 0;
  for (; tests < wanted; ++seed) {
    ASSERT_LT(seed - first_seed, wanted + 10) << bats << " runs hardly any tests";
    const SuiteText suite = GenerateSuite(seed, Side::kSubject, with_on_failure);
    const Observation reference = AsWhelkReports(
        Observe({bats}, GenerateSuite(seed, Side::kReference, with_on_failure), environment));
    tests += reference.tests.size();
    const std::string differences = Differences(UnderWhelk(suite), reference);
    EXPECT_TRUE(differences.empty()) << "seed " << seed << ":\n"
                                     << differences << "--- setup_suite.bash" << suite.setup_suite
                                     << "--- t.bats" << suite.tests;
  }
  std::cout << "Compared " << tests << " tests, of seeds " << first_seed << " to " << seed - 1
            << ", with " << bats << '\n';
}

TEST_F(Differential, PosixShellsAgreeWithBash) {
  const std::uint32_t first_seed = Setting("WHELK_FUZZ_SEED", "1");
  const std::size_t suites = (Setting("WHELK_FUZZ_COUNT", "120") / kTestsPerSuite) + 1;
  std::size_t tests = 0;
  for (std::uint32_t seed = first_seed; seed - first_seed < suites; ++seed) {
    const SuiteText suite = GeneratePosixSuite(seed);
    const Observation reference = UnderWhelk(suite);
    tests += reference.tests.size();
    for (const char* shell : {"dash", "busybox"}) {
      const std::string differences = Differences(
          Observe({environment.at("WHELK"), "run", "--shell", shell}, suite, environment),
          reference);
      EXPECT_TRUE(differences.empty()) << shell << ", seed " << seed << ":\n"
                                       << differences << "--- setup_suite.bash" << suite.setup_suite
                                       << "--- t.bats" << suite.tests;
    }
  }
  EXPECT_GT(tests, 0U);
  std::cout << "Compared " << tests << " tests under dash and busybox with bash\n";
}

TEST_F(Differential, NoticesAnotherResultAndAHookThatRanTwice) {
  const auto observe = [this](const std::string& body) {
    return UnderWhelk({"teardown() { echo 1 teardown >>\"$LOG\"; }\n@test a { " + body + "; }",
                       "setup_suite() { :; }"});
  };
  const Observation passing = observe("true");
  EXPECT_EQ(Differences(observe(":"), passing), "");
  EXPECT_EQ(Differences(observe("teardown"), passing), "`1 teardown`: 2, and 1 in the reference\n");
  EXPECT_THAT(Differences(observe("false"), passing), testing::HasSubstr("`not ok 1 a`: 1, and 0"));
}

}  // namespace
}  // namespace whelk::differential
