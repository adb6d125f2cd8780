// The types that both bindings expose.
#ifndef INLAY_BENCH_LUA_GAME_H
#define INLAY_BENCH_LUA_GAME_H

#include <inlay/object.h>

#include <string>
#include <vector>

struct INLAY() Vec {
  INLAY() float dot(const Vec& other) const;
  INLAY() Vec plus(const Vec& other) const;

  float x = 1;
  float y = 2;
};

class Actor : public inlay::Object {
public:
  INLAY() int heal(int amount = 1);
  INLAY() void move(float x, float y);
  INLAY() int hit(int amount);
  INLAY() int hit(const Actor* other);
  INLAY() bool is_named(const std::string& text) const;
  INLAY() std::string title() const;

  int health = 0;
  std::string label = "guard";
  Vec position;
  Actor* target = this;
  std::vector<int> scores = {1, 2, 3, 4};
  std::vector<Vec> route = std::vector<Vec>(4);
  inlay::Callback<int(int)> ask;
};

INLAY() int add(int a, int b);

#endif
