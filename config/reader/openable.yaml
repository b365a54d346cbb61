# The reader's corpus: drawers and cabinets, and the choice among all four families.
symbols:
  do:
    - {text: <open_do>, when: open}
    - {text: <close_do>, when: close}
    - {text: <lift_do>, when: pickup}
    - {text: <turn_do>, when: reorient}
    - {text: <water_do>, when: water}
  be:
    - {text: <open_be>, when: open}
    - {text: <close_be>, when: close}
    - {text: <lift_be>, when: pickup}
    - {text: <turn_be>, when: reorient}
    - {text: <water_be>, when: water}
  terse:
    - {text: <open_terse>, when: open}
    - {text: <close_terse>, when: close}
    - {text: <lift_terse>, when: pickup}
    - {text: <turn_terse>, when: reorient}
    - {text: <water_terse>, when: water}
  story:
    - {text: <open_story>, when: open}
    - {text: <close_story>, when: close}
    - {text: <lift_story>, when: pickup}
    - {text: <turn_story>, when: reorient}
    - {text: <water_story>, when: water}
  amount_first:
    - {text: "<open_first> [,|,|:|-|.|;] <lead> [<opens>|<pulls>] [it|it|it there|it to there|it that far]", when: open}
    - {text: "[<is_open>|to @state <size>|by @travel <size>|<aim> <gap> <sep> @state <size>] <wished> [,|,|:|-|.] <lead> [<opens>|<pulls>] <unit>", when: open}
    - {text: "[<open_first>|<is_shut> <wished> for <unit>] [,|,|:|-|.|;] <lead> [<closes>|<pushes>] [it|it|it there|it to there|it that far]", when: close}
    - {text: "[<is_open>|<is_shut>|to @state <size>|by @travel <size>|<aim> <gap> <sep> @state <size>] <wished> [,|,|:|-|.] <lead> [<closes>|<pushes>] <unit>", when: close}
    - {text: "[<high>|[to|by|up to|] @state <length>|[<aim>|] <height> [<sep>|is|of] @state <length>] <wished> [,|,|:|-|.] <lead> <lifts> <bottle> [|||there|that high|that far|to that height]", when: pickup}
    - {text: "[<slanted>|to @state <angle>|by @travel <angle>|<pose>|[<aim>|] <tilt> [<sep>|is|of] @state <angle>] <wished> [,|,|:|-|.] <lead> <turns> <bottle> [|||there|that far|that way|like that]", when: reorient}
    - {text: "[<about> @state <share> <of_it>|[<aim>|] [amount|share|fraction] [<sep>|is] @state <share>] <wished> [,|,|:|-|.] <lead> <discards> [that much|that much water|that much of the water|the water] <away>", when: pour}
    - {text: "[<about> @state <share> <of_it>|[<aim>|] [amount|share|fraction] [<sep>|is] @state <share>] <wished> [,|,|:|-|.] <lead> <transfers> [that much|that much water|that|the water] <into>", when: transfer}
  open_first: "<is_open> <wished> [for|on|with] <unit>"
  misuse:
    - {text: <slide_misuse>, when: [not object, not water]}
    - {text: <bottle_misuse>, when: object}
    - {text: <water_misuse>, when: water}
  undoing:
    - {text: "[close it|shut it|push it back|push it in <share>|slide it back in|close it <share>|slam it|push it shut]", when: open}
    - {text: "[open it|pull it out|open it <share>|pull it back out|open it back up|pull it open]", when: close}
    - {text: "[tilt it <angle>|flip it|turn it upside down|turn it over|rotate it <angle>|pour it out|lay it flat|lower it <length>|move it <length> forward|open it|raise it another <length>]", when: pickup}
    - {text: "[lift it <length>|raise it <length>|stand it back up|turn it back|flip it back|roll it|pour it out|open it|rotate it back]", when: reorient}
    - {text: "[put the cup down|put the cup away|set the glass on the table|flip the cup|lift it <length>|pour the rest into the <thing>|stack the cups]", when: water}
  should: >-
    [should be|should be|must be|needs to be|has to be|ought to be|is to be|shall be|should end up|
    must end up|needs to end up|should finish|is supposed to be|is meant to be|wants to be|needs|
    should be left|has got to be|had better be|is required to be|will be|ends up|should now be|could be]
  sep: "[:|:|,|-|=|to|;||]"
  stop: "[.|.|,|;|-|, so|!|:]"

  row: "[top|top|upper|topmost|uppermost|highest|bottom|bottom|lower|lowest|bottommost|top most]"
  column: "[left|left|right|right|left hand|right hand|leftmost|rightmost|left side|right side]"
  place:
    - {text: "<row>", weight: 3}
    - {text: "<column>", weight: 3}
    - {text: "[middle|middle|center|centre|central]", when: drawer, weight: 1.5}
    - {text: "[<row>|<row>|middle] [|,] <column>", when: drawer, weight: 2.5}
  at_place: "[on the|on the|at the|in the|on your|that's on the|which is at the|located on the|at the very|on the far|over on the|up at the|down at the|sitting at the|to your] @( <place> @) [|||side|corner|row|position|slot]"
  chest: "[dresser|dresser|dresser|chest of drawers|chest|bureau|nightstand|desk|cabinet|filing cabinet|commode|unit|sideboard|bedside table|tallboy|vanity]"
  cupboard: "[cabinet|cabinet|cabinet|cabinet|cupboard|cupboard|cupboard|closet|closet|wardrobe|armoire|locker|sideboard|pantry|hutch|kitchen cabinet|storage cabinet|wall cupboard|medicine cabinet|linen closet]"
  unit:
    - {text: "<the> <looks> [||||<chest>|sock|cutlery|kitchen|junk|sliding] drawer <nearby>", when: drawer, weight: 6}
    - {text: "<the> [||||<plain>] @( <place> @) [drawer|drawer|drawer|drawer|dresser|dresser drawer]", when: drawer, weight: 5}
    - {text: "<the> [@( <place> @)|] drawer [of|in|on] <the> <looks> <chest>", when: drawer, weight: 2}
    - {text: "<the> <looks> <chest>'s [@( <place> @)|] drawer", when: drawer}
    - {text: "<the> [|||@( <row> @)] [drawer|drawer|dresser drawer] <at_place> [||||of the <chest>]", when: drawer, weight: 2}
    - {text: "[<the> <looks> dresser|a drawer|any drawer|one of the drawers|one drawer|whichever drawer you like]", when: drawer}
    - {text: "<the> drawer [(|,] [the|] @( <place> @) [one|] [)|,]", when: drawer, weight: 0.5}
    - {text: "<the> <looks> <cupboard> [|door] <nearby>", when: cabinet, weight: 8}
    - {text: "<the> @( <place> @) <cupboard> [|door|door]", when: cabinet, weight: 3}
    - {text: "<the> [@( <place> @)|] door [of|on|to] <the> <looks> <cupboard>", when: cabinet, weight: 2.5}
    - {text: "<the> <looks> <cupboard>'s [@( <place> @)|] door", when: cabinet}
    - {text: "<the> <cupboard> [door|door|] <at_place>", when: cabinet, weight: 1.5}
    - {text: "<the> <cupboard> [door|] [(|,] [the|] @( <place> @) [one|door|side] [)|,]", when: cabinet, weight: 0.5}
    - {text: "<the> [|||<plain>|top|left] <thing> @refuse", weight: 0.7}
    - {text: "[<the> <thing> [drawer|door]|the [drawer|door] of the <thing>|the bottle|the cup|the door|the door to the [kitchen|garden|room]] @refuse", weight: 0.35}
    - {text: "[all the|both|every|each|all of the|two|all three|the top and bottom|the left and right|the two] [drawers|cabinets|cabinet doors|drawer|cupboards] @refuse", weight: 0.3}
    - {text: "the [drawer|cabinet|cabinet door] [second from the top|above that one|below the top one|with the <belonging>|under the top one|next to the left one|that i used last|number 3|behind the <thing>] @refuse", weight: 0.25}
  it: "[it|it|it|it|that|the thing|that one|this one]"
  size: [{text: <share>, weight: 4}, {text: <angle>, when: cabinet}, {text: "<length>", weight: 0.05}]
  of_way:
    - {text: "", weight: 6}
    - {text: "[way|way|of the way]", weight: 4}
    - {text: "of [its|the|its] [||full|total|maximum|whole|available|possible] [range|travel|length|stroke|extent|swing|range of motion|depth|distance|run|capacity|arc|limit|joint range|reach|span|track]", weight: 2}
  ajar: "[open|open|open|open|open|opened|out|ajar|extended|pulled out|drawn out|sticking out|exposed|showing|swung open|slid out|visible|protruding|hanging open|agape|outside]"
  shut: "[closed|closed|closed|shut|shut|in|pushed in|pushed shut|retracted|inside|back in|tucked in|hidden|swung shut]"
  gap: "[gap|opening|opening|gap|aperture|crack|clearance|extension|openness|space|slit]"
  is_open: "<about> @state <size> <of_way> <ajar>"
  is_shut: "<about> @rest <size> <of_way> <shut>"
  until: "[until|until|until|till|til|so|so that|such that|to where|to the point where|up until|and stop when|and stop once|, stopping when|just enough that|far enough that|enough so]"
  it_is: "[it's|it is|it is|it's|it ends up|it sits|it stands|it's only|it remains|it stays|it gets|it's left|it becomes|it rests||it winds up|it reaches]"
  to_state:
    - {text: "[to|to|to|up to|to a final|till|until] <about> @state <size> [||||open|open|of its full range|of full extension|of fully open|openness|opening|of max|extension]", weight: 5}
    - {text: "<until> <it_is> <is_open>", weight: 4}
    - {text: "<until> <it_is> <is_shut>", weight: 1.5}
    - {text: "<until> <about> @state <size> [of it|of the drawer|of its length||of the opening|of the inside] [is|remains|is still|is left|stays|'s] <ajar>", weight: 1.5}
    - "<until> [the|its] <gap> [is|reaches|equals|measures|hits|reads|comes to|is at|is only] <about> @state <size>"
    - "<until> [there's|there is|it has|you have|you get|you reach|it shows] [a|an|only a|] @state <size> <gap> [||left|remaining]"
    - "<until> it [sticks out|pokes out|protrudes|juts out|is open|is out|hangs open|extends|stands open|is open by|is ajar by] <about> @state <size> <of_way>"
    - "[to|at|into] [the|its|a] @state <size> [way|open||] [mark|point|position|state|setting|level|stop]"
    - "[to|with] [a|an] [||final|target] [<gap>|angle|position|open fraction|joint value] of <about> @state <size>"
    - "[, stopping|and stop|but stop|, ending|, finishing|and halt|, and pause|and park it|and end] at <about> @state <size> [|open]"
    - "[,|;|.|-|(] [target|goal|final|end|desired|aim for] [|<gap>|state|position|value] [:|=|is|of|] @state <size> [|open]"
    - {text: "[, leaving|and leave|but leave|, leave|but keep|, keeping|; leave|. leave|, but leave|while leaving] [it <is_open>|it <is_open>|it open <about> @state <size>|it open by @state <size>|a @state <size> <gap>|a <gap> of <about> @state <size>|<about> @state <size> [of it|] [still|] <ajar>]", weight: 3}
    - {text: "[,|.|;|-] [i want it|it should be|it should end up|make it|i need it|it must finish|i'd like it] <is_open>"}
    - {text: "[,|-|;|.] <is_open> [is enough|is fine|will do|is plenty|would be good|should do it||]"}
  travelled:
    - {text: "<about> @travel <size> <of_way>", weight: 5}
    - {text: "by <about> @travel <size> [|||of its travel|of the way|of its range]", weight: 2.5}
    - {text: "[,|-|;|.|, but|but] [just|only|say|about|but only|maybe|like|let's say] @travel <size> <of_way>"}
    - {text: "[,|-|;|.] <about> @travel <size> <of_way> [is enough|is fine|will do|is plenty|would be good|should do it|only|is all i need]"}
    - {text: "[a bit|a little|partly|partially|slightly|part way|a crack|some|not all the way|but not fully|most of the way|a touch] [,|-|(|:] [say|about|like|just|maybe|only||by] @travel <size> <of_way>"}
    - {text: "<vaguely> @refuse", weight: 0.9}
  fully: >-
    [fully|completely|all the way|all the way|entirely|totally|the whole way|right the way|to the end|
    as far as it goes|as far as it will go|as far as possible|as far as you can|to the max|to its limit|
    until it stops|till it won't go any further|to the hilt|in full|the full distance|to the stop|
    until it can't move any more|to the fullest|as much as possible|every last bit|all of the way|
    as far as the hinge allows|as far as the rails allow|as far as it can travel|to the end of its travel|
    to its maximum|to its end stop|as far as the joint permits|through its whole range|to the limit|
    until it hits the stop|to the very end|the entire way|good and proper]
  grasp:
    - "[grab|grasp|grip|take|hold|take hold of|seize|get hold of|reach for|hook|pinch|catch hold of|go to|approach|find|locate|walk up to|head to] [|the handle of|the knob of|the handle on] <unit> [and|, then|and then|,]"
    - "[grab|grasp|grip|take|use] <unit> [handle|by the handle|by its knob|'s handle] [and|, then|to]"

  opens: >-
    [open|open|open|open|open|open up|pull open|slide open|pull out|slide out|draw out|draw open|swing open|
    extend|yank open|tug open|pry open|crack open|pop open|ease open|ease out|drag out|drag open|haul out|
    roll out|throw open|fling open|prop open|reopen|bring out|unshut|jerk open|wrench open|nudge open|
    swing out|pull back|withdraw|work open|coax open|lever open|whip open|prise open|unclose|deploy]
  moves: "[slide|move|ease|swing|drag|bring|get|nudge|roll|glide|guide|work|coax|inch|scoot|shift|slip|run|wheel|take|walk|steer|edge|shimmy|wiggle|bump|pivot|rotate|turn|drive|actuate|budge|whisk|jimmy]"
  pulls: "[pull|pull|pull|tug|yank|draw|haul|tug on|pull on|heave|jerk|wrench|reel]"
  pushes: "[push|push|push|shove|press|nudge|push on|bump|thrust|tuck|ram|jam|knock|tap]"
  sets: "[set|make|get|have|put|bring|adjust|position|leave|move|place|configure|park|keep|arrange|change|slide]"
  outward: "[open|open|open|out|out|outward|outwards|toward you|towards yourself|back out|open wide|ajar|forward and out|out toward me]"
  inward: "[shut|shut|closed|closed|in|in|back in|inward|inwards|back|home|back into place|back inside|to a close|away from you|back into the dresser]"
  open_tail:
    - {text: <travelled>, weight: 5}
    - {text: <to_state>, weight: 5}
    - {text: "@goal=100", weight: 1.5}
    - {text: "[<fully>|<fully>|wide|right up|nice and wide|as wide as it gets|to full extension|until it is fully open|so it's wide open|to its widest|until it's all the way out] @goal=100", weight: 2}
    - {text: "from [closed|shut|fully closed|its closed position|the closed state] @start=0 [<to_state>|to fully open @goal=100]", weight: 0.4}
    - {text: "from @start <size> [|open] to @state <size> [|open]", weight: 0.5}
    - {text: "[to the midpoint|to the middle of its travel|to mid travel|to its mid position] @goal=50", weight: 0.15}
  open_do:
    - {text: "<opens> <unit> <adv> <open_tail>", weight: 9}
    - {text: "open <unit> [@travel <size>|to @state <size>|@goal=100]", weight: 3}
    - {text: "[go|move|take it] from [closed|shut] @start=0 to <is_open> [on|with|for] <unit>", weight: 0.2}
    - {text: "[<pulls>|<moves>] <unit> <outward> <adv> <open_tail>", weight: 4}
    - {text: "[<pulls>|<moves>|<sets>] <unit> <is_open>", weight: 3}
    - {text: "<pulls> <unit> [<to_state>|<travelled>]", weight: 2}
    - {text: "[<pulls>|<moves>|<sets>] <unit> [<fully> <outward>|wide open|fully open|right out] @goal=100"}
    - {text: "<sets> <unit> [to|at|so it's|so that it is|until it's|to be|such that it sits] [<is_open>|<is_open>|@state <size>]", weight: 2}
    - {text: "<grasp> [<opens> <it>|<pulls> <it> <outward>|<moves> <it> <outward>] <open_tail>", weight: 1.5}
    - {text: "<grasp> [pull|pull it|tug] [<to_state>|<travelled>]", weight: 0.5}
    - "[give|create|make|leave|get] [me|] [a|an] @state <size> <gap> [on|in|with|for|at] <unit>"
    - "[increase|widen|set|raise|bring|expand|adjust|enlarge] [the <gap> of <unit>|<unit> <gap>|<unit>'s <gap>|<unit> joint|<unit> position] to <about> @state <size>"
    - {text: "[open|expose|reveal|pull out|slide out|show me|uncover] <about> @state <share> of <unit>", weight: 0.7}
    - {text: "give <unit> a [|good|gentle|firm|quick|little] [pull|tug|yank] [<to_state>|, <travelled>|]", weight: 0.7}
    - {text: "give <unit> a @state <size> [<gap>|pull]", weight: 0.3}
    - {text: "[pull|tug|tug on|pull on|yank] <unit>", weight: 0.3}
    - {text: "<opens> <unit> [, <any_amount>|, <any_amount>|by any amount|any amount|however much you like|to whatever extent you want|, you choose how far|, any distance is fine]", weight: 0.2}
    - {text: "<opens> the [closed|shut|fully closed] @start=0 [drawer|top drawer] <open_tail>", when: drawer, weight: 0.2}
    - {text: "<opens> the [closed|shut|fully closed] @start=0 <cupboard> <open_tail>", when: cabinet, weight: 0.2}
    - {text: "@refuse <other_verb> <unit> [<is_open>|<travelled>|]", weight: 0.6}
  opened: "[opened|opened|pulled out|pulled open|slid open|slid out|drawn out|swung open|extended|open|open|opened up|out|cracked open|eased open]"
  open_be:
    - {text: "<unit> <should> <is_open>", weight: 3}
    - {text: "<unit> <should> <opened> <open_tail>", weight: 3}
    - {text: "[<want>|let's have|can i have|could i get|can we get|i want to see] <unit> [|to be|left|sitting|standing] [<is_open>|<opened> <open_tail>|[wide|fully|all the way] open @goal=100]", weight: 4}
    - "[make sure|ensure|see to it that|see that|be sure|it would be nice if|success is when|the goal is that|the task is done when] <unit> [is|ends up|gets|was] [<is_open>|[wide|fully|] open @goal=100]"
    - "<unit> [needs|wants|could do with|requires] opening <open_tail>"
    - "[<want>|aim for|go for|let's go with] [a|an] @state <size> [<gap> on|<gap> for|<gap> in|<gap> of] <unit>"
    - "[the <gap> of <unit>|<unit>'s <gap>|<unit> <gap>] [<should>|should reach|should equal|must read] <about> @state <size>"
    - "<about> @state <size> [<ajar>|<of_way> <ajar>] is [how|where|what] i [want|need|'d like] <unit>"
    - "<about> @state <share> of <unit> <should> <ajar>"
    - "<unit> [should|must|needs to|has to] [open|come out|slide out|swing out|stick out|extend|swing open|move out] <open_tail>"
  open_terse:
    - {text: "<unit> <sep> [<is_open>|<opened> <sep> @state <size>|open @goal=100|[fully|wide] open @goal=100|<opened> <open_tail>]", weight: 4}
    - "[<is_open>|open @travel <size>|open to @state <size>] [,|:|-|for|on|] <unit>"
    - "@travel half [open|pull out|extend] <unit>"
    - "[fully|completely|totally|wide] [open|extend|pull out] <unit> @goal=100"
    - "<unit> <sep> [target|goal|final|desired|] [<gap>|open fraction|open ratio|open amount|percent open|position|joint position] <sep> @state <size>"
    - "[open|opening] <sep> <unit> <sep> [amount|target|goal|value|extent|level|] <sep> @state <size>"
    - "<unit> <sep> <opens> [it|] <open_tail>"
    - "[please to open|make open|please make open|do open|you open|do the opening of|to open] <unit> [<open_tail>|for @travel <size>|on @travel <size>|at @state <size>]"
  open_story:
    - {text: "<unit> [is|is currently|is still|starts|starts out|'s|has been] [closed|shut|fully closed|shut tight] @start=0 [|right now|at the moment] <stop> <lead> <open_it>", weight: 2}
    - {text: "<unit> [is|is currently|starts|starts at|is already|is only|sits at] @start <size> <of_way> [open|out] [|now] <stop> <lead> [<opens> <it>|<pulls> <it>|take it|bring it] [|further|more|wider] [<to_state>|<to_state>|<fully> @goal=100|the rest of the way @goal=100]", weight: 1.5}
    - {text: "[i need something from|my <belonging> are in|i want to look in|there's something in|i can't open|i can't get into|see|you see|look at|about|as for|i left my <belonging> in|i need to get into|let me see inside] <unit> <stop> <lead> <open_it>", weight: 3}
    - "<unit> [is stiff|sticks|is heavy|is hard to open|needs airing|has my <belonging> in it|is too stiff for me|won't budge for me] <stop> <lead> <open_it>"
    - {text: "[don't|do not|no need to] open <unit> [all the way|fully|completely] <stop> [just|only|] @travel <size> <of_way> [||will do|is enough]", weight: 0.5}
    - {text: "[starting|beginning] [from|with it] [closed|shut|fully closed] @start=0 , <opens> <unit> <open_tail>", weight: 0.4}
  open_it: ["<opens> <it> <open_tail>", "[<pulls>|<moves>] <it> <outward> <open_tail>", "[<pulls>|<sets>] <it> <is_open>", "open it up <open_tail>"]

  closes: >-
    [close|close|close|close|close|shut|shut|shut|close up|push in|push shut|push closed|slide in|slide shut|
    slide closed|swing shut|swing closed|retract|slam|slam shut|ease shut|ease in|nudge shut|shove in|tuck in|
    push back|push back in|seal|reclose|press shut|stow|roll in|bump shut|snap shut|pull shut|bang shut]
  close_tail:
    - {text: <travelled>, weight: 5}
    - {text: <to_state>, weight: 7}
    - {text: "[to|] <is_shut>", weight: 1.2}
    - {text: "[down|back|back down] to <about> @state <size> [|open]", weight: 0.8}
    - {text: "[most of the way|almost completely|nearly all the way|partly|a bit|but not completely|but not all the way|partway] [, leaving|, leave|, to|; keep it|, so it's|, just leave it] <is_open>", weight: 0.8}
    - {text: "[except for|but for|apart from|all but|save for|with] [a @state <size> <gap>|the last @state <size>|@state <size> [still|left] <ajar>|@state <size> to spare]", weight: 0.6}
    - {text: "@goal=0", weight: 2}
    - {text: "[<fully>|<fully>|tight|tightly|flush|properly|for good|right up|until it clicks|until it latches|until it's flush|so there's no gap|so nothing sticks out|so it's flush with the front|until it is fully closed|so it is completely shut|the rest of the way|, leaving no gap|until it's not open at all|so that it is no longer open|and make sure it's shut] @goal=0", weight: 3}
    - {text: "from [fully open|wide open|all the way out|its fully open position] @start=100 [<to_state>|<travelled>]", weight: 0.4}
    - {text: "from @start <size> [|open] [|down] to @state <size> [|open]", weight: 0.6}
    - {text: "[to the midpoint|to the middle of its travel|to mid travel] @goal=50", weight: 0.15}
  close_do:
    - {text: "<closes> <unit> <adv> <close_tail>", weight: 10}
    - {text: "[close|shut] <unit> [@travel <size>|to @state <size>|@goal=0]", weight: 3}
    - {text: "[<pushes>|<moves>] <unit> <inward> <adv> <close_tail>", weight: 5}
    - {text: "[<pushes>|<moves>|<sets>] <unit> <is_shut>", weight: 3}
    - {text: "<pushes> <unit> [<to_state>|<travelled>]", weight: 2}
    - {text: "[<pushes>|<moves>|<sets>] <unit> [<fully> <inward>|fully closed|firmly shut|right in|flush|back where it belongs|back to closed|back to its closed position] @goal=0", weight: 1.3}
    - {text: "<sets> <unit> [to|at|so it's|so that it is|until it's|to be] <is_shut>"}
    - {text: "[return|restore|reset|<sets>] <unit> to [|its|the|a] [||fully|completely] [closed|shut] [|position|state] @goal=0", weight: 0.5}
    - {text: "[<sets>|return|<moves>] <unit> [back to|down to|back until it's|back so it is only] <is_open>"}
    - {text: "<grasp> [<closes> <it>|<pushes> <it> <inward>|<moves> <it> <inward>] <close_tail>", weight: 1.3}
    - "[reduce|narrow|decrease|shrink|lower|cut|lessen|bring down|trim] [the <gap> of <unit>|<unit> <gap>|<unit>'s <gap>|the <gap> on <unit>|how far <unit> is open] [to <about> @state <size>|to <about> @state <size>|down to @state <size>|by @travel <size>]"
    - {text: "[close|push in|shut] <about> @travel <share> of <unit>", weight: 0.4}
    - {text: "give <unit> a [|good|gentle|firm|quick|little] [push|shove|nudge inward] [<to_state>|<until> it's [shut|closed] @goal=0|]", weight: 0.7}
    - {text: "[push|shove|push on|press] <unit>", weight: 0.3}
    - {text: "leave <unit> [only|still] <is_open> [after closing it|when you close it|when you push it in]", weight: 0.3}
    - {text: "<closes> the [open|@start <size> [way|] open|[fully|wide] open @start=100] drawer [@goal=0|<to_state>]", when: drawer, weight: 0.5}
    - {text: "<closes> the [open|@start <size> [way|] open|[fully|wide] open @start=100] <cupboard> [@goal=0|<to_state>]", when: cabinet, weight: 0.5}
    - {text: "@refuse <other_verb> <unit> [<is_shut>|<travelled>|]", weight: 0.6}
  closed: "[closed|closed|closed|shut|shut|pushed in|pushed shut|slid in|slid shut|swung shut|pushed back|retracted|pushed closed|back in|closed up]"
  close_be:
    - {text: "<unit> <should> <is_shut>", weight: 3}
    - {text: "<unit> <should> <closed> <close_tail>", weight: 3}
    - {text: "[<want>|let's have|can i have|could i get|can we get|i want to see] <unit> [|to be] [<is_shut>|<closed> <close_tail>|[fully|completely|all the way|firmly] <shut> @goal=0]", weight: 4}
    - "[make sure|ensure|see to it that|see that|be sure|it would be nice if|success is when|the goal is that|the task is done when] <unit> [is|ends up|gets|was] [<is_shut>|[completely|fully|properly|] [closed|shut] @goal=0]"
    - "<unit> [needs|wants|could do with|requires] [closing|shutting|pushing in] <close_tail>"
    - "<about> @rest <size> <of_way> <shut> is [how|where|what] i [want|need|'d like] <unit>"
    - "[only|just] @state <share> of <unit> [should|must] [remain|stay|still be|be left] <ajar>"
    - "<unit> [should|must|needs to|has to] [close|go in|slide in|go back in|swing shut|shut|go back] <close_tail>"
    - "[after closing|once closed|after you push it|when you've closed it] [,] <unit> [should still be|should be|must remain|should stay] <is_open>"
  close_terse:
    - {text: "<unit> <sep> [<is_shut>|[close|shut] <sep> @travel <size>|[closed|shut|close] @goal=0|fully <shut> @goal=0|<closed> <close_tail>]", weight: 4}
    - "[<is_shut>|close @travel <size>|close to @state <size>] [,|:|-|for|on|] <unit>"
    - "@travel half [close|shut|push in] <unit>"
    - "[fully|completely|totally|firmly] [close|shut|push in] <unit> @goal=0"
    - "[close|closing|shut] <sep> <unit> <sep> [target|goal|final|desired|remaining|residual] [<gap>|open fraction|percent open|position|] <sep> @state <size> [|open]"
    - "[nearly|almost|mostly|partly|partially] [close|shut] <unit> [,|-|:] [leaving it|leave it|to|so it's|keeping it|] <is_open>"
    - "<unit> <sep> <closes> [it|] <close_tail>"
    - "[please to close|make closed|please make close|do close|you close|do the closing of|to close] <unit> [<close_tail>|for @travel <size>|on @travel <size>]"
  close_story:
    - {text: "<unit> [is|is currently|is still|starts|'s|was left|has been left|is hanging|is standing] [wide open|fully open|all the way out|completely open|open all the way] @start=100 <stop> <lead> <close_it>", weight: 2}
    - {text: "<unit> [is|is currently|starts|starts at|sits at|was left] [@start <size> <of_way> [open|out]|@start <size> open|@start_rest <size> closed] [|now] <stop> <lead> [<closes> <it>|<pushes> <it> in|bring it back|take it down] [<to_state>|<to_state>|<fully> @goal=0|the rest of the way @goal=0]", weight: 2}
    - {text: "[someone left|i left|you left|who left|the kids left|i forgot and left|somebody's left] <unit> [open|out|ajar|hanging open|sticking out] [|again] <stop> <lead> <close_it>", weight: 2}
    - {text: "<unit> [is open|is still open|is sticking out|is ajar|is in the way|is open too far|is too far out|is hanging open|sticks out too much|is open again|is blocking the way|shouldn't be open|is open too wide|keeps catching my leg] <stop> <lead> <close_it>", weight: 3}
    - {text: "[i'm done with|i've finished with|i keep hitting|see|look at|as for|i can't close|we no longer need|i got what i needed from] <unit> <stop> <lead> <close_it>", weight: 1.5}
    - {text: "[don't|do not|no need to] [close|shut] <unit> [all the way|fully|completely] <stop> [leave it <is_open>|leave a @state <size> <gap>|just @travel <size> <of_way>|stop at @state <size> open]", weight: 0.8}
    - {text: "[starting|beginning] [from|with it] [fully|wide] open @start=100 , <closes> <unit> <close_tail>", weight: 0.4}
  close_it: ["<closes> <it> <close_tail>", "<closes> <it> <close_tail>", "[<pushes>|<moves>] <it> <inward> <close_tail>", "[<pushes>|<sets>] <it> <is_shut>"]

  slide_misuse:
    - {text: "[lift|raise|pick up|tilt|flip|pour|empty|fill|remove|take out|carry|lower|tip over|knock over|turn over|clean out|clear out|throw out|spin|take apart|pour out|hoist|empty out|unhinge|take off] <unit> [|||<share>|<length>|<angle>|completely]", weight: 3}
    - {text: "[push|pull|move|slide|drag|shift|rotate|turn] <unit> [|<length>|<share>] [to the left|to the right|sideways|against the wall|across the room|to the corner|up|down|off its rails|off its hinges|onto the floor|around|closer to the <thing>|away from the wall|out of the room|over]", weight: 2}
    - {text: "[move|slide|adjust|shift|swing|operate|use|handle|toggle|change|do something with] <unit> [|<share>|by <share>|<share> of the way]", weight: 1.5}
    - {text: "[close <unit> but leave it open|open <unit> but keep it closed|shut <unit> and keep it open|open <unit> without opening it|close <unit> but not completely|open <unit> but not fully]", weight: 0.4}
    - "[open and close|close and open|open then shut|close and reopen|open or close|open and shut|pull and push|unlock and open|close and lock|open and empty|open and clean] <unit>"
    - "[open|close|pull|push] <unit> [<share> or <share>|<share> and then <share>|<share>, then <share>|to <share> then to <share>|halfway and then fully|<share> more than before|as far as the other one|until i say stop|until it hits the <thing>|enough to fit a <thing>|<share> wider|by <share> more]"
