include(GoogleTest)
find_package(rapidcheck REQUIRED)

# Tests are built without optimisation and share one precompiled header, which makes each file
# more than three times faster to compile.
function(whelk_test_settings target)
  target_link_libraries(${target} PRIVATE whelk::testing fmt::fmt)
  target_compile_options(${target} PRIVATE -O0)
  whelk_warnings(${target})
endfunction()

add_library(suites_main OBJECT main.cpp)
whelk_test_settings(suites_main)
target_precompile_headers(suites_main PRIVATE <filesystem> <fmt/core.h> <gmock/gmock.h>)

# whelk_suite(NAME DIRECTORY [LIBRARY]...): a program of the folder's *_test.cpp, in CTest.
function(whelk_suite name directory)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*_test.cpp)
  add_executable(${name} ${sources})
  whelk_test_settings(${name})
  target_precompile_headers(${name} REUSE_FROM suites_main)
  target_link_libraries(${name} PRIVATE suites_main ${ARGN})
  gtest_discover_tests(${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
endfunction()

add_subdirectory(harness)
add_subdirectory(collectors)

whelk_add_mutants(collector_suites WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
