# How the cost of each feature grows with its input.

foreach(name collection features)
  add_executable(bench_${name} ${name}.cpp)
  inlay_reflect(bench_${name})
endforeach()

foreach(version 1 2)
  add_library(bench_module${version} MODULE module.cpp)
  inlay_reflect(bench_module${version} PACKAGE Units)
  target_compile_definitions(bench_module${version} PRIVATE VERSION=${version})
  set_target_properties(bench_module${version} PROPERTIES PREFIX "" OUTPUT_NAME module${version}
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  add_dependencies(bench_features bench_module${version})
endforeach()
