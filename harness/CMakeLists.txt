whelk_helper(keeper shim/keeper.cpp whelk/process/proc.cpp)
whelk_helper(shim shim/shim.cpp shim/link.cpp shim/supervise.cpp)

whelk_part(support whelk/support)
set_property(SOURCE whelk/support/locations.cpp
             PROPERTY COMPILE_DEFINITIONS WHELK_HELPER_DIR="${WHELK_HELPER_DIR}")

whelk_part(process whelk/process PUBLIC whelk::support
           PRIVATE Boost::headers $<TARGET_NAME_IF_EXISTS:Boost::process> Threads::Threads)
target_compile_definitions(whelk_process PRIVATE BOOST_PROCESS_USE_STD_FS)
add_dependencies(whelk_process whelk_keeper)

whelk_part(sandbox whelk/sandbox PUBLIC whelk::process)
add_dependencies(whelk_sandbox whelk_shim)

whelk_part(testing whelk/testing PUBLIC whelk::sandbox GTest::gmock)
