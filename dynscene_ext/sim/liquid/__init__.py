"""Water: particles that follow recorded cups."""

from dynscene_ext.sim.liquid.water import Liquid, simulate_water

__all__ = ["Liquid", "simulate_water"]
