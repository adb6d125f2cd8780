// Fuzzes the plugin's parser of what is in INLAY(...).
#include "mark/specifier_parser.h"

#include <clang/Frontend/ASTUnit.h>
#include <clang/Tooling/Tooling.h>

// NOLINTBEGIN(readability-identifier-naming)

/// Clang's own library is not sanitized, so it would not take back what its headers poison.
extern "C" const char* __asan_default_options() { return "allow_user_poisoning=0"; }

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const clang::ASTUnit* unit =
      clang::tooling::buildASTFromCodeWithArgs("", {"-std=c++20"}).release();
  const clang::ASTContext& ast = unit->getASTContext();
  using namespace inlay::plugin;
  for (const Grammar grammar : {Grammar::Inlay, Grammar::Unreal}) {
    const ParsedSpecifiers parsed =
        parse_specifiers({reinterpret_cast<const char*>(data), size},
                         {ast.getSourceManager(), ast.getLangOpts(), ast.getTargetInfo()}, grammar);
    if (parsed.error && (parsed.error->message.empty() || parsed.error->position.offset > size))
      std::abort();
  }
  return 0;
}

// NOLINTEND(readability-identifier-naming)
