// Copies printable characters, and escapes all other bytes.
#include "print/escape.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

using namespace llvm;

namespace inlay::tool {

/// The number of bytes in the first character, or 0 if it is malformed or not printable.
static std::size_t printable_length(StringRef text) {
  if (isASCII(text.front()))
    return isPrint(text.front()) ? 1 : 0;
  const UTF8* next = text.bytes_begin();
  UTF32 character = 0;
  const bool is_printable =
      convertUTF8Sequence(&next, text.bytes_end(), &character, strictConversion) == conversionOK &&
      sys::unicode::isPrintable(static_cast<int>(character));
  return is_printable ? next - text.bytes_begin() : 0;
}

std::string escape(StringRef text, StringRef also) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (also.contains(text.front()))
      result += '\\';
    if (length != 0)
      result += text.take_front(length);
    else if (text.front() == '\n')
      result += "\\n";
    else if (text.front() == '\t')
      result += "\\t";
    else
      result += "\\x" + toHex(text.take_front(), /*LowerCase=*/true);
    text = text.drop_front(std::max<std::size_t>(length, 1));
  }
  return result;
}

} // namespace inlay::tool
