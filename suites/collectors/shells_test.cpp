// Instantiates the suites to which several files add tests.
#include "fixture.hpp"

namespace whelk::collectors {

WHELK_TEST_IN_ALL_SHELLS(WorkerCpu);
WHELK_TEST_IN_ALL_SHELLS(WorkerNetwork);
WHELK_TEST_IN_ALL_SHELLS(SandboxCpu);
WHELK_TEST_IN_ALL_SHELLS(SandboxDmesg);
WHELK_TEST_IN_ALL_SHELLS(SerialConsole);

}  // namespace whelk::collectors
