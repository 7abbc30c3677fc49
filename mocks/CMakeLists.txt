# The target has had a namespace only since yaml-cpp 0.8.
set(yaml yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml yaml-cpp::yaml-cpp)
endif()
whelk_part(mocks . EXCLUDE http PUBLIC whelk::sandbox PRIVATE ${json} ${yaml})

# The HTTP server is a separate target, because cpp-httplib links OpenSSL, which is slow to load.
if(WHELK_BUILD_TESTS)
  find_package(httplib CONFIG QUIET)
  if(NOT httplib_FOUND)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
    add_library(httplib::httplib ALIAS PkgConfig::httplib)
  endif()
  whelk_part(mocks_http http PUBLIC whelk::mocks
                             PRIVATE httplib::httplib ${json} Threads::Threads)
  target_compile_options(whelk_mocks_http PRIVATE -O0)
endif()
