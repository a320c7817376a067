function love.conf(t)
  t.window.title, t.window.msaa = "Move the thief with the mouse", 4
  t.modules.audio = false
end
