"""From gripper poses to joint targets: inverse kinematics, paths and timing."""
