local me = Scene.self()

function Start()
  Wind.blow(2.5)
  wait(1)
  print(("The sails made %.1f turns"):format(me.turns))
  osier.quit(0)
end
