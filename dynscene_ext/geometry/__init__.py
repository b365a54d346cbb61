"""What follows from an object's colliders: how it rests, where it is grasped, what it bears."""
