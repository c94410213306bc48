Test.resize(320, 180)
Test.load()
Test.step(10)
Test.picture("title", 0.01)
