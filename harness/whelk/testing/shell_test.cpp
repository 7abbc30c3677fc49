#include <whelk/support/text.hpp>
#include <whelk/testing/shell_test.hpp>

namespace whelk {

ShellTest::~ShellTest() { RecordProperty("virtual_time", Seconds(box.now() - kEpoch)); }

}  // namespace whelk
