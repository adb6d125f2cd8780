# How the cost of each feature grows with its input.

add_executable(bench_collection collection.cpp)
inlay_reflect(bench_collection)
