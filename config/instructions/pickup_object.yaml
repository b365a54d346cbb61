include: [shared/common.yaml, shared/travel.yaml, shared/bottle.yaml]
name: pick up object
example: lift the bottle 20 cm
scale: {start: 0}

symbols:
  bottle: the <trait> bottle
  height:
    - "{value} cm"
    - "{value} centimeters"
    - "{value_words} centimeters"
  ground: "[above|off|from] the [ground|floor]"
  lift: [{text: lift, weight: 2}, {text: raise, weight: 2}, pick up, elevate, lift up, hoist]
  command:
    - {text: <lift> <bottle> <about> <height>, weight: 3}
    - {text: <lift> <bottle> <about> <height> <ground>, weight: 4}
    - {text: <lift> <bottle> by <about> <height>, when: initial=0}
    - {text: "<lift> <bottle> to [a height of] <about> <height>", weight: 2}
    - "[lift|raise|move|bring] <bottle> up <about> <height>"
    - "[lift|raise] <bottle> until it is <about> <height> <ground>"
    - "[hold|move|bring] <bottle> <about> <height> above the [ground|floor]"
    - "[grab|grasp|take] <bottle> and [lift|raise] it <about> <height> [<ground>]"
    - "increase the height of <bottle> [to] <height> above the ground"
  statement:
    - "<bottle> [should|must|needs to] be <about> <height> [above|off] the [ground|floor]"
    - "<bottle> should be [lifted|raised] <about> <height>"
  # The rest serve the words below.
  origin:
    - where it [is|stands|sits|started|began|was]
    - "[its|the] [current|starting|start|initial|original|resting] [position|height|spot|place|location|pose|point]"

words:
  adjective: [upright, standing]
  suffix: ["[[[that|which] is|that's|] standing|] on the [ground|floor]"]
  partly: [high]
  verb:
    - "[pick|picks|picking|picked|pickup|lift|lifts|lifting|lifted|raise|raises|raising|raised]"
    - "[elevate|elevating|elevated|hoist|hoisting|hoisted|heave|heft|boost|uplift|rise|rises|ascend]"
    - "[a|] [lift|raise|boost] [of]"
    - "[heighten|upraise|elevates|hoists|lofts|loft]"
  hint:
    - "[grab|grasp|grip|take|seize|snag|pluck]"
    - "[take|get|grab] hold of"
    - "[grabs|grasps|grips|grabbing|grasping|gripping|clutch|clasp]"
  move:
    - "[increase|pull|carry|haul|translate|go]"
    - "[increases|increased|gain|gains|travel|travels]"
  to: [all the way up to, "to z [=]"]
  leave: [with, "[suspend|suspended|hover|hovers|hovering|float|floats|floating|hang|hangs|hanging|dangle]"]
  more:
    - "[up|and up|upward|upwards|high|higher|vertically|aloft|[in|into] the air|in mid air|in midair|in height|skyward]"
    - "[above|off|off of|from|over|clear of|clears|away from] [the] [ground|floor|surface] [level|surface|plane|]"
    - "higher than [it is|it was|it started|it began|before|the floor|the ground]"
    - "[between it and|between] the [floor|ground]"
    - "[above|from|off|over|relative to|higher than] <origin>"
    - "['s|its|] [height|elevation|altitude] [of]"
    - "[of] [ground|floor|] clearance"
    - "[along|in|on] [the] [+|positive|world|] [z|vertical|up|upward] [axis|direction|]"
    - "[<wanted>|of] [lift|lifting|] [height|elevation|altitude] [of]"
    - "['s|its|] [z|vertical] [position|coordinate|offset|displacement] [of]"
    - airborne
    - "[gap|clearance|distance|space] [below|beneath|under|underneath] it"
    - "and the [floor|ground]"
  filler:
    - "[a full|through|straight|directly|give|vertical]"
    - "[its|the] [base|bottom]"
    - "['s|its] position"
    - "[of|] [gap|distance|clearance|space] between"
  goal: ["[ought to|has to|is to] [sit|rest]"]
