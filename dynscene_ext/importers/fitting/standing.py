"""Whether an object has a right way up: by its name, its opening or its foot."""

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.feet import foot_share

_LEVELLED = np.cos(np.radians(15))
_OPEN = {"basket", "beaker", "bowl", "cup", "mug", "pan", "plate", "tray"}
_ROLLING = {"bottle", "can", "canister", "flask", "jar", "tin"}
_OTHERS = {"bin", "box", "carton", "glass", "jug", "kettle", "pitcher", "pot", "teapot", "vase"}
_ROUNDED = ("ball", "berry", "apple", "orange", "peach", "pear", "tomato", "lemon", "plum")
_ADVICE = "if it is on its side or upside down, give --up."


def standing(
    nouns: tuple[str, ...], points: Array, down: Array, is_open: bool, is_convex: bool
) -> tuple[bool, list[str]]:
    """Also a note if its name and its shape disagree.

    `points` have been tipped onto the facet that faces `down` in the file.
    """
    words, sides = set(nouns), np.ptp(points, axis=0)
    share, is_tall = foot_share(points, 0.02 * sides[2] + 5e-4), sides.argmax() == 2
    is_named_so = bool(words & (_OPEN | _ROLLING | _OTHERS))
    is_lying = words & _ROLLING and not (is_open or is_tall) and share < 0.45
    if -down[2] < _LEVELLED or is_lying:
        return False, [f"It does not stand as it is; {_ADVICE}"] if is_named_so else []
    if words & _OPEN and not is_open:
        return True, [f"It shows no opening from above; {_ADVICE}"]
    has_a_foot = share > 0.3 if is_tall else share > 0.6 and is_convex
    return bool(is_named_so or is_open or (has_a_foot and not nouns[-1].endswith(_ROUNDED))), []
