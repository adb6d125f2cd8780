# The inspector, driven by mouse and keyboard with no window.
if(NOT TARGET inlay_imgui)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
inlay_add_unit_tests(inlay_imgui_tests ${sources})
target_link_libraries(inlay_imgui_tests PRIVATE Inlay::imgui)
target_precompile_headers(inlay_imgui_tests PRIVATE <inlay/object.h> <imgui.h>)
target_compile_options(inlay_imgui_tests PRIVATE -O0) # What they time is in the libraries.

set_target_properties(inlay_imgui_tests PROPERTIES ENABLE_EXPORTS ON)
foreach(version 1 2)
  set(module inlay_test_cart${version})
  add_library(${module} MODULE modules/cart.cpp)
  inlay_reflect(${module} PACKAGE cart)
  target_compile_definitions(${module} PRIVATE V=${version})
  target_compile_options(${module} PRIVATE -O0)
  target_compile_definitions(inlay_imgui_tests PRIVATE CART_${version}="$<TARGET_FILE:${module}>")
  add_dependencies(inlay_imgui_tests ${module})
endforeach()
