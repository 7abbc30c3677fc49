whelk_suite(collector_suites . whelk::mocks whelk::rates)

# A program of its own, so that the mutants, which run collector_suites, do not wait for it.
whelk_suite(collector_sweeps sweep whelk::mocks)
target_sources(collector_sweeps PRIVATE fixture.cpp)
target_include_directories(collector_sweeps PRIVATE .)
