# The unit tests: one GoogleTest executable, compiled with the plugin.

find_package(GTest CONFIG QUIET)
if(NOT TARGET GTest::gmock_main)
  message(FATAL_ERROR
    "Inlay's tests need GoogleTest and gMock. Pass -DBUILD_TESTING=OFF or, on Debian:\n"
    "  apt install libgtest-dev libgmock-dev")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(inlay_unit_tests ${sources})
inlay_reflect(inlay_unit_tests)
target_link_libraries(inlay_unit_tests PRIVATE GTest::gmock_main)
target_precompile_headers(inlay_unit_tests PRIVATE <gmock/gmock.h> <gtest/gtest.h>)

include(GoogleTest)
gtest_discover_tests(inlay_unit_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS unit TIMEOUT 120)
