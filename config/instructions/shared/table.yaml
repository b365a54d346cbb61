# What the tasks on a table share. The format is described in docs/instructions.md.
# A list here replaces the one of that name in common.yaml.
symbols:
  # For writing.
  place_after:
    - {text: on the left, when: place=left}
    - {text: on the right, when: place=right}
    - {text: at the front, when: place=front}
    - {text: at the back, when: place=back}
    - {text: in the middle, when: place=middle}
  away:
    - {text: "out of {origin}", when: start=in}
    - {text: "off {origin}", when: start=on}
    - {text: "from {origin}", when: start=from}
  # For reading.
  and: "[and [then|]|then|after that|]"
  grab: "[grab|grasp|grip|take|seize|snag|pluck|get|fetch|[take|get|grab] hold of|pick|pickup|pick up|lift|lift up|raise|grabbing|grasping|taking|picking up|lifting]"
  from: "{source} {origin}"
  taken: "<grab> {target} [up|] [<from>|]"
  must: "[should|must|needs to|has to|ought to|is to] [be|end up]"
  hold: "[{wait} [for {seconds}|]|]"
  # For the words below.
  just: "[right|just|directly|immediately|]"
  is: "[[that|which] is|that's]"
  you: "[you|the robot|the arm]"

words:
  definite: [the, this, that, my, our, teh, hte]
  indefinite: [a, an, any, one, a single]
  other: [the other, another]
  look:
    red: [red <colored>]
    green: [green <colored>]
    blue: [blue <colored>]
    yellow: [yellow <colored>]
    orange: [orange <colored>]
    purple: [purple <colored>]
    white: [white <colored>]
    black: [black <colored>]
    brown: [brown <colored>]
    grey: ["[grey|gray] <colored>"]
    wooden: [wooden, wood]
    metal: [metal, metallic]
  size:
    tall: [tall, taller, tallest]
    short: [short, shorter, shortest]
    wide: [wide, wider, widest, broad, broader, broadest]
    narrow: [narrow, narrower, narrowest, slim, slimmer, slimmest, slender, skinny]
    long: [long, longer, longest]
    large: [large, larger, largest, big, bigger, biggest]
    small: [small, smaller, smallest, little]
  place:
    left: [left, leftmost, left most, left hand]
    right: [right, rightmost, right most, right hand]
    front: [front, frontmost, nearest, nearer, closest, closer]
    back: [back, rear, rearmost, backmost, farthest, furthest, farther]
    middle: [middle, center, centre, central]
  place_after:
    left: ["[on|at] [the|your] left [side|hand side|]", "[farthest|furthest] [to the|] left"]
    right: ["[on|at] [the|your] right [side|hand side|]", "[farthest|furthest] [to the|] right"]
    front: ["[in|at] the front", "[nearest|closest] [to|] <you>"]
    back: ["[in|at] the [back|rear]", "[farthest|furthest] [away|] from <you>"]
    middle: ["[in|at] the [middle|center|centre]"]
  suffix: ["in front of <you>", in the scene]
  # Says that a relation tells where a thing starts.
  which: ["<is> [sitting|resting|located|]", sitting, resting, located, "[that|which] [sits|rests]"]
  relation:
    "on": ["<just> [on|on top of|on the top of|atop|upon]"]
    in: ["<just> [in|inside|inside of|within]"]
    beside: ["<just> [beside|next to|near|near to|nearby|close to|alongside|adjacent to]"]
    left: ["<just> [to the|on the|at the|] left of", "to the left [hand|] side of"]
    right: ["[just|directly|immediately|] [to the|on the|at the|] right of", "to the right [hand|] side of"]
    front: ["<just> [in front of|infront of|to the front of]"]
    behind: ["<just> [behind|in back of]"]
  # These tell only where a thing goes.
  onto:
    "on": ["<just> [onto|on to]"]
    in: ["<just> [into|in to]"]
  source:
    in: [out of, out from, "from [inside|inside of|within]"]
    "on": ["off [of|]", "from [on|off|on top of|atop]"]
    from: [from]

  # Names in which a word is no adjective, or no plural.
  compound:
    - "orange [juice|soda|peel|slice|marmalade|jam]"
    - "[red|white] [wine|vinegar]"
    - "[green|black] tea"
    - "[black|white] pepper"
    - "[brown|white] [sugar|rice|bread]"
    - "[red bull|blue cheese|green beans|black beans|white board|black board|side plate|side table]"
    - "[light|dark|pale|bright|deep|navy|sky|lime|off] [red|green|blue|yellow|orange|purple|white|brown|grey|gray]"
    - "[pair of|] [scissors|pliers|tongs|tweezers|shears|sunglasses|eyeglasses|headphones|goggles]"
    - "[lens|thermos|canvas|atlas|pringles|cheerios|jelly|lily|dolly|butterfly|bed|seed|sled|7 up]"
  # Polite words that may also be part of a name: "the toy robot".
  nouns: [robot, panda, bot, buddy, mate, pal, friend, love, man, well, yo, hello, practice, produce]
  # What everything stands on. It is in and beside nothing.
  surface: [table, tabletop, counter, countertop, desk, worktop, workbench]
  # What "to" can only mean "onto" for.
  flat: [shelf, plate, tray, platter, saucer, coaster, mat, placemat, board, towel, cloth, napkin]
  # "On the shelf next to the book" may tell where on the shelf.
  roomy: [shelf, rack]
  cup: [cup, mug, glass, beaker]
  vessel: [bowl, pitcher, jug, bottle, can, jar, pot, pan, saucepan, kettle, teapot, teacup, tumbler, carton, container, vessel, flask]
  water: [water, liquid, contents]
  fallen: [fallen, toppled, overturned]
  # These make another kind of a bottle or cup. Any other word for one is refused, as on the floor.
  kind:
    - "[of|water|wine|beer|soda|cola|coke|milk|juice|oil|olive|vinegar|ketchup|mustard|sauce|soy|syrup|spice]"
    - "[soap|shampoo|lotion|detergent|bleach|cleanser|spray|squeeze|glue|perfume|pill|medicine|baby|coffee|tea|measuring]"
  # Mended even at the end of a name, where a slip would pass for one of its words.
  polite: [please, thanks, slowly, gently, carefully]

  # The rest end a name. Grammar first, then what is refused, by its cause.
  grammar:
    - "[the|a|an|this|that|my|your|our|its|his|her|their|which|who|whose|what|where|when|how|while|if|unless|because|since|as|so|than]"
    - "[to|of|at|by|for|with|from|into|onto|off|out|up|down|upright|upward|upwards|straight|vertical|high|higher|back|until|till|using|via]"
    - "[is|are|was|were|be|been|has|have|should|must|needs|ought|will|would|could|goes|belongs|do|does|i|we|you|me|us|very|too|also|first|last|next|one]"
    - "[again|twice|once|later|soon|tomorrow|away|aside|apart|together|sideways|upside|forward|forwards|backward|backwards|downward|downwards|clockwise|counterclockwise|halfway|instead|hard|tight|somehow|except|containing|holding]"
  refused:
    '"{}" says how the object starts, which cannot be chosen':
      - "[lying|laying|standing|hanging|leaning|grasped|held]"
    '"{}" asks for more than one object, and an episode handles one':
      - "[all|both|each|every|everything|several|some|many|few|these|those|them|pair of|couple of|stack of|pile of|bunch of|set of|one of|rest of]"
    '"{}" does not say which object is meant':
      - "[it|itself|something|anything|whatever|either|or|other|another|same|second|third|fourth|fifth]"
    '"{}" is a place that cannot be chosen; say on, in, beside, left of, right of, in front of or behind':
      - "[between|under|underneath|beneath|below|above|over|against|across|along|among|through|toward|towards|past|beyond|opposite|outside|facing|touching|away from|far from]"
      - "[here|there|somewhere|anywhere|elsewhere|air|row|line|circle|pile|spot|place|position|area|location|space]"
      - "[closest|nearest|closer|nearer|farthest|furthest] [to|from]"
    '"{}" is a part or a place on a thing, and only whole things can be named':
      - "[top|bottom|upper|lower|topmost|edge|corner|side|end|rim|handle|neck|tip|part|compartment|layer|slot|hole|port|socket]"
    '"{}" cannot be used in a task on a table, where nothing opens or closes': [drawer, drawers, door, doors]
    '"{}" is out of reach in a task on a table': [floor, ground]
    '"{}" is not a definite amount':
      - "[a bit|a little bit|a tad|slightly|somewhat|partly|almost|nearly|at least|at most|more|less|most|extra|exactly|further]"
    'the instruction asks for more than one thing, and an episode is one step':
      - "[and|then|but|after|before|afterwards|plus|&]"
  # These may be words of a name, as in "push pin".
  rough:
    '"{}" is not true of a task on a table, whose object is carried and set down gently':
      - "[drop|throw|toss|fling|chuck|push|slide|shove|nudge|drag|pull|roll|sweep|knock|slam|lay|hang|lean]"
  floor_verb:
    '"{}" is no task on a table, where objects are picked up, placed, stood up and poured from':
      - "[open|close|shut|tilt|rotate|flip|invert]"
  not_a_thing:
    - "[robot|robotic|] [arm|gripper|hand]"
    - "[robot|water|liquid|kitchen|room|stack|way|hurry|time|care|break|look|rest]"
