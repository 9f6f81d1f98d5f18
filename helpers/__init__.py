"""Loading, drawing and checking for First Neural Nets. The lessons are in the notebooks."""

# The set-up cell looks for this name, to tell our `helpers` from anyone else's.
COURSE = "first-neural-nets"
