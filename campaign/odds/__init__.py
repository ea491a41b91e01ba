"""The calculator, the API and the odds lab."""
