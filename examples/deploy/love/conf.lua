function love.conf(t)
  t.window.title, t.window.width, t.window.height, t.window.msaa = "Deploy", 720, 560, 4
  t.modules.audio = false
end
