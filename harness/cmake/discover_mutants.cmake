# The part of whelk_add_tests that runs inside ctest.

# The arguments after DIRECTORY are the `whelk mutate` command.
function(whelk_discover_mutants target directory)
  set(properties WORKING_DIRECTORY "${directory}" LABELS mutants)
  execute_process(COMMAND ${ARGN} --list WORKING_DIRECTORY "${directory}"
                  RESULT_VARIABLE status OUTPUT_VARIABLE names ERROR_QUIET)
  if(NOT status EQUAL 0)
    # Add one test that fails with whelk's own message, so that the other tests still run.
    add_test("${target}.mutants_can_be_listed" ${ARGN} --list)
    set_tests_properties("${target}.mutants_can_be_listed" PROPERTIES ${properties})
    return()
  endif()
  # Read line by line, because a CMake list would split a name at a semicolon.
  while(names MATCHES "^([^\n]+)\n(.*)$")
    set(name "${CMAKE_MATCH_1}")
    set(names "${CMAKE_MATCH_2}")
    add_test("mutant.${name}" ${ARGN} -j 1 --no-cache "--only=${name}")
    set_tests_properties("mutant.${name}" PROPERTIES ${properties})
  endwhile()
endfunction()
