#include "game.h"

float Vec::dot(const Vec& other) const { return (x * other.x) + (y * other.y); }
Vec Vec::plus(const Vec& other) const { return {x + other.x, y + other.y}; }

int Actor::heal(int amount) { return health += amount; }
void Actor::move(float x, float y) { position = {x, y}; }
int Actor::hit(int amount) { return health -= amount; }
int Actor::hit(const Actor* other) { return health -= other ? 2 : 0; }
bool Actor::is_named(const std::string& text) const { return label == text; }
std::string Actor::title() const { return label; }

int add(int a, int b) { return a + b; }
