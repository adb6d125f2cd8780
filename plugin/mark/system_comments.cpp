#include "mark/system_comments.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

using namespace clang;

namespace inlay::plugin {

void SystemComments::restore(const Decl* decl) {
  ASTContext& context = decl->getASTContext();
  const SourceManager& sources = context.getSourceManager();
  const LangOptions& language = context.getLangOpts();
  const SourceLocation location = sources.getExpansionLoc(decl->getLocation());
  if (language.RetainCommentsFromSystemHeaders || !sources.isInSystemHeader(location))
    return;
  // A precompiled file has its comments already. Clang needs those of a file in order, which they
  // would not be in a preprocessed one, where the user's code and system headers alternate.
  const FileID file = sources.getFileID(location);
  if (sources.isLoadedFileID(file) || file == sources.getMainFileID() ||
      !restored_.insert(file).second)
    return;

  Lexer lexer(file, sources.getBufferOrFake(file), sources, language);
  lexer.SetCommentRetentionState(true);
  Token token;
  do {
    lexer.LexFromRawLexer(token);
    // Clang kept those that come before a `#pragma clang system_header`.
    if (token.is(tok::comment) && sources.isInSystemHeader(token.getLocation()))
      context.Comments.addComment(RawComment(sources, {token.getLocation(), token.getEndLoc()},
                                             language.CommentOpts, /*Merged=*/false),
                                  language.CommentOpts, context.getAllocator());
  } while (token.isNot(tok::eof));
}

} // namespace inlay::plugin
