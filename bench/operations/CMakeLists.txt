# Each reflective operation, beside Qt, EnTT, RTTR and plain C++.

find_package(benchmark CONFIG REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Core)
find_library(INLAY_RTTR_LIBRARY rttr_core REQUIRED)

# Where a loop happens to lie is worth a cycle or two, which is much of the quickest operations.
add_compile_options(-falign-functions=64 -falign-loops=64)

qt_wrap_cpp(moc_sources qt_subjects.h)
add_library(bench_peers OBJECT main.cpp plain.cpp qt.cpp entt.cpp rttr.cpp ${moc_sources})
target_include_directories(bench_peers SYSTEM PRIVATE "${INLAY_PEERS}/include")
target_compile_definitions(bench_peers PRIVATE QT_NO_KEYWORDS)
target_link_libraries(bench_peers PUBLIC benchmark::benchmark PRIVATE Qt6::Core "${INLAY_RTTR_LIBRARY}")

add_executable(bench_operations inlay.cpp)
inlay_reflect(bench_operations)
# As Qt has the others compiled.
target_compile_options(bench_operations PRIVATE -fPIC)
target_link_libraries(bench_operations PRIVATE bench_peers)
