whelk_suite(collector_suites . whelk::mocks whelk::rates)
