for _, button in ipairs(Scene.self():children()) do
  Events.connect(button, "clicked", function()
    print("Starting " .. button.name)
    osier.launch(button.name)
  end)
end
