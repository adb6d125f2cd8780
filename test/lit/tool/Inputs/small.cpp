// A little of everything, with no library header, so that it builds for any target.
#include <inlay/mark.h>

namespace {
struct INLAY() Local {
  char letter;
};
struct INLAY() Outer : Local {
  Local inner;
  long double number;
};
} // namespace

enum INLAY() Mode { Off,
                    On };

/// A point.
struct INLAY(Unit = "m") Point {
  int x : 4;
  Mode mode;
  INLAY(Property)
  int twice() const { return 2 * x; }
};

INLAY()
int scale(Point point, int by = 2) { return point.x * by; }
INLAY()
int total = 0;
