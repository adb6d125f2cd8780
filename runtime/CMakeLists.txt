# libinlay, as Inlay::inlay.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
if(INLAY_STATIC)
  add_library(inlay STATIC ${sources})
else()
  add_library(inlay SHARED ${sources})
endif()
add_library(Inlay::inlay ALIAS inlay)

# Before 1.0, each minor version may break the interface.
set_target_properties(inlay PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(inlay PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(inlay PUBLIC cxx_std_20)
target_precompile_headers(inlay PRIVATE <algorithm> <atomic> <memory> <mutex> <optional> <ranges>
  <span> <string> <vector> <inlay/inlay.h>)
target_link_libraries(inlay PRIVATE $<BUILD_INTERFACE:inlay_abi> ${inlay_runtime_libraries})

# These come after the user's flags and override them: one libinlay serves programs on either
# standard library, with or without exceptions.
target_compile_options(inlay PRIVATE -stdlib=libstdc++ -fexceptions -fno-semantic-interposition)
target_link_options(inlay PRIVATE -stdlib=libstdc++)

target_compile_options(inlay PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:${inlay_sanitizer_flags}>")
target_link_options(inlay PUBLIC ${inlay_sanitizer_flags})
