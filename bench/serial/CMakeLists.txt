# Saving and loading, beside other libraries. This folder also builds against an installed Inlay.
cmake_minimum_required(VERSION 3.25)
project(InlaySerialBenchmark LANGUAGES CXX)

if(NOT TARGET Inlay::inlay)
  find_package(Inlay REQUIRED)
endif()

find_package(benchmark CONFIG QUIET)
find_package(cereal CONFIG QUIET)
find_package(nlohmann_json CONFIG QUIET)
find_package(Protobuf QUIET)
find_package(RapidJSON CONFIG QUIET)
find_package(simdjson CONFIG QUIET)
if(NOT (TARGET Inlay::serial AND benchmark_FOUND AND cereal_FOUND AND nlohmann_json_FOUND
        AND Protobuf_PROTOC_EXECUTABLE AND RapidJSON_FOUND AND simdjson_FOUND))
  message(NOTICE
    "Inlay: leaving out the benchmark of saving, which needs inlay-serial and its peers. On Debian:\n"
    "  apt install libbenchmark-dev libcereal-dev nlohmann-json3-dev libprotobuf-dev "
    "protobuf-compiler rapidjson-dev")
  return()
endif()

# RapidJSON 1.1.0 has an unused operator that Clang 19 and later reject. A copy does without it.
set(patched "${CMAKE_CURRENT_BINARY_DIR}/rapidjson")
find_path(INLAY_RAPIDJSON_DIR document.h PATH_SUFFIXES rapidjson HINTS ${RAPIDJSON_INCLUDE_DIRS})
file(COPY "${INLAY_RAPIDJSON_DIR}/" DESTINATION "${patched}" PATTERN document.h EXCLUDE)
file(READ "${INLAY_RAPIDJSON_DIR}/document.h" document)
string(REPLACE "{ s = rhs.s; length = rhs.length; }" "= delete;" document "${document}")
file(GENERATE OUTPUT "${patched}/document.h" CONTENT "${document}")

protobuf_generate_cpp(message_sources message_headers serial.proto)
add_executable(bench_serial serial.cpp ${message_sources})
inlay_reflect(bench_serial)
target_include_directories(bench_serial SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(bench_serial PRIVATE Inlay::serial benchmark::benchmark cereal::cereal
  nlohmann_json::nlohmann_json protobuf::libprotobuf simdjson::simdjson)
# The peers are compiled for this processor; inlay-serial is as it was built.
target_compile_options(bench_serial PRIVATE -march=native)
