"""Simulated readers, panels, pins and pods, which speak to the drivers as the real ones do."""
