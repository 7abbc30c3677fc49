# whelk_locate_helpers(TARGET DIRECTORY)
#
# Tells each program that links TARGET where whelk's helper programs are. The path cannot be
# compiled into the libraries, because an installation may be moved.
function(whelk_locate_helpers target directory)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/whelk_helper_directory.cpp)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/helper_directory.cpp.in ${source} @ONLY)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_SOURCES $<BUILD_INTERFACE:${source}>)
endfunction()
