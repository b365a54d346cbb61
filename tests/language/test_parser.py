"""Instructions as people type them. The expected goals are model-labelled."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.paths import ROOT
from dynscene_ext.core.records import Manner, Request
from dynscene_ext.language.parser import examples, parse, reading
from dynscene_ext.tasks import get_task


def lift(value=None):
    return Request("pickup_object", value)


def opens(value, part=None, initial=None):
    return Request("open_drawer", value, initial, part)


def closes(value, part=None, initial=None):
    return Request("close_drawer", value, initial, part)


def turns(value):
    return Request("reorient_object", value)


def pours(value):
    return Request("pour_water", value)


def transfers(value):
    return Request("transfer_water", value)


READINGS = {
    # From the ARNOLD benchmark and the DynScene paper.
    "the bottle should be twenty centimeters above the ground.": lift(20),
    "increase the height of the bottle ten centimeters above the ground": lift(10),
    "drag the top left dresser half open": opens(50, "top left"),
    "open the top left drawer 50%": opens(50, "top left"),
    "pull the top drawer 50% open": opens(50, "top"),
    "close the drawer by 50 percent": closes(50, initial=100),
    # The conventions.
    "open the drawer": opens(100),
    "close the drawer": closes(0),
    "close the drawer 25%": closes(75),
    "make the drawer 25% closed": closes(75),
    "close the drawer by 25%": closes(75, initial=100),
    "close the drawer to 25%": closes(25),
    "close the drawer and leave it 25% open": closes(25),
    "close the drawer but leave it open by a quarter": closes(25),
    "close the drawer, leaving a 25% gap": closes(25),
    "close the drawer, leaving 25%": closes(25),
    "close the drawer to 25% closed": closes(75),
    "close the drawer three quarters of the way": closes(25),
    "push the drawer until it's 3/4 of the way in": closes(25),
    "push the drawer in to 30%": closes(30),
    "push in the drawer 30%": closes(70),
    "push the drawer until it is 30% open": closes(30),
    "pull the drawer until it is only 30% closed": opens(70),
    "open the drawer until 75% is in": opens(25),
    "close the drawer so that only 20% remains open": closes(20),
    "close the drawer so 20% is left open": closes(20),
    "close the drawer so it sticks out 25%": closes(25),
    "close the drawer all the way to 20%": closes(20),
    "close the drawer and stop halfway": closes(50),
    "close the drawer 25% from fully open": closes(75, initial=100),
    "reduce the opening of the drawer to 30%": closes(30),
    "open the drawer by 30%": opens(30, initial=0),
    "leave the drawer 25% open": opens(25),
    "set the drawer to 30%": opens(30),
    "set the drawer to 0%": closes(0),
    "pull out the drawer": opens(100),
    "push the drawer": closes(None),
    "pick up the bottle": lift(),
    "grab the bottle": lift(),
    "raise the bottle by 20cm": lift(20),
    # Starts.
    "close the drawer from 80% to 20%": closes(20, initial=80),
    "move the drawer from 80 to 20 percent": closes(20, initial=80),
    "slide the drawer from closed to half open": opens(50, initial=0),
    "close the half-open drawer": closes(0, initial=50),
    "The top drawer is fully open. Close it halfway.": closes(50, "top", 100),
    "close the drawer that is 30% closed": closes(0, initial=70),
    "close the wide open drawer down to 35%": closes(35, initial=100),
    "close the open drawer": closes(0),
    # Amounts.
    "lift the bottle 0,25 m": lift(25),
    "lift the bottle .3m": lift(30),
    "lift the bottle 12,5 cm": lift(12.5),
    "lift the bottle 150mm": lift(15),
    "lift the bottle 10 inches": lift(25.4),
    'lift the bottle 10"': lift(25.4),
    "lift the bottle 10 in off the floor": lift(25.4),
    "lift the bottle 12½ cm": lift(12.5),
    "lift the bottle 5-1/2 inches": lift(13.97),
    "lift the bottle a foot": lift(30.48),
    "lift the bottle half a foot": lift(15.24),
    "lift the bottle a quarter of a metre": lift(25),
    "lift the bottle twelve and a half centimetres": lift(12.5),
    "lift the bottle zero point two five meters": lift(25),
    "lift the bottle two hundred and fifty millimeters": lift(25),
    "open the drawer ¾": opens(75),
    "open the drawer 2/3rds of the way": opens(66.666667),
    "open the drawer three-fourths": opens(75),
    "open the drawer a hundred per cent": opens(100),
    "open the drawer 0.4": opens(40),
    "open the drawer to 40": opens(40),
    "open half of the drawer": opens(50),
    "open the drawer halfway (50%)": opens(50),
    "open the drawer to 60% of its full range": opens(60),
    "half-close the drawer": closes(50),
    "push the drawer three quarters in": closes(25),
    "pull the drawer out as far as it goes": opens(100),
    "open the drawer wide": opens(100),
    # Parts and objects.
    "open the upper-left drawer": opens(100, "top left"),
    "open the left top drawer": opens(100, "top left"),
    "open the top drawer on the right-hand side": opens(100, "top right"),
    "shut the drawer in the bottom left corner": closes(0, "bottom left"),
    "open the drawer in the middle halfway": opens(50, "middle"),
    "open the top centre drawer": opens(100, "top middle"),
    "open the lowest drawer in the cabinet": opens(100, "bottom"),
    "open the wide dresser right now": opens(100),
    "open the drawer, right?": opens(100),
    "push the drawer into the dresser": closes(0),
    "pull the top drawer 40% out of the chest of drawers": opens(40, "top"),
    "open the dresser\u2019s top drawer": opens(100, "top"),
    "open_drawer top left 50%": opens(50, "top left"),
    "pick up the tall, green and slim bottle": lift(),
    "lift the bottle on the floor 30 cm": lift(30),
    # Cabinets.
    "open the  cabinet half": Request("open_cabinet", 50),
    "adjust the cabinet seventy-five percent closed": Request("close_cabinet", 25),
    "open the door of the left closet to 45°": Request("open_cabinet", 50, part="left"),
    "open the cupboard so the door is 30% open": Request("open_cabinet", 30),
    "bring the cabinet door back to 30% open": Request("close_cabinet", 30),
    # Angles.
    "angle the bottle 45 degrees away from the high axis": turns(45),
    "tilt the bottle by 30 degrees": turns(30),
    "hold the bottle 30 degrees below horizontal": turns(120),
    "flip the bottle": turns(180),
    "flip the bottle upright": turns(0),
    "turn the bottle over": turns(180),
    "turn the bottle from lying to upright": turns(0),
    "tilt the bottle": turns(None),
    # Water.
    "dump fifty percent of the water from the glass": pours(50),
    "leave a quarter in the cup": pours(75),
    "pour out all the water but a quarter": pours(75),
    "pour out the water but only 30%": pours(30),
    "pour until the cup holds 40% of the water": pours(60),
    "pour out 30% of the water in the cup": pours(30),
    "empty the mug": pours(100),
    "pour the water": pours(None),
    "put eighty percent of the liquid to the cup": transfers(80),
    "put 30% of the water in the cup": transfers(30),
    "leave 40% of the water in the other cup": transfers(40),
    "pour into the other cup until 40% is left": transfers(60),
    "pour into the other cup until it holds 40%": transfers(40),
    # Asides and unknown words.
    "open the drawer partly, say 30%": opens(30),
    "I can't find my keys. Open the drawer so I can look inside.": opens(100),
    "lift the botle 20 cm": lift(20),
    # Manners.
    "Hey robot, could you please gently open the top drawer about half way? Thanks!": Request(
        "open_drawer", 50, part="top", manner=Manner("slow")
    ),
    "I'd like the bottom drawer fully closed": closes(0, "bottom"),
    "I want the drawer to be 30% open": opens(30),
    "would you mind opening the drawer": opens(100),
    "grab the bottle and then lift it up to 20 cm": lift(20),
    "pick the bottle up and hold it at a height of 35 cm": lift(35),
    "grab the handle of the top drawer and pull it halfway out": opens(50, "top"),
    '\ufeff"lift the bottle 20 cm"\r\n': lift(20),
    "collect demos of lifting the bottle to z = 20 cm": lift(20),
    "the end effector should lift the bottle 20 cm without dropping it": lift(20),
    "tilt the bottle 45 degrees w.r.t. the world z axis": turns(45),
    "make the bottle perpendicular to the up axis": turns(90),
    "the bottle should face down": turns(180),
    "open the drawer to 50% of its joint limit": opens(50),
    "open the drawer until it can't go any further": opens(100),
    "I want the drawer to end up 80% closed": closes(20),
    "close the drawer, goal 25%": closes(25),
    "close the drawer until there is no gap": closes(0),
    "the drawer should be pushed in 30%": closes(70),
    "open the cabinet to an angle of 45": Request("open_cabinet", 50),
    "open the cabinet to a hinge angle of 45 degrees": Request("open_cabinet", 50),
    "release half the water from the cup": pours(50),
    "carry half the water to a different cup": transfers(50),
}

REFUSALS = {
    "asks for nothing|does not say": ["the drawer is pulled out"],
    "empty": ["", " \n\t"],
    "over 1,000 characters": ["please " * 150 + "open the drawer"],
    "no object of a known task": ["?!"],
    "which object is meant": ["lift it 20 cm"],
    "nothing opens or closes": ["put the block in the drawer", "lift the drawer"],
    "no task for": [
        "make coffee",
        "open the microwave",
        "stow the plunger in the cupboard",
        "open the bottle",
    ],
    "task on the floor lets go": [
        "pick up the bottle and put it on the floor",
        "flip the bottle and put it down",
    ],
    "not understood here": [
        "pick up the bottle and shake it",
        "open the kitchen door halfway",
        "open the freezer drawer",
        "close the drawer at half speed",
        "open the drawer 50% faster",
        "open the drawer at 40% briskness",
        "lower the bottle 20 cm",
        "lift the bottle 1,000 mm",
        "pull the drawer to the left",
        "open the drawer to the middle",
        "open the drawer 1/0",
    ],
    "a place, not the object": [
        "put it in the drawer",
        "put this in the drawer",
        "move up to the bottle",
    ],
    "out of range": [
        "lift the bottle 3 metres",
        "open the drawer 150%",
        "close the drawer 10%",
        "close the drawer 120%",
        "push the drawer to 95% open",
        "lift the bottle " + "9" * 400 + " cm",
    ],
    "negative": ["lift the bottle -20 cm", "close the drawer by \u221220%"],
    "does not suit": ["open the drawer from 80% to 20%", "close the closed drawer"],
    "what not to do": ["don't open the drawer", "do not lift the bottle", "never shut the drawer"],
    "more than one": [
        "open the drawer and close it",
        "open the drawer halfway, close it",
        "half open the drawer then shut it",
        "open the drawer, push it in 25%",
        "open the drawer and slide it in 25%",
        "open the drawer, then slide it to 25%",
        "open the top drawer and the bottom drawer",
        "lift the bottle 10 cm then 20 cm",
        "lift the bottle 10 cm and 10 cm",
        "lift the bottle 20cm-30cm",
        "pick up the bottle and move it",
        "fully open the drawer 50%",
        "close the drawer but leave it open",
    ],
    "does not fit": [
        "open the drawer 20 cm",
        "open the drawer 45 degrees",
        "lift the bottle 20%",
        "lift the bottle halfway",
    ],
    "needs a unit": [
        "lift the bottle 20",
        "lift the bottle 20-30 cm",
        '"lift the bottle 12"',
        "open drawer 20",
    ],
    "no part": ["open the top bottom drawer"],
    "one object or part": ["open the second drawer", "open all drawers", "open a third drawer"],
    "not a definite amount": ["open the drawer a bit", "lift the bottle at least 20 cm"],
    "which way": [
        "slide the drawer 30%",
        "move the bottle 20 cm",
        "pick up the bottle and move it 20 cm",
    ],
    "either end": ["close the drawer to a quarter of the way", "open the drawer, leaving 25%"],
    "distance or the goal": [
        "close the half open drawer by 25%",
        "open the drawer until it is 25% from open",
        "close the drawer to 25% from fully open",
    ],
    "what should move": ["push the dresser"],
    "describes the object": ["pick up the 20 cm bottle", "the bottle is lifted 20 cm"],
    "what to do|the object starts": [
        "the drawer",
        "the drawer is open",
        "is the drawer open?",
        "keep the drawer closed",
        "set the bottle up",
        "the drawer is open to 50%, close it",
    ],
    "amount is missing": ["open the drawer by"],
    "which door": ["close the door"],
    "no task does": ["rotate the bottle 45 degrees about the vertical axis"],
    "takes a length": ["lift the bottle 45 degrees"],
    "level in": ["fill the other cup halfway"],
    "where the water is": ["pour half the water in the cup"],
    "what stays": ["empty the cup to 25%"],
    "does not say to pour": ["discard the mug"],
    "where it should go": ["remove the cup"],
    "how a cup starts": ["the cup is half full, pour it out"],
    "start at": ["flip the upright bottle"],
    "not understood|more than one": [
        "open the drawer marginally",
        "sterilize the drawer 50% open",
        "open the drawer and relax",
        "open the drawer. I only need a sliver",
        "pour half the water out and transfer the rest",
        "tilt the bottle 45 degrees and stand it up",
    ],
    "drawer itself": ["open the top drawer of the left dresser"],
}


@pytest.mark.parametrize(("text", "goal"), READINGS.items())
def test_reads(text, goal):
    assert parse(text) == goal


@pytest.mark.parametrize(
    ("text", "cause"),
    [pytest.param(t, cause, id=t[:60]) for cause, texts in REFUSALS.items() for t in texts],
)
def test_refuses_in_one_sentence_with_an_instruction_that_works(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        parse(text)
    sentence = re.fullmatch(r'(.*); try "(.*)"\.', str(refusal.value))
    assert ". " not in sentence[1]
    assert sentence[2] in examples()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(list(READINGS)), st.randoms(use_true_random=False))
def test_case_and_spacing_change_nothing(text, random):
    gaps = [" ", "   ", "\t", "\r\n", "\u00a0"]
    typed = "".join(
        random.choice(gaps) if c == " " else random.choice([c.lower(), c.upper()]) for c in text
    )
    assert parse(typed) == READINGS[text]


WORDS = sorted({word for text in READINGS for word in text.split()})


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=5), st.integers(0, 5))
def test_any_text_gives_a_possible_goal_or_an_input_error(words, place):
    try:
        goal = parse(" ".join([*words[:place], "the drawer", *words[place:]]))
    except InputError as error:
        assert "\n" not in str(error)
    else:
        get_task(goal.task).check(goal)


@pytest.mark.parametrize(
    ("goal", "line"),
    [
        (opens(50, "top left"), "open drawer, top left, to 50%"),
        (closes(75, initial=100), "close drawer, from 100% to 75%"),
        (lift(20), "pick up object, to 20 cm"),
        (lift(), "pick up object, any amount"),
    ],
)
def test_reading(goal, line):
    assert reading(goal) == line


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("lift the skinny gray bottle", ("slim", "grey")),
        ("open the top drawer of the broad, wood dresser", ("wide", "wooden")),
        ("open the slim cabinet wide", ("narrow",)),
        ("lift the nice red-coloured bottle", ("red",)),
        ("empty the tall mug", ("tall", "mug")),
        ("empty the red cup into the tall blue mug", ("red",)),
    ],
)
def test_traits_are_canonical_and_of_the_handled_object(text, traits):
    assert parse(text).traits == traits
    assert f", {' '.join(traits)}, " in reading(parse(text))


def test_language_does_not_import_torch():
    code = (
        "import sys, dynscene_ext.language.describe, dynscene_ext.language.parser as parser;"
        "parser.parse('open the drawer'); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
