# examples/scene, driven by mouse and keyboard with no window.
if(NOT TARGET scene_editor)
  return()
endif()

# The game after an edit, which adds a member in front of others in each class.
set(example "${PROJECT_SOURCE_DIR}/examples/scene")
add_custom_command(OUTPUT edited_game.cpp DEPENDS "${example}/game.cpp" edit.sed
  COMMAND sed -f "${CMAKE_CURRENT_SOURCE_DIR}/edit.sed" "${example}/game.cpp" > edited_game.cpp
  VERBATIM)
add_library(inlay_test_edited_game MODULE edited_game.cpp)
inlay_reflect(inlay_test_edited_game PACKAGE Game)
target_link_libraries(inlay_test_edited_game PRIVATE scene_engine)
target_compile_options(inlay_test_edited_game PRIVATE -O0)

inlay_add_unit_tests(inlay_scene_tests scene_test.cpp ../imgui/screen.cpp)
target_link_libraries(inlay_scene_tests PRIVATE scene_editor)
target_compile_options(inlay_scene_tests PRIVATE -O0)
target_compile_definitions(inlay_scene_tests PRIVATE SCENE_SOURCES="${example}"
  SCENE_GAME="$<TARGET_FILE:scene_game>" EDITED_GAME="$<TARGET_FILE:inlay_test_edited_game>")
add_dependencies(inlay_scene_tests scene_game inlay_test_edited_game)
