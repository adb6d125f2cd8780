file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(inlay_plugin MODULE ${sources})
set_target_properties(inlay_plugin PROPERTIES
  OUTPUT_NAME inlay-plugin PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(inlay_plugin PRIVATE .)
target_link_libraries(inlay_plugin PRIVATE inlay_abi inlay_llvm_headers)
# It links no Clang library: the compiler that loads it supplies every symbol. See version_check.cpp
# for why they are bound lazily.
target_link_options(inlay_plugin PRIVATE LINKER:-z,lazy)
target_precompile_headers(inlay_plugin PRIVATE
  <clang/Frontend/CompilerInstance.h> <clang/Sema/Sema.h> <clang/Sema/Lookup.h>
  <clang/Sema/Initialization.h> <clang/Lex/Preprocessor.h> <llvm/IR/Module.h>)
