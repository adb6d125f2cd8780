# The benchmarks. run.sh builds and runs them.

# As most programs are built. It comes after the flags of the build type.
add_compile_options(-O2)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(operations)
add_subdirectory(scale)
foreach(library lua serial)
  if(TARGET Inlay::${library})
    add_subdirectory(${library})
  endif()
endforeach()
