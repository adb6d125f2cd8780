// Times the same scripts on inlay-lua and on two hand-written bindings.
//
//   inlay_bench_lua [ITERATIONS [CASE]]
#include "by_hand.h"

#include <inlay/lua.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace {

struct Case {
  const char* name;
  /// The body of a loop over `i` up to `n`, which may add to `sum`. Null stands for a call from
  /// C++.
  const char* body;
  /// What must hold afterwards.
  const char* check;
};

constexpr Case cases[] = {
    {"get int", "sum = sum + actor.health + 1", "sum == n"},
    {"set int", "actor.health = i", "actor.health == n"},
    {"get float of struct", "sum = sum + vec.y", "sum == 2 * n"},
    {"set float of struct", "vec.x = i % 64", "vec.x == n % 64"},
    {"get string", "sum = sum + #actor.label", "sum == 5 * n"},
    {"set string", "actor.label = 'captain'", "actor.label == 'captain'"},
    {"get object", "if actor.target == actor then sum = sum + 1 end", "sum == n"},
    {"get nested", "sum = sum + actor.position.y", "sum == 2 * n"},
    {"set nested", "actor.position.x = i % 64", "actor.position.x == n % 64"},
    {"get element", "sum = sum + scores[3]", "sum == 3 * n"},
    {"set element", "scores[2] = i", "scores[2] == n"},
    {"get field of element", "sum = sum + route[3].y", "sum == 2 * n"},
    {"free function", "sum = add(sum, 1)", "sum == n"},
    {"method", "sum = actor:heal(2)", "sum == 2 * n"},
    {"default argument", "sum = actor:heal()", "sum == n"},
    {"two floats", "actor:move(3.5, 4.5)", "actor.position.y == 4.5"},
    {"overloaded", "actor:hit(1) sum = actor:hit(actor)", "sum == -3 * n"},
    {"string argument", "if actor:is_named('guard') then sum = sum + 1 end", "sum == n"},
    {"string result", "sum = sum + #actor:title()", "sum == 5 * n"},
    {"struct argument", "sum = sum + vec:dot(vec)", "sum == 5 * n"},
    {"struct result", "sum = vec:plus(vec)", "sum.y == 4"},
    {"construct", "sum = Vec(3, 4)", "sum.y == 4"},
    {"callback from C++", nullptr, nullptr},
};

double cpu_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (1e9 * static_cast<double>(now.tv_sec)) + static_cast<double>(now.tv_nsec);
}

void require(bool holds, const Case& test, const char* why) {
  if (holds)
    return;
  std::fprintf(stderr, "error: '%s': %s\n", test.name, why);
  std::exit(1);
}

void bind_with_inlay(lua_State* state, Actor& actor) {
  *inlay::lua::open(state);
  *inlay::lua::set_global(state, "actor", &actor);
  *inlay::lua::run(state, "vec = Vec() function listen(actor, body) actor.ask:bind(body) end");
}

using Bind = void(lua_State*, Actor&);

/// In a new state. Gives the time of one iteration, or exits if the result is wrong.
double measure(const Case& test, Bind* bind, int count) {
  const inlay::Root<Actor> actor = *inlay::new_object<Actor>();
  lua_State* state = luaL_newstate();
  luaL_openlibs(state);
  bind(state, *actor);
  const std::string code = !test.body ? "listen(actor, function(n) return n + 1 end)"
                                      : "local actor, vec, Vec, add, scores, route = actor, vec, "
                                        "Vec, add, actor.scores, actor.route "
                                        "local sum, n = 0, " +
                                            std::to_string(count) + " for i = 1, n do " +
                                            test.body + " end assert(" + test.check + ")";
  const bool is_loaded = luaL_loadstring(state, code.c_str()) == LUA_OK;

  const double start = cpu_nanoseconds();
  const bool has_run = is_loaded && lua_pcall(state, 0, 0, 0) == LUA_OK;
  require(has_run, test, has_run ? "" : lua_tostring(state, -1));
  int sum = 0;
  for (int index = 0; !test.body && index < count; ++index)
    sum = *actor->ask.call(sum);
  const double time = cpu_nanoseconds() - start;

  require(test.body || sum == count, test, "the sum is wrong");
  actor->ask.clear();
  lua_close(state);
  return time / count;
}

} // namespace

int main(int argc, char** argv) {
  const int count = argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 100'000;
  if (count <= 0 || count > 100'000'000) {
    std::fprintf(stderr, "usage: %s [ITERATIONS [CASE]]\n", argv[0]);
    return 2;
  }
  constexpr Bind* bindings[] = {bind_with_inlay, bind_by_hand<Style::Usual>,
                                bind_by_hand<Style::Tuned>};
  constexpr int rounds = 9;
  std::printf("%-22s %8s %8s %8s   (ns, least of %d)\n", "", "inlay", "usual", "tuned", rounds);
  for (const Case& test : cases) {
    if (argc > 2 && std::string_view(argv[2]) != test.name)
      continue;
    for (Bind* bind : bindings)
      measure(test, bind, 100); // Only for its check.
    double best[] = {1e9, 1e9, 1e9};
    for (int round = 0; round < rounds; ++round)
      for (int which = 0; which < 3; ++which)
        best[which] = std::min(best[which], measure(test, bindings[which], count));
    std::printf("%-22s %8.1f %8.1f %8.1f\n", test.name, best[0], best[1], best[2]);
  }
}
