// The main() of every test program here.
#include <cstdlib>

#include <gmock/gmock.h>

int main(int argc, char** argv) {
  // Property tests draw the same cases every time, unless RC_PARAMS says otherwise.
  ::setenv("RC_PARAMS", "seed=1 max_success=200", /*replace=*/0);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
