include: [shared/common.yaml, shared/bottle.yaml]
name: reorient object
example: tilt the bottle 45 degrees from upright
reader: angle

symbols:
  bottle: the <trait> bottle
  angle: [{text: "{value} degrees", weight: 2}, "{value_words} degrees", {text: "{value}°", weight: 0.5}]
  upright:
    - "[away] from the [up|upward|vertical|high] axis"
    - {text: "from [upright|vertical|the vertical]", weight: 1.5}
  turn: [{text: tilt, weight: 2}, reorient, rotate, turn, angle]
  command:
    - {text: <turn> <bottle> <about> <angle> <upright>, weight: 4}
    - {text: "<turn> <bottle> to [an angle of] <about> <angle> [<upright>]", weight: 3}
    - "[tilt|turn|rotate] <bottle> until it is <about> <angle> <upright>"
    - "[hold|position] <bottle> at <about> <angle> <upright>"
    - "[grab|grasp|take] <bottle> and [tilt|turn] it to <about> <angle>"
    - {text: <right>, when: value=0, weight: 8}
    - {text: "[turn|hold] <bottle> [sideways|horizontal]", when: value=90, weight: 6}
    - {text: <invert>, when: value=180, weight: 8}
  right: ["[turn|bring|hold] <bottle> upright", make <bottle> vertical]
  invert: [{text: "[turn|flip|hold] <bottle> upside down", weight: 2}, invert <bottle>]
  statement:
    - "<bottle> [should|must|needs to] be [tilted] <about> <angle> <upright>"
    - {text: <bottle> should be upright, when: value=0}
    - {text: <bottle> should be upside down, when: value=180}
  # The rest serve the words below.
  tip: "[the|its|'s|] [cap|neck|top|mouth|lid|opening|spout]"
  base: "[the|its|'s|] [base|bottom]"
  points: "[points|faces|pointing|facing|is pointing|is facing|is|] [straight]"
  downward: "[down|downward|downwards|[at|to|toward|towards|] the [floor|ground]]"
  upward: "[up|upward|upwards|[at|to|toward|towards|] the [ceiling|sky]]"
  vertical:
    - "[the|its|true|being|] [vertical|upright|straight up|standing|standing up|pointing up|plumb] [position|axis|line|direction|pose|orientation|]"
    - "[the] [world|global|positive|] [up|upward|upwards|high|z|+z|z up] [axis|direction|vector]"
    - "the [skyward|sky|top|upper|overhead|world vertical] [axis|direction]"
    - "[the] [ground|floor|surface] normal"
  axis: "the [vertical|[up|upward|vertical|z] [axis|direction]]"
  aims: "[point|points|pointing|face|faces|facing] [straight]"
  fell: "[that|which|] [[has|] [fell|fallen|toppled|tipped] over|[got|was|has been] [knocked|tipped] over|has fallen]"
  level: "[the] [horizontal|level|horizontal plane]"

words:
  verb:
    - "[tilt|tilts|tilted|tilting|reorient|reoriented|re-orient|orient|oriented|rotate|rotated|rotating]"
    - "[turn|turned|turning|angle|angled|tip|tipped|tipping|lean|leans|leaning|leaned|incline|inclined]"
    - "[slant|slanted|pivot|pitch|cant|swing|reposition|swivel|rotation]"
    - "[the|its|'s|a|an|] [tilt|angle|orientation|inclination|rotation|lean|slant] [of]"
    - "[a|the|] <wanted> [tilt|angle|tilt angle|orientation|inclination] [of]"
    - "[deviate|deviates|skew|skewed|slope|sloped|tips|turns|rotates|reorients|reorienting|orienting|pivoted|pitched]"
    - "['s|its] [pose|attitude]"
    - "[the] angle between"
  implies:
    0: [stand, straighten, right, erect]
    180: ["[flip|flipping|invert|inverting|upend|up-end|overturn|upturn]"]
  over: [over]
  implies_with_over: {180: [turn]}
  spin: ["[rotate|rotated|rotates|rotating|turn|turned|turns|turning|pivot|pivoted|swing|swivel]", "[a|] [half|quarter] [a|of a|] [turn|rotation]"]
  release: [put, lay, laying, rest, topple, knock, prop]
  hint: [grab, grasp, grip, take, take hold of, "[grabs|grasps|grips|grabbing|grasping]"]
  against: [pick, lift, raise]
  move: [position, align, restore, point, give, offset]
  leave: [hold, holding, held]
  is: [rests, makes, forms, points, "[form|equals|equal|measures]"]
  posture: [<fell>, "[lying|laying] [down|flat|horizontal|horizontally|level|sideways|on its side|]", "standing [up|upright|straight|straight up|vertical|vertically|]"]
  more:
    - "[away from|from|off|off of|off from|out of|relative to|with respect to|w.r.t.|wrt|against|measured from|compared [to|with]] <vertical>"
    - "[to|with|and] <axis>"
    - of tilt
  above_level: ["[above|up from] <level>"]
  below_level: ["[below|past|beyond|down from] <level>"]
  pose:
    0:
      - "[stands|standing|] [upright|vertical|vertically|straight up|[the] right [way|side] up] [position|orientation|pose|]"
      - "[stands|standing] [up|straight|]"
      - <tip> <points> <upward>
      - perpendicular to the [floor|ground]
      - <tip> [is|] [on|at the] top
      - <base> <points> <downward>
      - "<aims> [up|upward|upwards]"
      - "[parallel [to|with]|[aligned|in line] with] <axis>"
    90:
      - "[lies|lying|laying|] [horizontal|horizontally|flat|level|sideways|[on|onto|to] its side] [position|orientation|pose|]"
      - "[lies|lying|laying|fallen|toppled|knocked over|tipped over] [down]"
      - parallel [to|with] the [floor|ground]
      - <fell>
      - "[a] quarter [of a] [turn|rotation]"
      - "a right angle"
      - "[perpendicular|orthogonal] to <axis>"
      - "at right angles to <axis>"
    180:
      - "[upside down|upsidedown|inverted|upended|flipped|flipped over|head down|wrong way up|topsy turvy] [position|orientation|pose|]"
      - "[on|onto] its head"
      - <tip> <points> <downward>
      - <base> <points> <upward>
      - <tip> [is|] [on|at] the bottom
      - "[a] half [a] [turn|rotation]"
      - "<aims> [down|downward|downwards]"
  adjective: [upright, standing, lying, fallen, toppled, knocked over, tipped over, horizontal, inverted, upside down]
  filler: [up, back, again, straight, perfectly, with, a full, "[its|the|'s] [long|main|] axis"]
  partly: ["[a|] slight", "[right] round", to one side, to the side]
  to: [into, onto, to an angle of]
  at: [in]
  foreign:
    - "[about|around|on|along] [the|its] [own|] [vertical|z|long|up|] axis"
    - "[spin|twist|clockwise|counterclockwise|anticlockwise|counter clockwise|yaw]"
