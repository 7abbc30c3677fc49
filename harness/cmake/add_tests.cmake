# whelk_add_tests(TARGET [MUTANTS FILE...] [WORKING_DIRECTORY DIRECTORY])
#
# Registers with CTest the tests of the GoogleTest program TARGET, and each named mutant as a test
# called mutant.NAME with the label "mutants". Tests and mutants are listed whenever ctest runs, so
# a new mutant needs no build. They run in DIRECTORY, by default the current source directory.
# Without MUTANTS, the mutants files are those that DIRECTORY/whelk.toml names, if it exists.
function(whelk_add_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "WORKING_DIRECTORY" "MUTANTS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "whelk_add_tests: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  set(directory "${arg_WORKING_DIRECTORY}")
  cmake_path(ABSOLUTE_PATH directory NORMALIZE)
  include(GoogleTest) # Included here, as the caller may not see the variable that it sets.
  gtest_discover_tests(${target} WORKING_DIRECTORY "${directory}" DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  if(NOT arg_MUTANTS AND NOT EXISTS "${directory}/whelk.toml")
    return()
  endif()

  set(command "[==[$<TARGET_FILE:whelk::whelk>]==] mutate [==[$<TARGET_FILE:${target}>]==]")
  foreach(file IN LISTS arg_MUTANTS)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    string(APPEND command " --mutants [==[${file}]==]")
  endforeach()

  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}_mutants")
  file(GENERATE OUTPUT "${script}-$<CONFIG>.cmake" CONTENT
       "include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/discover_mutants.cmake]==])
whelk_discover_mutants(${target} [==[${directory}]==] ${command})\n")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(config "${CMAKE_BUILD_TYPE}")
  if(multi_config)
    set(config "\${CTEST_CONFIGURATION_TYPE}")
  endif()
  file(WRITE "${script}.cmake" "include(\"${script}-${config}.cmake\")\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}.cmake")
endfunction()
