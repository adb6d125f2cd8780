-- An actor in Lua. Edit this while `scene` runs: the scout takes on the new code, though a new
-- property needs a restart.

-- A ship that visits each of the other actors in turn.
Scout = inlay.class("Scout", game.Ship, {
  target = inlay.property(engine.Actor, nil, {Category = "Script"}),
  visits = inlay.property("int", 0, {Category = "Script"}),

  tick = function(self, seconds)
    if self.target == nil or self.target == self then
      self:choose_target()
    elseif self:fly_to(self.target, seconds) then
      self.visits = self.visits + 1
      self:choose_target()
    end
  end,
})

function Scout:choose_target()
  local others = {}
  for _, actor in pairs(inlay.outer(self).actors) do
    if actor ~= self then others[#others + 1] = actor end
  end
  self.target = #others > 0 and others[self.visits % #others + 1] or nil
end

-- The program calls this for a new world.
function populate(world)
  local scout = world:spawn(Scout, "Scout")
  scout.position = {x = -9, y = -6}
  scout.radius = 0.3
  scout.color = "Green"
end
