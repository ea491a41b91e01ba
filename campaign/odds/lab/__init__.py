"""The odds lab: a GM's simulations and sweeps."""
