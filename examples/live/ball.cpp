// Edit this while `live` runs, and build again. Change the code or a default, or add a member.
#include <inlay/object.h>

#include <string>

class Ball : public inlay::Object {
public:
  int width = 40;
  int position = 0;
  int direction = 1;
  int steps = 0;

  /// Moves on, and returns a picture.
  INLAY() std::string step() {
    if (position + direction < 0 || position + direction >= width)
      direction = position > 0 ? -1 : 1;
    position += direction;
    return std::to_string(++steps) + std::string(position + 1, ' ') + "o";
  }
};
