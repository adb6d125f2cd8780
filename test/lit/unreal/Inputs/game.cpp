#include "game.h"

int32 AHero::Score_Implementation(int32 Bonus) const { return Health + Bonus; }

UPARAM(DisplayName = "Count")
int32 AHero::Fill(UPARAM(ref) std::vector<int32>& Items, const UPARAM(ref) int32& Value) {
  Items.push_back(Value);
  return static_cast<int32>(Items.size());
}
