# inlay-lua beside a hand-written binding.

add_executable(inlay_bench_lua main.cpp by_hand.cpp game.cpp)
inlay_reflect(inlay_bench_lua)
target_link_libraries(inlay_bench_lua PRIVATE Inlay::lua)
# As inlay-lua itself is built.
target_compile_options(inlay_bench_lua PRIVATE -fno-plt)
