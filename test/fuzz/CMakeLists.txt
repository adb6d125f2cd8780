# libFuzzer targets, which are built only on request. docs/building.md says how to run them.

function(inlay_add_fuzzer name)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer ${inlay_sanitizer_flags})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer ${inlay_sanitizer_flags})
endfunction()

inlay_add_fuzzer(path)
inlay_reflect(fuzz_path)

if(TARGET Inlay::serial)
  foreach(name binary text)
    inlay_add_fuzzer(${name})
    inlay_reflect(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE Inlay::serial inlay_abi)
  endforeach()
endif()

# Not through inlay_llvm, which turns the sanitizers off.
find_library(INLAY_CLANG_LIBRARY NAMES clang-cpp libclang-cpp.so.${inlay_clang_major}.1
  PATHS "${inlay_llvm_dir}/lib" NO_DEFAULT_PATH
  DOC "Clang as a library, for the fuzzer of specifiers")
if(INLAY_CLANG_LIBRARY)
  set(plugin "${PROJECT_SOURCE_DIR}/plugin")
  inlay_add_fuzzer(specifiers "${plugin}/mark/specifier_parser.cpp" "${plugin}/mark/numbers.cpp")
  target_include_directories(fuzz_specifiers PRIVATE "${plugin}")
  target_include_directories(fuzz_specifiers SYSTEM PRIVATE "${inlay_llvm_include_dir}")
  target_link_libraries(fuzz_specifiers PRIVATE
    "${INLAY_CLANG_LIBRARY}" "${inlay_llvm_dir}/lib/libLLVM.so")
endif()
