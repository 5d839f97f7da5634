-- Plants that yield one item, and grow back.

local foraging = holm.skill("foraging")

local function forage(plant_name, yield, xp, ticks)
  local item = holm.item(yield)

  local regrow = holm.timer(plant_name .. ".regrow", function(plant)
    plant:set_state("ripe")
  end)

  holm.on_use(plant_name, function(picker, plant)
    if plant:state() ~= "ripe" then
      holm.refuse("Nothing is ripe yet.")
    end
    -- With a full bag this is refused, which ends the handler and leaves the plant as it was.
    picker:give(item, 1)
    picker:add_xp(foraging, xp)
    plant:set_state("bare")
    plant:after(ticks * plant:zone():tick(), regrow)
  end)

  holm.on_use_item(yield, function(eater)
    eater:take(item, 1)
    eater:tell("That was tasty.")
  end)
end

forage("berry_bush", "berries", 100, 100)
forage("mushroom_patch", "mushroom", 150, 500)
