-- Food does not heal, but a poultice does.

holm.on_use_item("poultice", function(patient, poultice)
  if holm.combat.heal(patient, 25) == 0 then
    holm.refuse("You are not hurt.")
  end
  poultice:consume(1)
  patient:effect("sparkle")
end)
