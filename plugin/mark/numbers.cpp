#include "mark/numbers.h"

#include <llvm/ADT/StringExtras.h>

#include <charconv>

using namespace llvm;

namespace inlay::plugin {

template <class Float> static std::string shortest(Float value) {
  char digits[32];
  return {digits, std::to_chars(std::begin(digits), std::end(digits), value).ptr};
}

std::string spell_float(APFloat value) {
  if (&value.getSemantics() == &APFloat::IEEEsingle())
    return shortest(value.convertToFloat());
  bool inexact = false;
  value.convert(APFloat::IEEEdouble(), RoundingMode::NearestTiesToEven, &inexact);
  return shortest(value.convertToDouble());
}

std::optional<std::string> normalize_number(StringRef spelling) {
  std::string digits = spelling.lower();
  llvm::erase(digits, '\'');

  APInt integer;
  if (!StringRef(digits).rtrim("ulz").getAsInteger(/*Radix=*/0, integer))
    return llvm::toString(integer, /*Radix=*/10, /*Signed=*/false);

  StringRef number = digits;
  if (!number.consume_back("f"))
    number.consume_back("l");
  number.consume_back(".");
  double value = 0;
  const bool is_hexadecimal = number.starts_with("0x");
  if ((is_hexadecimal && !number.contains('p')) || number.getAsDouble(value))
    return std::nullopt;
  if (is_hexadecimal)
    return spell_float(APFloat(value));
  return (number.starts_with(".") ? "0" : "") + number.str();
}

} // namespace inlay::plugin
