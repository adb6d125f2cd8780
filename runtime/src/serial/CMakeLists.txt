# libinlay-serial, as Inlay::serial. It is left out if what it needs is missing.

option(INLAY_SERIAL "Build inlay-serial, if simdjson and SimpleIni are there" ON)
if(NOT INLAY_SERIAL)
  return()
endif()

find_path(INLAY_SIMDJSON_INCLUDE_DIR simdjson.h DOC "The folder of simdjson.h")
find_library(INLAY_SIMDJSON_LIBRARY simdjson DOC "The simdjson library")
find_path(INLAY_SIMPLEINI_INCLUDE_DIR SimpleIni.h DOC "The folder of SimpleIni.h")
if(NOT INLAY_SIMDJSON_INCLUDE_DIR OR NOT INLAY_SIMDJSON_LIBRARY OR NOT INLAY_SIMPLEINI_INCLUDE_DIR)
  message(NOTICE
    "Inlay: leaving out inlay-serial and 'inlay show', which need simdjson and SimpleIni. Pass "
    "-DINLAY_SERIAL=OFF to do without them or, on Debian:\n"
    "  apt install libsimdjson-dev libsimpleini-dev")
  return()
endif()

inlay_add_optional_library(serial "Saving and loading of reflected values: JSON, binary, config and text")
set_property(TARGET inlay_serial PROPERTY INLAY_PC_LIBS_PRIVATE -lsimdjson)
target_include_directories(inlay_serial SYSTEM PRIVATE
  "${INLAY_SIMDJSON_INCLUDE_DIR}" "${INLAY_SIMPLEINI_INCLUDE_DIR}")
target_link_libraries(inlay_serial PRIVATE "${INLAY_SIMDJSON_LIBRARY}")
# SimpleIni is only a header, except where a distribution has made a library of it.
find_library(INLAY_SIMPLEINI_LIBRARY simpleini DOC "The SimpleIni library, if there is one")
if(INLAY_SIMPLEINI_LIBRARY)
  target_link_libraries(inlay_serial PRIVATE "${INLAY_SIMPLEINI_LIBRARY}")
  set_property(TARGET inlay_serial APPEND_STRING PROPERTY INLAY_PC_LIBS_PRIVATE " -lsimpleini")
endif()
target_precompile_headers(inlay_serial PRIVATE <algorithm> <charconv> <cmath> <deque> <functional>
  <memory_resource> <mutex> <ranges> <unordered_map> <inlay/object.h> <inlay/serial.h>)
