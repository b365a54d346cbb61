"""Closed loops in which a policy drives the robot. Importing this registers `DynScene-v0`."""

import gymnasium

gymnasium.register("DynScene-v0", "dynscene_ext.envs.gymnasium_env:DynSceneEnv")
