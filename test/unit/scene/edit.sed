# Gives each class of the game another layout, and makes orbits stand still.
s/^  Actor\* center = nullptr;/  std::string note = "added";\n&/
s/^  INLAY(Config, .* float speed = 1;/  double fuel = 100;\n&/
s/angle += speed \* seconds;/angle += 0 * seconds;/
