-- Helpers for dialogues. Other files get them with require("lib.talk").

local helpers = {}

-- Gives a creature a dialogue of the same name.
function helpers.converse(creature, steps)
  local dialog = holm.dialog(creature, steps)
  holm.on_talk(creature, function(player, villager)
    player:open(dialog, villager)
  end)
end

-- Returns a step that only speaks.
function helpers.lines(...)
  local pages = { ... }
  return function(talk)
    for _, page in ipairs(pages) do
      talk:say(page)
    end
  end
end

return helpers
