whelk_helper(reaper whelk/process/proc.cpp)
whelk_helper(shim)
whelk_helper(root)
whelk_helper(confine whelk/process/proc.cpp)
whelk_preloaded_library(clock)

whelk_part(support whelk/support)
whelk_embed(whelk_support whelk/support/page.css)
target_include_directories(whelk_support SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

whelk_part(process whelk/process PUBLIC whelk::support
           PRIVATE $<BUILD_INTERFACE:Boost::headers> $<TARGET_NAME_IF_EXISTS:Boost::process> Threads::Threads)
target_compile_definitions(whelk_process PRIVATE BOOST_PROCESS_USE_STD_FS)
# A Boost from elsewhere, such as conda-forge's, may need the newer libstdc++ that lies beside it.
# The linker sees only the compiler's, but the loader finds that one.
if(TARGET Boost::process)
  target_link_options(whelk_process INTERFACE LINKER:--allow-shlib-undefined)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
add_dependencies(whelk_process whelk_reaper whelk_confine whelk_root)

whelk_part(project whelk/project EXCLUDE config PUBLIC whelk::process)
# A target of its own, so that the installed libraries do not depend on toml++.
whelk_part(config whelk/project/config PUBLIC whelk::process PRIVATE tomlplusplus::tomlplusplus)

whelk_part(sandbox whelk/sandbox PUBLIC whelk::project)
add_dependencies(whelk_sandbox whelk_shim whelk_clock)

whelk_part(suite whelk/suite PUBLIC whelk::process
           PRIVATE ${json} Threads::Threads)
whelk_part(sweep whelk/sweep PUBLIC whelk::project whelk::suite whelk::sandbox whelk::coverage
           PRIVATE ${json})
whelk_part(testing whelk/testing PUBLIC whelk::sweep GTest::gmock)
# GoogleMock notes __FILE__, and an installed library is not to name the checkout.
target_compile_options(whelk_testing PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(NOT PROJECT_IS_TOP_LEVEL)
  whelk_locate_helpers(whelk_testing ${WHELK_HELPER_DIR})
endif()

whelk_part(bats whelk/bats PUBLIC whelk::sweep PRIVATE Threads::Threads)
# The folder and the scripts that bash starts have bats's names, since code looks for those in $0 and
# $BASH_SOURCE to tell that it is under test.
set(runtime_dir ${WHELK_HELPER_DIR}/bats/lib/bats-core)
file(GLOB_RECURSE runtime CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/whelk/bats/runtime
     whelk/bats/runtime/*.bash whelk/bats/runtime/*.sh)
foreach(file IN LISTS runtime)
  configure_file(whelk/bats/runtime/${file} ${runtime_dir}/${file} COPYONLY)
endforeach()
file(CREATE_LINK gather.bash ${runtime_dir}/bats-gather-tests SYMBOLIC)
file(CREATE_LINK host.bash ${runtime_dir}/bats-exec-suite SYMBOLIC)
file(CREATE_LINK host.bash ${runtime_dir}/bats-exec-file SYMBOLIC)
file(CREATE_LINK test.bash ${runtime_dir}/bats-exec-test SYMBOLIC)
file(CREATE_LINK gather.sh ${runtime_dir}/posix/bats-gather-tests SYMBOLIC)
file(CREATE_LINK host.sh ${runtime_dir}/posix/bats-exec-suite SYMBOLIC)
file(CREATE_LINK host.sh ${runtime_dir}/posix/bats-exec-file SYMBOLIC)
file(CREATE_LINK test.sh ${runtime_dir}/posix/bats-exec-test SYMBOLIC)
# This folder leads a test's PATH, so that a nested `bats` is whelk too.
file(MAKE_DIRECTORY ${WHELK_HELPER_DIR}/bats/bin)
file(CREATE_LINK ../../../../bin/whelk ${WHELK_HELPER_DIR}/bats/bin/bats SYMBOLIC)
file(CREATE_LINK ../../../bin/whelk ${WHELK_HELPER_DIR}/bats/whelk-bats-worker SYMBOLIC)

whelk_part(syntax whelk/syntax PUBLIC whelk::process PRIVATE ${json})
whelk_part(coverage whelk/coverage PUBLIC whelk::project whelk::syntax)
whelk_part(mutation whelk/mutation PUBLIC whelk::config whelk::coverage whelk::suite
           PRIVATE tomlplusplus::tomlplusplus)
whelk_part(suggest whelk/suggest PUBLIC whelk::mutation whelk::bats)
whelk_embed(whelk_suggest whelk/suggest/search/observe.sh)
whelk_embed(whelk_suggest whelk/suggest/search/watch.sh)
whelk_part(report whelk/report PUBLIC whelk::mutation
           PRIVATE ${json} pugixml::pugixml)
whelk_embed(whelk_report whelk/report/mutation/html/mutation_html.css)

whelk_part(rates whelk/rates EXCLUDE testing PUBLIC whelk::support PRIVATE ${json} ZLIB::ZLIB)
whelk_embed(whelk_rates whelk/rates/output/html_output.css)
whelk_part(rates_testing whelk/rates/testing PUBLIC whelk::rates whelk::testing)
# GoogleMock is slow to optimise, and matchers take no time to run.
target_compile_options(whelk_testing PRIVATE -O0)
target_compile_options(whelk_rates_testing PRIVATE -O0)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
# The tarball's static program is linked from the same objects.
add_library(whelk_cli OBJECT ${cli_sources})
target_link_libraries(whelk_cli PRIVATE whelk::bats whelk::mocks whelk::mutation whelk::rates
                                        whelk::report whelk::suggest whelk::sweep CLI11::CLI11 fmt::fmt)
target_compile_definitions(whelk_cli PRIVATE WHELK_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to optimise. But with -O0 the linker would pick these files' slow copies of the
# standard containers for the whole program.
target_compile_options(whelk_cli PRIVATE $<$<CONFIG:Release>:-O1>)
whelk_warnings(whelk_cli)
add_executable(whelk)
add_executable(whelk::whelk ALIAS whelk)
target_link_libraries(whelk PRIVATE whelk_cli)
