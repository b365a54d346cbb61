# The reader's corpus: amounts, and words that are harmless or that belong to no task.
# {a}, {b} and {c} are common English words at random, none of which a task knows.
symbols:
  the: [{text: the, weight: 14}, {text: "", weight: 2}, "[that|this]", "[my|our|a|your|that there]"]
  about:
    - {text: "", weight: 10}
    - {text: "[about|about|around|roughly|approximately|exactly|just|only|precisely|some|like|maybe|approx|~|say|a good|a mere|close to|right about|somewhere around|just about|a full|something like|in the region of|circa]", weight: 3}
    - {text: "[at least|at most|more than|less than|over|under|between 10 and|10 or|well over|a bit more than|a little under|no less than|another|an extra|a further|minus|anything but|not|almost|beyond|10 to] @refuse", weight: 0.25}
  # The reader sees only the kind of an amount, so one value stands for each kind.
  share: [{text: "30%", weight: 6}, {text: half, weight: 4}, {text: "0.3", weight: 0.5}]
  length: [{text: 20 cm, weight: 30}, {text: "20 [kg|kilos|pounds|times|seconds|km|miles|yards|newtons|floors] @refuse"}]
  angle: [{text: 45 degrees, weight: 12}, "45"]
  vaguely: >-
    [a bit|a little|slightly|a tad|a touch|somewhat|partly|partially|part way|a smidge|a hair|a crack|
    a sliver|a fraction|marginally|barely|a lot|mostly|most of the way|almost all the way|nearly fully|
    a fair bit|quite far|a good deal|some more|a little more|further|just enough|a wee bit|a tiny bit|
    a few inches|a couple of centimetres|several degrees|a few percent|moderately|a notch|a small amount|
    the same as before|twice as far|as much as yesterday|a hand's width|a finger's width|minimally|
    but not all the way|but not completely|enough|substantially|a teeny bit|by a whisker|more|less]
  adverb: >-
    [slowly|gently|carefully|quickly|smoothly|steadily|softly|firmly|quietly|gingerly|delicately|neatly|
    cautiously|gradually|swiftly|promptly|calmly|briskly|gracefully|safely|securely|cleanly|nicely|
    precisely|accurately|lightly|silently|tenderly|deliberately|patiently|confidently|efficiently|deftly|
    rapidly|speedily|leisurely|noiselessly|discreetly|casually|kindly|politely|reliably|stably|correctly|
    successfully|autonomously|manually|physically|simply|directly|immediately|finally|slow|quick|fast|gentle]
  plain: >-
    [old|new|big|small|large|little|nice|lovely|pretty|fancy|plain|ugly|cheap|antique|modern|vintage|dusty|
    dirty|clean|shiny|sturdy|heavy|light|stupid|damn|darn|bloody|rustic|sleek|simple|usual|favourite|tiny|
    huge|plastic|metal|steel|ceramic|painted|glossy|matte|dark|pale|bright|clear|round|square|nearest|
    nearby|same|target|given|specified|designated|indicated|chosen|relevant|simulated|virtual|blessed|
    wretched|squeaky|creaky|sticky|battered|scratched|worn|fragile|delicate|elegant|ordinary|standard|
    regular|trusty|handy|silly|poor|cute|smooth|solid|aforementioned|visible|main|single|lone|fine|good]
  trait: >-
    [tall|short|wide|narrow|slim|red|green|blue|yellow|orange|purple|white|black|brown|grey|gray|wooden|
    oak|pine|wood|skinny|thin|broad|squat|pink|silver|navy|crimson|beige|fat|slender|walnut|teal|golden]
  looks:
    - {text: "", weight: 14}
    - {text: "<plain>", weight: 2.5}
    - {text: "[|||<plain>] @( <trait> [|||<trait>|, <trait>|and <trait>] @)", weight: 3}
    - {text: "[other|second|third|hidden|secret|locked|broken|tallest|smallest|biggest|rear|two|three|both|wrong|neighbour's|fourth|last|striped|farthest] @refuse", weight: 0.35}
  nearby:
    - {text: "", weight: 22}
    - "[in front of you|over there|right there|here|there|you see|you can see|by the wall|in the corner|next to you|in the scene|near the robot|ahead of you|before you|in the room|in the kitchen|in the bedroom|by the window|beside you|i'm pointing at|in question|you're facing|that you see|within reach|near the bed|by the sofa]"
  thing: [{text: "@+ <noun> @-", weight: 5}, "@+ {a} @-"]
  noun: >-
    [microwave|fridge|refrigerator|freezer|oven|dishwasher|washing machine|dryer|window|curtains|blinds|gate|
    front door|garage door|car door|fridge door|oven door|bathroom door|shower door|back door|laptop|book|box|
    jar|can|tin|lid|cap|bag|suitcase|backpack|envelope|letter|umbrella|tap|faucet|valve|safe|bin|trash can|
    toolbox|mailbox|trunk|hood|browser|file|app|gripper|eyes|apple|banana|orange|ball|block|cube|brick|toy|
    chair|table|sofa|bed|lamp|shelf|stool|desk|counter|rug|pillow|blanket|towel|shirt|sock|shoe|hat|plate|
    bowl|pan|pot|kettle|teapot|vase|bucket|tray|basket|spoon|fork|knife|sponge|broom|hammer|wrench|pen|
    pencil|phone|remote|keyboard|monitor|tv|radio|camera|printer|clock|mirror|picture|plant|flowers|cat|dog|
    baby|pancake|egg|bread|cake|pizza|cheese|carton|package|parcel|crate|barrel|lever|switch|button|knob|
    dial|wheel|rope|cable|peg|coin|card|key|candle|ladder|piano|stove|toaster|blender|light|fan|heater|
    floor mat|weight|dumbbell|rock|newspaper|magazine|zipper|tent|hatch|shutter|cooler|aquarium|screen]
  other_verb: "@+ <verb> @-"
  verb: >-
    [wash|wipe|scrub|rinse|dust|polish|clean|paint|varnish|sand|fix|repair|oil|lock|unlock|unscrew|uncap|
    detach|dismantle|assemble|build|install|replace|break|smash|crush|squeeze|shake|wiggle|jiggle|rattle|
    kick|hit|punch|slap|tap|poke|stab|cut|slice|burn|melt|boil|heat|warm|freeze|chill|cool|stir|mix|filter|
    drink|sip|gulp|taste|swallow|eat|lick|smell|refill|spray|sprinkle|soak|dry|find|locate|watch|describe|
    measure|weigh|count|photograph|film|scan|label|mark|draw a picture of|buy|sell|hide|steal|wrap|cover|
    block|jam|bend|stack|sort|organize|tidy|load|unload|pack|stuff|inspect|examine|identify|detect|track|
    recycle|destroy|decorate|sterilize|disinfect|juggle|bounce|catch|hurl|bury|dip|hang up|glue|tape|tie|
    screw|drill|kiss|hug|ignore|forget|avoid|guard|swap|delete|copy|rename|borrow|return to the shop|
    declutter|rearrange|restock|rummage through|purify|salt|sweeten|evaporate|microwave|drop]
  any_noun: ["<noun>", "<belonging>", "{b}", "{b}", "{c}", "[{c}|<plain>] [{b}|<noun>]", "[mug|cup|glass|bottle|shelves|contents|label|hinge|handle|floor|inside|back|space|room|water|view|way|rails]"]
  any_verb: ["<verb>", "<verb>", "{c}", "[get|have|use|take|put|see|reach|check|keep|move|carry|fit|make|show|hold|pass|run|look at|get at|grab]"]
  any_thing: "[the|the|the|my|a|some|our|its|his|her|their|that|] <any_noun>"
