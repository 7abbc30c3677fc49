# whelk_fuzzer(NAME LIBRARY...): NAME/target.cpp as the program fuzz_NAME, which scripts/fuzz runs
# on NAME/seeds/ with NAME/words.dict. Other builds only declare it, so that clang-tidy reads it.
function(whelk_fuzzer name)
  if(WHELK_FUZZ)
    add_executable(fuzz_${name} ${name}/target.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${name}/target.cpp)
  endif()
  target_include_directories(fuzz_${name} PRIVATE .)
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  whelk_warnings(fuzz_${name})
endfunction()

whelk_fuzzer(bats whelk::bats)
whelk_fuzzer(jsonpath whelk::mocks)
whelk_fuzzer(cadvisor whelk::rates ZLIB::ZLIB)
whelk_fuzzer(proc_stat whelk::rates ZLIB::ZLIB)
whelk_fuzzer(summary whelk::rates ZLIB::ZLIB)
