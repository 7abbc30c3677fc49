// The fixture for tests that run under each shell.
#pragma once

#include <gtest/gtest.h>

#include <whelk/sandbox/sandbox.hpp>

namespace whelk {

class ShellTest : public testing::TestWithParam<Shell> {
 public:
  // Records the virtual time used as the property `virtual_time` of GoogleTest's reports.
  ~ShellTest() override;

 protected:
  Sandbox box{GetParam()};
};

}  // namespace whelk

// Runs each TEST_P of a ShellTest under dash, bash and busybox sh, as Shells/Suite.Test/dash.
#define WHELK_TEST_IN_ALL_SHELLS(suite)                                             \
  INSTANTIATE_TEST_SUITE_P(Shells, suite, ::testing::ValuesIn(::whelk::kAllShells), \
                           ::testing::PrintToStringParamName())
