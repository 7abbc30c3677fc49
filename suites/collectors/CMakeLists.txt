add_library(collector_fixture OBJECT fixture.cpp)
whelk_test_settings(collector_fixture)
target_precompile_headers(collector_fixture REUSE_FROM suites_main)
target_link_libraries(collector_fixture PUBLIC whelk::mocks)

whelk_suite(collector_suites . collector_fixture whelk::rates)

# A program of its own, so that the mutants, which run collector_suites, do not wait for it.
whelk_suite(collector_sweeps sweep collector_fixture)
