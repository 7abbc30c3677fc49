# whelk_add_mutants(TARGET [MUTANTS FILE...] [WORKING_DIRECTORY DIRECTORY])
#
# Makes each named mutant a CTest test called mutant.NAME, with the label "mutants", in which the
# GoogleTest program TARGET must kill it. The mutants are listed whenever ctest runs, so a new one
# needs no build. whelk starts in DIRECTORY, by default the current source folder, and without
# MUTANTS reads the files that whelk.toml names.
function(whelk_add_mutants target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "WORKING_DIRECTORY" "MUTANTS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "whelk_add_mutants: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  set(directory "${arg_WORKING_DIRECTORY}")
  cmake_path(ABSOLUTE_PATH directory NORMALIZE)
  set(command "[==[$<TARGET_FILE:whelk>]==] mutate [==[$<TARGET_FILE:${target}>]==]")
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
