// The C++ that the manual shows, compiled and run.
#include <whelk/testing/testing.hpp>

namespace whelk {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Retry : public ShellTest {
 protected:
  Retry() { box.Source("fixtures/example/fetch.sh"); }
  Stub curl{box, "curl"};
};
WHELK_TEST_IN_ALL_SHELLS(Retry);

TEST_P(Retry, GivesUpOnAServerThatHangs) {
  EXPECT_CALL(curl, Run(IsBoundedBy(30s, 5s))).Times(3).WillRepeatedly(Reply().ThenHang());

  const auto run = box.Call("fetch", "https://example.org/a", "out/a");

  EXPECT_THAT(run, Exited(1));
  EXPECT_THAT(run, Took(110s));
  EXPECT_THAT(run, HasArtifact("out/a.failed", HasSubstr("exit 124")));
}

}  // namespace
}  // namespace whelk
