# The drills' numbers come from this seed. Change it for a fresh bank. It need not be secret.
seed: 1
variants: 50

# Mistakes that a program can make, and a person with a pencil cannot. No drill names them.
only_in_code:
  - cap-hard-coded
  - clip-range-hard-coded
  - gamma-hard-coded
  - returns-in-reverse-order
  - wrong-axis

# A drill explains a wrong number with the mistake's own message, up to "Look at …", and with
# "your working" for "your code". These take the place of messages that still read badly.
reworded:
  caps-mixed-up: >
    Your working uses one cap in the place of the other. The cap on the TD error decides whose
    value is learned, and the cap on the trace only how far back an error travels.
  floor-hard-coded: >
    Your working takes 0 as the floor. That suits FrozenLake, but where rewards are negative, 0 is
    the most optimistic value there is.
  kappa-inside-root: >
    Your κ is under the square root. It is in the units of the values, so that doubling it doubles
    the penalty, and only the count is under the root.
  visits-not-per-pair: >
    Your step size does not follow the visits to that one state and action, counted over all
    episodes. Each entry is an average of its own samples.
