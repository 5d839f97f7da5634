-- Doors, chests, signs, the mailbox and the well.

holm.on_use("door", function(_, door)
  if door:state() == "closed" then
    door:set_state("open")
  elseif #door:zone():near(door:place(), 0) > 1 then
    holm.refuse("Something is in the way.")
  else
    door:set_state("closed")
  end
end)

local shut = holm.timer("chest.shut", function(chest)
  chest:set_state("closed")
end)

-- The map gives each chest the variables "gift" and "count". Every player gets the gift once.
holm.on_use("chest", function(finder, chest)
  chest:set_state("open")
  chest:after(4, shut)

  local opened = "opened." .. chest:id()
  local gift = chest:zone():lookup(chest:var("gift") or "")
  if not gift or finder:var(opened) then
    return finder:tell("The chest is empty.")
  end
  finder:give(gift, chest:var("count") or 1)
  finder:set_var(opened, true)
  chest:play("chest")
  finder:tell("You find: " .. gift:title() .. ".")
end)

local sign = holm.dialog("sign", {
  start = function(talk)
    talk:say(talk:partner():var("text") or "The sign is blank.")
  end,
})

holm.on_use("signpost", function(reader, post)
  reader:open(sign, post)
end)

holm.on_use("mailbox", function(player)
  holm.mail.open(player)
end)

holm.on_use("well", function(drinker)
  holm.spells.cure(drinker, "poisoned")
  holm.spells.buff(drinker, "refreshed")
  drinker:play("drink")
  drinker:tell("The water is cold and sweet.")
end)
