# The inspector, driven by mouse and keyboard with no window.
if(NOT TARGET inlay_imgui)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
inlay_add_unit_tests(inlay_imgui_tests ${sources})
target_link_libraries(inlay_imgui_tests PRIVATE Inlay::imgui)
target_precompile_headers(inlay_imgui_tests PRIVATE <inlay/object.h> <imgui.h>)
target_compile_options(inlay_imgui_tests PRIVATE -O0) # What they time is in the libraries.
