# A project of its own, which scripts/check-install builds against each installation.
cmake_minimum_required(VERSION 3.25)
project(installed LANGUAGES CXX)

find_package(whelk 0.1 REQUIRED)

enable_testing()
add_executable(installed_tests installed_test.cpp release_0_1_test.cpp)
target_link_libraries(installed_tests PRIVATE whelk::mocks whelk::rates_testing GTest::gmock_main)
whelk_add_tests(installed_tests MUTANTS installed.mutants.toml)
