"""One colour-blind-safe palette (after Okabe and Ito), with one meaning to a colour in every lesson."""

IDEAL = "#777777"  # what we compare with: the true circle, the vacuum, the exact path. Always dashed
SUBJECT = "#0072B2"  # the thing being studied or steered
OTHER = "#E69F00"  # the second thing: the other circle, a rival method, a target
THIRD = "#56B4E9"  # a further rival, or an earlier try
VELOCITY = "#009E73"  # velocity and momentum
FORCE = "#D55E00"  # forces, and the contact normal that they act along
ENERGY = "#CC79A7"
