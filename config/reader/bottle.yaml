# The reader's corpus: lifting and turning the bottle.
symbols:
  bottle:
    - {text: "<the> <looks> [|||||water|wine|glass|beer|soda|empty|drink|milk] [bottle|bottle|bottle|bottle|bottle|bottle|bottle|flask|object|item] <nearby>", weight: 18}
    - {text: "<the> <looks> bottle [of water|of wine|on the floor|on the ground|that's on the floor|by its neck|by the neck|by the body|at your feet|down there]", weight: 2}
    - {text: "<the> [||<plain>] [<thing>|<thing>|<thing>|cup|mug|glass|drawer|cabinet] @refuse", weight: 1.2}
    - {text: "[the bottles|both bottles|all the bottles|two bottles|every bottle|the bottle cap|the bottle's lid|the cap of the bottle|the bottle opener|the bottle and the <thing>|the <thing> next to the bottle|the left bottle|the bottle on the shelf|the bottle in the cabinet|the label on the bottle] @refuse", weight: 0.6}
  takes: "[grab|grasp|grip|take|take hold of|seize|get hold of|pick up|pick up|clasp|clutch|reach for|secure|get a grip on|close the gripper on|close your fingers around|go to|find|approach|get]"
  and: "[and|and|, then|and then|,|, and]"

  lifts: >-
    [lift|lift|lift|lift|raise|raise|raise|pick up|pick up|pick up|lift up|raise up|elevate|hoist|heave|heft|
    boost|hoist up|pull up|bring up|take up|levitate|winch|haul up|jack up|scoop up|pluck|snatch up|hike up|
    uplift|loft|hold up|pick|crane|hitch up|upraise|whisk up|yank up|grab and lift|pick and raise|grasp and raise]
  carries: "[move|bring|take|get|pull|carry|hold|put|send|haul|draw|translate|shift|position|suspend|float|hover|keep|have|dangle|ease|guide|displace|drive|place|hang|pop]"
  floor: [{text: "[the floor|the floor|the ground|the ground|ground|floor|ground level|floor level|the deck|the surface|the carpet|the tiles|the floorboards|where it is|where it stands|where it started|its starting point|its current position|its initial height|its resting place|its spot|where it sits now|the ground plane]", weight: 20}, "the [table|shelf|counter|desk|<thing>] @refuse"]
  aloft:
    - {text: "[above|above|off|off|from|over|clear of|up from|up off|off of|higher than|away from] <floor>", weight: 4}
    - {text: "[up|up|high|higher|upward|upwards|in the air|into the air|up in the air|straight up|vertically|skyward|aloft|in height|toward the ceiling|along z|in the z direction|along the vertical axis|in +z|heavenward|of altitude]", weight: 4}
  height: "[height|height|height|altitude|elevation|clearance|level|z height|lift|rise|vertical offset|ground clearance|z|vertical displacement|lift height|vertical distance]"
  high: "<about> @state <length> <aloft>"
  lift_tail:
    - {text: "[|||by|to|up|up by|up to|through|a distance of|a total of] <about> @state <length> [|<aloft>]", weight: 8}
    - {text: "[to|at|up to|until it reaches|till it hits|to reach|until it's at] [a|an|the] [||final|target] <height> of <about> @state <length> [|||above <floor>]", weight: 2}
    - "[to|at|until it reaches] [a|the|] @state <length> [<height>|mark|point|line]"
    - {text: "<until> [it's|it is|it sits|it hangs|it hovers|it floats|its base is|the bottom is|its underside is|it ends up|it gets|it reaches|it has risen|it's gone|you have it] <high>", weight: 2.5}
    - "<until> [there's|there is|it has|you have|you get] <about> @state <length> [of air|of space|of clearance|of daylight|of room|gap|] [under it|beneath it|below it|underneath|between it and the floor|between the base and the ground]"
    - "<until> it [clears|leaves|is above|is off] <floor> by <about> @state <length>"
    - "[off|from|clear of] <floor> [by|to|,|to a height of|] <about> @state <length>"
    - {text: "[and|, and|, then|,] [hold|keep|suspend|bring|take|raise|lift|carry|get|move] it [<high>|at @state <length>|up <about> @state <length>|up to @state <length>|at a height of @state <length>]", weight: 2}
    - "[,|;|-|.|(] [|target|goal|final|desired] [<height>|target] [:|=|of|is|should be|] @state <length>"
    - "[,|;|-|.] <about> @state <length> [|<aloft>] [is enough|will do|is fine|is plenty|should do it|would be ideal|]"
    - {text: "[a bit|a little|slightly|not far|just a touch|not too high|nice and high] [,|-|(|:] [say|about|like|just|maybe|] @state <length>", weight: 0.6}
    - {text: "[, stopping|and stop|but stop] at <about> @state <length>", weight: 0.5}
    - {text: "[||||off <floor>|from the floor|into the air|up|to any height|, any height is fine|however high you like|clear of the ground|, the height is up to you|, doesn't matter how high]", weight: 2.5}
    - {text: "[<vaguely>|very high|as high as you can|to the ceiling|to eye level|to waist height|above your head|all the way|knee high|to the shelf] @refuse", weight: 0.7}
    - {text: "[|by] <length> [to the left|to the right|forward|sideways|toward me|backwards|down|horizontally|to the side|away from the wall|lower|below the table|closer] @refuse", weight: 0.6}
  upright_kept: [{text: "", weight: 14}, "[, keeping it upright|and keep it level|without tilting it|while keeping it vertical|, no tilting|without tipping it|in a straight line|, keeping it straight]"]
  lift_do:
    - {text: "<lifts> <bottle> <adv> <lift_tail> <upright_kept>", weight: 9}
    - {text: "[lift|raise|pick up] <bottle> [@state <length>|@state <length>|]", weight: 3}
    - {text: "[pick|lift|raise|pull|bring|hoist|take|move|get|scoop|haul] <bottle> [up|up|upward|straight up] <lift_tail>", weight: 3}
    - {text: "<carries> <bottle> [|||to|at|so it's|until it is|to a point|so that it hangs] <high> <upright_kept>", weight: 3}
    - {text: "<carries> <bottle> [to|at] [a|an] <height> of @state <length>"}
    - {text: "<takes> <bottle> <and> [<lifts> it|<lifts>|bring it up|move it up|go up|pull it up|take it up|hold it up] <lift_tail>", weight: 2.5}
    - "[increase|raise|set|boost|bring|change|up] [the <height> of <bottle>|<bottle>'s <height>|<bottle> <height>] [to|by] <about> @state <length>"
    - {text: "give <bottle> [a @state <length> [lift|boost|raise|hoist]|a [lift|boost] of @state <length>|@state <length> of [clearance|height|air|elevation]]", weight: 0.7}
    - {text: "[put|get|leave|create|make] @state <length> [of air|of space|of clearance|] [between <bottle> and the floor|under <bottle>|beneath <bottle>]", weight: 0.6}
    - {text: "[make|let|have] <bottle> [rise|hover|float|go up|ascend|climb|hang|levitate] <about> @state <length> [|<aloft>]", weight: 0.7}
    - {text: "[do|perform|execute] a [|vertical] [@state <length>|] [lift|pick|pickup|pick up|raise] [of|on|with] <bottle>", weight: 0.5}
    - {text: "[grab|grasp|take|get|snatch|retrieve|collect|gather up] <bottle> [|off the floor|from the ground|up off the floor]", weight: 0.6}
    - {text: "@refuse <other_verb> <bottle> <lift_tail>", weight: 0.7}
  lifted: "[lifted|lifted|raised|raised|picked up|elevated|hoisted|held up|lifted up|brought up|moved up|up]"
  lift_be:
    - {text: "<bottle> <should> [|||held|hanging|hovering|suspended|floating|sitting] <high>", weight: 3}
    - {text: "<bottle> <should> <lifted> <lift_tail>", weight: 2}
    - {text: "[<want>|let's have|can i have|could i get|i want to see] <bottle> [|to be] [<high>|<lifted> <lift_tail>|at a <height> of @state <length>|off the floor]", weight: 3}
    - "[make sure|ensure|see that|success is when|the goal is that|the task is done when] <bottle> [is|ends up|gets|hangs|rises] <high>"
    - "<bottle> [should|must|needs to|has to|is to] [rise|go up|come up|ascend|hover|float|climb|gain|reach|travel up|leave the floor by|clear the ground by] <about> @state <length> [|<aloft>]"
    - "[the <height> of <bottle>|<bottle>'s <height>|the gap under <bottle>|the distance between <bottle> and the floor|the base of <bottle>] [<should>|should reach|should increase by] <about> @state <length> [|<aloft>]"
    - "<bottle> [needs|wants|could do with] [lifting|raising|picking up] <lift_tail>"
    - "<about> @state <length> [|<aloft>] is [how high|where|the height] i [want|need|'d like] <bottle>"
  lift_terse:
    - {text: "<bottle> <sep> [<high>|up @state <length>|[lift|raise|pick up|<lifted>] [it|] <lift_tail>|[|target|goal] <height> <sep> @state <length>|+ @state <length> [z|up|vertical]]", weight: 4}
    - "[<high>|up @state <length>|lift @state <length>|@state <length> lift] [,|:|-|for|with|of|] <bottle>"
    - "[pickup|lift|pick up|pick] <sep> <bottle> <sep> [<height>|target|goal|dz|h|delta z] <sep> @state <length>"
    - "[up with|up goes|upsy daisy with] <bottle> [|, @state <length>]"
  lift_story:
    - {text: "[there's a bottle on the floor|see <bottle>|<bottle> is on the floor|<bottle> is standing on the ground|i dropped <bottle>|you see <bottle>|<bottle> is in the way|i can't reach <bottle>|look at <bottle>|i need to sweep under <bottle>|a bottle stands in front of you|as for <bottle>|<bottle> is too low|i left <bottle> on the floor] <stop> <lead> [<lifts> it <lift_tail>|pick it up <lift_tail>|<carries> it <high>]", weight: 4}
    - "[starting|] from the [floor|ground] , <lifts> <bottle> <lift_tail>"

  turns: >-
    [tilt|tilt|tilt|tilt|rotate|rotate|rotate|turn|turn|reorient|reorient|angle|tip|lean|orient|incline|pivot|
    slant|cant|pitch|swing|swivel|bank|skew|tip over|slope|re-orient|reposition|heel|recline|bend|list|cock]
  poses: "[put|set|place|hold|get|bring|make|position|have|keep|leave|move|adjust|orient|turn|rotate|align|arrange|pose|reorient]"
  vertical: >-
    [vertical|vertical|the vertical|upright|upright|the up axis|the vertical axis|the z axis|straight up|
    plumb|its upright position|standing|the upward direction|world up|true vertical|the high axis|
    the world z axis|the upright pose|+z|the gravity axis|the floor normal|the surface normal|the zenith|
    a standing position|being upright|the perpendicular|the plumb line|the y axis|the up vector|up]
  level: "[horizontal|the horizontal|level|the horizon|flat|the horizontal plane|lying flat]"
  off_axis: "[from|from|from|off|away from|relative to|with respect to|to|out of|off of|measured from|against|versus|compared to|past]"
  slanted:
    - {text: "<about> @state <angle> <off_axis> <vertical>", weight: 8}
    - {text: "<about> @above <angle> [above|up from|over] [<level>|the floor|the ground]", weight: 0.8}
    - {text: "<about> @below <angle> [below|past|beyond|under|down from] <level>", weight: 0.8}
    - {text: "<angle> [from|to|off] [horizontal|upside down|the floor|where it is|its current pose|inverted] @refuse", weight: 0.3}
  tip: "[its cap|the cap|its neck|the neck|its top|the top|the mouth|its mouth|the opening|the lid|the spout|cap|neck]"
  foot: "[its base|the base|its bottom|the bottom|base|bottom|its butt|the flat end]"
  faces: "[points|faces|is pointing|is facing|is|aims|looks|ends up|pointing|facing]"
  skyward: "[up|upward|upwards|straight up|at the ceiling|to the sky|the ceiling|skyward|on top|toward the ceiling|uppermost|in the air]"
  earthward: "[down|downward|downwards|straight down|at the floor|to the ground|the floor|at the bottom|toward the floor|underneath|on the floor]"
  pose:
    - {text: "[upright|upright|upright|vertical|vertically|straight up|right side up|the right way up|on its base|on its bottom|standing|standing up|standing upright|on end|erect|bolt upright|back upright|back on its feet|perpendicular to the floor|cap up|neck up|plumb|straight|standing tall|dead straight|up straight|back on its base|in line with the vertical|cap side up|perfectly vertical] @goal=0", weight: 3}
    - {text: "[horizontal|horizontal|horizontally|on its side|on its side|onto its side|flat|sideways|level|lying down|lying flat|lying on its side|parallel to the floor|parallel with the ground|level with the floor|prone|flat on its side|at a right angle to the vertical|perpendicular to the up axis|side on|lengthwise|down flat] @goal=90", weight: 3}
    - {text: "[upside down|upside down|upside down|upside down|inverted|on its head|on its cap|head down|cap down|neck down|bottom up|bottoms up|wrong way up|topsy turvy|top down|base up|fully inverted|completely upside down|mouth down|head over heels|end over end|cap first|upended|bottom side up] @goal=180", weight: 3}
  pose_clause:
    - {text: "[it's|it is|it ends up|it stands|it sits|it rests|it finishes|it's completely] <pose>", weight: 3}
    - "[<tip> <faces> <skyward>|<foot> <faces> <earthward>|it stands|it points up|it stands on its own] @goal=0"
    - "[<tip> <faces> <earthward>|<foot> <faces> <skyward>|it points down|it's standing on its head] @goal=180"
    - {text: "[it lies|it's lying|it lies flat|it lies down|<tip> <faces> sideways|<tip> <faces> at the wall|its axis is horizontal] @goal=90", weight: 0.7}
  tilt: "[tilt|tilt|angle|angle|inclination|lean|slant|orientation|pitch|rotation|tilt angle|incline|slope|polar angle|deviation|attitude|offset]"
  turn_tail:
    - {text: "[|||by|through] <about> @travel <angle>", weight: 3}
    - {text: "[to|to|at|over to|until it's at|till it reaches|until it hits|so it sits at] <about> @state <angle>", weight: 3}
    - {text: "[||to|by|at] <slanted>", weight: 4}
    - {text: "<until> [it's|it is|it sits|it leans|it points|its axis is|its long axis is|it ends up|it's tilted|<tip> is|<tip> points|it makes|it stands] <slanted>", weight: 2.5}
    - {text: "[to|at|into|with|until it has] [a|an] [<tilt> of <about> @state <angle>|@state <angle> <tilt>] [||<off_axis> <vertical>]", weight: 2}
    - "<until> [it makes|it forms|its axis makes|there is] [a|an] [@state <angle> angle|angle of @state <angle>] [with|to|between it and] <vertical>"
    - "<until> [its <tilt>|the <tilt>|the angle from vertical|the angle between it and the up axis] [is|reads|equals|reaches] <about> @state <angle>"
    - "[,|;|-|.|(] [|target|goal|final|desired] <tilt> [:|=|of|is|should be|] @state <angle> [||<off_axis> <vertical>]"
    - {text: "[|||to|into|so it's|until it's|to be] <pose>", weight: 4}
    - {text: "[<until>|<until>|so|with] <pose_clause>", weight: 3}
    - {text: "[to|into] [a|an|the|its] [[upright|vertical|standing] @goal=0|[horizontal|lying|flat|sideways] @goal=90|[inverted|upside down] @goal=180] [position|pose|orientation|state|posture]"}
    - {text: "[@travel <angle> [,|so it's|until it is|, i.e.|to|(] <pose>|<pose> [,|(|-|, that is|, i.e.] @state <angle> [|<off_axis> <vertical>]|@travel <angle> <until> <pose_clause>]", weight: 1.2}
    - {text: "[a bit|a little|slightly|well over|right over|past horizontal|most of the way over|almost upside down|nearly flat] [,|-|(|:] [say|about|to|like|] @state <angle> [|<off_axis> <vertical>]", weight: 0.7}
    - {text: "from [[lying|horizontal|its side|lying down] @start=90|[upright|standing|vertical] @start=0] to [<pose>|<slanted>|@state <angle>]", weight: 0.6}
    - {text: "[|||to any angle|however you like|, any angle will do|to a new orientation|, you pick the angle|at an angle]", weight: 0.8}
    - {text: "[<vaguely>|almost upside down|nearly flat|almost upright|around|all the way round|toward me|to face me|so the label faces me] @refuse", weight: 0.7}
    - {text: "[|<angle>] [clockwise|counterclockwise|anticlockwise|about its own axis|around the vertical axis|about the z axis|on the spot|around its long axis|like a top|in yaw|in a circle] @refuse", weight: 0.7}
  turn_do:
    - {text: "<turns> <bottle> <adv> <turn_tail>", weight: 11}
    - {text: "[tilt|rotate|turn] <bottle> [@travel <angle>|to @state <angle>|<pose>]", weight: 3}
    - {text: "<poses> <bottle> [<pose>|<pose>|[at|to|] <slanted>|at @state <angle>|at a @state <angle> <tilt>|[so|so that|with|such that] <pose_clause>]", weight: 5}
    - {text: "<takes> <bottle> <and> [<turns> it <turn_tail>|<turns> it <turn_tail>|<poses> it <pose>|hold it [at|] <slanted>|flip it [|over] @goal=180|stand it up @goal=0|lay it [down|flat] @goal=90]", weight: 2.5}
    - {text: "[[stand|stand up|right|straighten|straighten up|erect|upright|set up straight|raise upright] <bottle>|[stand|prop|straighten|sit] <bottle> [up|back up|upright|up straight|up again|on its base|on end]] @goal=0", weight: 1.5}
    - {text: "[[lay down|topple|tip over|knock over|lay flat|level|level out] <bottle>|[lay|lie|rest] <bottle> [down|flat|on its side|down on its side|horizontally|sideways|over]|[tip|knock|push] <bottle> [over|onto its side|over on its side]] @goal=90", weight: 1.5}
    - {text: "[[flip|invert|upend|overturn|flip over|turn over|upturn|capsize] <bottle> [||completely|fully|all the way|entirely]|[flip|turn] <bottle> [over|right over|all the way over|completely over]] @goal=180", weight: 1.5}
    - {text: "[flip|stand|lay|flip over|invert] <bottle> [<pose>|to <slanted>|<until> <pose_clause>|to @state <angle>]", weight: 1.5}
    - "[point|aim|face|direct|turn] [<bottle>'s [neck|cap|top|mouth]|the [neck|cap|top|mouth] of <bottle>|<bottle>] [[straight up|at the ceiling|upward|to the sky] @goal=0|[straight down|at the floor|downward|toward the ground] @goal=180|<slanted>]"
    - "[set|change|adjust|bring|make] [the <tilt> of <bottle>|<bottle>'s <tilt>|<bottle> <tilt>] [to|] [@state <angle>|<slanted>]"
    - "[give <bottle>|put <bottle> on|put <bottle> at] [a|an] [@state <angle> <tilt>|<tilt> of @state <angle>] [|<off_axis> <vertical>]"
    - {text: "[apply|do|perform] a @travel <angle> [tilt|rotation|flip|turn] [to|on|of|with] <bottle>", weight: 0.4}
    - {text: "[make|let|have] <bottle> [lean <slanted>|point <slanted>|stand [|up|upright] @goal=0|lie [down|flat|on its side] @goal=90|do a headstand @goal=180|stand on its head @goal=180]", weight: 0.7}
    - {text: "<turns> the [[upright|standing] @start=0|[fallen|lying|toppled|tipped over|horizontal] @start=90] bottle <turn_tail>", weight: 0.6}
    - {text: "@refuse <other_verb> <bottle> <turn_tail>", weight: 0.7}
  turned: "[tilted|tilted|rotated|turned|angled|tipped|inclined|leaning|oriented|reoriented|slanted|pitched|canted]"
  turn_be:
    - {text: "<bottle> <should> [<pose>|[|at|held] <slanted>|<turned> <turn_tail>|at a @state <angle> <tilt>|[flipped|flipped over|turned over] @goal=180|stood up @goal=0|laid [down|flat] @goal=90]", weight: 5}
    - {text: "[<want>|let's have|can i have|could i get|i want to see] <bottle> [|to be] [<pose>|[|at] <slanted>|<turned> <turn_tail>|at @state <angle>|with <pose_clause>]", weight: 3}
    - "[make sure|ensure|see that|success is when|the goal is that|the task is done when] <bottle> [is|ends up|gets] [<pose>|<slanted>]"
    - "<bottle> [should|must|needs to|has to] [lean <slanted>|point <slanted>|tilt <turn_tail>|stand [|up|upright] @goal=0|lie [down|flat|on its side] @goal=90|point [down|at the floor] @goal=180|make a @state <angle> angle with <vertical>]"
    - "[the <tilt> of <bottle>|<bottle>'s <tilt>|the angle between <bottle> and <vertical>|<bottle>'s axis] [<should>|should reach|should equal] [<about> @state <angle>|<slanted>]"
    - "[<bottle>'s [cap|neck|top|mouth]|the [cap|neck|top|mouth] of <bottle>] [should|must|needs to] [point|face|be] [<skyward> @goal=0|<earthward> @goal=180|<slanted>]"
    - {text: "<bottle> [needs|wants|could do with] [[tilting|turning|rotating] <turn_tail>|[flipping|inverting] @goal=180|[standing up|righting] @goal=0]", weight: 0.6}
  turn_terse:
    - {text: "<bottle> <sep> [<pose>|<slanted>|[|target|goal|final] <tilt> <sep> @state <angle>|to @state <angle>|@state <angle> <tilt>|<turns> [it|] <turn_tail>|<tip> [up @goal=0|down @goal=180]]", weight: 4}
    - "[<slanted>|@state <angle> <tilt>|<pose>] [,|:|-|for|with|on] <bottle>"
    - "[reorient|tilt|rotate] <sep> <bottle> <sep> [<tilt>|target|goal|theta] <sep> @state <angle>"
  turn_story:
    - {text: "[<bottle> [fell over|has fallen|is lying down|is on its side|got knocked over|tipped over|is lying on the floor|has toppled|is horizontal|lies flat]|[i|someone|the cat] knocked <bottle> over|there's a bottle lying there] @start=90 <stop> <lead> <turn_it>", weight: 3}
    - {text: "<bottle> [is standing|is upright|stands upright|is vertical|is standing up] @start=0 <stop> <lead> <turn_it>"}
    - {text: "[see <bottle>|look at <bottle>|as for <bottle>|<bottle> is the wrong way|i want to drain <bottle>|<bottle> is at the wrong angle|i need to read the label on <bottle>] <stop> <lead> <turn_it>"}
    - {text: "[with|taking|if|where] [upright|vertical|straight up] [as|being|is] [zero|the reference] , <turns> <bottle> to @state <angle>", weight: 0.3}
  turn_it:
    - {text: "<turns> it <turn_tail>", weight: 2}
    - "<poses> it <pose>"
    - "[[stand it up|stand it back up|right it|set it upright|put it back up|straighten it|pick it up and stand it upright] [|again] @goal=0|[flip it|invert it|turn it over] @goal=180|lay it [down|flat] @goal=90]"

  bottle_misuse:
    - {text: "[open|close|uncork|cap|seal|pour|empty|fill|lower|drop|throw|toss|roll|spin|twist|twirl|slide|push|drag|put down|set down|put away|pass me|hand me|bring me|give me|let go of|release|pour out|drain|whirl|fling|swirl] <bottle> [|||<length>|by <length>|<angle>|<share>|to me|from <length>]", weight: 4}
    - {text: "[move|push|slide|pull|carry|bring|shift|drag|take|put|place|roll] <bottle> [|<length>] [to the left|to the right|forward|back|sideways|down|closer|to me|over here|away|to the kitchen|across the floor|aside|on the <thing>|next to the <thing>|to the <thing>|along the x axis|in the bin|outside|downward]", weight: 3}
    - {text: "[pick up|grab|lift] <bottle> and [move|carry|shift|take] it [<length>|away|over there|somewhere else]", weight: 0.4}
    - "[move|shift|adjust|handle|use|displace] <bottle> [|<length>|by <length>]"
    - "[lift|raise|pick up] <bottle> [<length> and <angle>|<length> or <length>|<length>, then <length>|<length> at a <angle> angle|<length> upside down|onto the <thing>|out of the <thing>|over the <thing>|<length> and tilt it <angle>|to <length> and back down]"
    - "[tilt|rotate|turn|tip] <bottle> [<angle> and back|<angle> then <angle>|<angle> or <angle>|to pour some out|over the cup|into the glass|until the water comes out|<angle> more|<angle> further|upside down and back]"
