"""The parts of `World.step`. step.py names the stages."""
