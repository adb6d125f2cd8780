// Seeded random values come back from every format.
#include "sample.h"
#include "support.h"

#include <bit>
#include <random>

using namespace inlay;
using namespace sample;

namespace {

class Generator {
public:
  explicit Generator(unsigned seed) : engine_(seed) {}

  std::uint64_t below(std::uint64_t limit) { return engine_() % limit; }
  /// Of any width, and of either sign.
  std::uint64_t bits() { return (engine_() >> below(64)) ^ -below(2); }
  double real() {
    const auto any = std::bit_cast<double>(engine_());
    return below(2) && any == any ? any : static_cast<double>(static_cast<long>(bits())) / 1000;
  }
  std::string text() {
    constexpr const char* pieces[] = {
        "a", "$id", "null", " ", "\"", "\\", "\n", "\1",
        "é", "😀",  ",",    ":", "[",  "}",  "1",  "a longer run of letters"};
    std::string result;
    repeat([&] { result += pieces[below(std::size(pieces))]; });
    return result;
  }

  Plain plain(int depth) {
    Plain made;
    made.flag = below(2), made.tiny = bits(), made.whole = bits(), made.seed = bits();
    made.single = static_cast<float>(real()), made.real = real(), made.extended = real() / 3.0L;
    made.bits = static_cast<int>(below(32)) - 16;
    made.team = Team(below(3)), made.traits = Trait(below(2) ? below(8) : bits());
    made.name = text(), made.delay = std::chrono::milliseconds(bits()), made.color[1] = bits();
    repeat([&] { made.wide += static_cast<char16_t>(bits()); });
    repeat([&] { made.weights.push_back(real()), made.marks.push_back(below(2)); });
    repeat([&] { made.gaps.push_back(below(2) ? std::optional<int>(bits()) : std::nullopt); });
    repeat([&] { made.tags.insert(text()), made.slots[bits()] = text(); });
    repeat([&] { made.grid[{bits(), Team(below(2))}] = bits(); });
    if (depth > 0)
      repeat([&] { made.children.push_back(plain(depth - 1)); });
    return made;
  }

  void fill(World& world, int depth) {
    world.plain = plain(0);
    below(2) ? world.either = text() : world.either = static_cast<int>(bits());
    repeat([&] {
      if (shapes_.empty() || below(2)) {
        shapes_.push_back(below(2) ? std::make_shared<Circle>() : std::make_shared<Shape>());
        shapes_.back()->id = shapes_.size();
      }
      world.shapes.push_back(shapes_[below(shapes_.size())]);
      owned_.push_back(world.shapes.back());
    });
    if (depth > 0)
      repeat([&] {
        if (const auto [inner, is_new] = world.inner.try_emplace(text()); is_new)
          fill(*(inner->second = std::make_unique<World>()), depth - 1);
      });
    if (!owned_.empty())
      world.selected = owned_[below(owned_.size())].get(),
      world.watched = owned_[below(owned_.size())];
  }

private:
  void repeat(const std::function<void()>& step) {
    for (std::uint64_t count = below(4); count > 0; --count)
      step();
  }

  std::mt19937_64 engine_;
  std::vector<std::shared_ptr<Shape>> shapes_;
  std::vector<std::shared_ptr<Shape>> owned_;
};

using Pairing = std::map<const Shape*, const Shape*>;

/// Each shape has its own id, so the two are alike if `pairing` stays one to one.
void expect_alike(const World& a, const World& b, Pairing& pairing) {
  const auto pair_up = [&](const Shape* one, const Shape* other) {
    ASSERT_EQ(!one, !other);
    EXPECT_EQ(pairing.emplace(one, other).first->second, other);
    EXPECT_TRUE(!one || (one->id == other->id && typeid(*one) == typeid(*other)));
  };
  EXPECT_TRUE(a.plain == b.plain && a.either == b.either);
  pair_up(a.selected, b.selected), pair_up(a.watched.lock().get(), b.watched.lock().get());
  ASSERT_TRUE(a.shapes.size() == b.shapes.size() && a.inner.size() == b.inner.size());
  for (std::size_t index = 0; index < a.shapes.size(); ++index)
    pair_up(a.shapes[index].get(), b.shapes[index].get());
  for (const auto& [name, inner] : a.inner)
    expect_alike(*inner, *b.inner.at(name), pairing);
}

TEST(Random, Values) {
  for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Generator generator(seed);
    const Plain value = generator.plain(2);
    expect_round_trip(value);
    EXPECT_TRUE(parse<Plain>(*to_string(value)) == value) << *to_string(value);
    reload_as<Plain>(value, [&](Plain& got) { EXPECT_TRUE(got == value); }, {.only_changes = true});
    Plain used = generator.plain(1);
    EXPECT_TRUE(from_binary(*to_binary(value), used) && used == value);
    EXPECT_TRUE(to_binary(used) == to_binary(value));
  }
}

TEST(Random, Graphs) {
  for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    World world;
    Generator(seed).fill(world, 2);
    const auto check = [&](const World& got) {
      Pairing pairing;
      expect_alike(world, got, pairing);
    };
    reload_as<World>(world, check, {.only_changes = seed % 2 != 0});
    const Result<World> typed = parse<World>(*to_string(world));
    ASSERT_OK(typed) << *to_string(world);
    check(*typed);
  }
}

template <class Real, class Bits> void expect_any_bits_come_back() {
  Generator generator(1);
  std::vector<Real> reals(100'000);
  for (Real& real : reals)
    real = generator.below(2) ? std::bit_cast<Real>(static_cast<Bits>(generator.bits()))
                              : static_cast<Real>(generator.real());
  const Result<std::vector<Real>> got = from_json<std::vector<Real>>(*to_json(reals));
  ASSERT_OK(got);
  for (std::size_t index = 0; index < reals.size(); ++index)
    ASSERT_EQ(std::bit_cast<Bits>(got->at(index)), std::bit_cast<Bits>(reals[index]));
}

TEST(Random, Floats) {
  expect_any_bits_come_back<float, std::uint32_t>();
  expect_any_bits_come_back<double, std::uint64_t>();
}

} // namespace
