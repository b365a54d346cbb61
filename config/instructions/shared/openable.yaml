# Words for drawers and doors.
symbols:
  pulling: "[pull|pulls|pulling|pulled|tug|tugged|draw|drawn|haul] [on]"
  pushing: "[push|pushes|pushing|pushed|press] [on]"
  left: ["left [hand|most|side|hand side|]", leftmost, lefthand]
  right: ["right [hand|most|side|hand side|]", rightmost, righthand]
  top: [top, very top, upper, topmost, top most, uppermost, upper most, highest]
  bottom: [bottom, very bottom, lower, bottommost, bottom most, lowermost, lowest]

words:
  trait: {narrow: [narrow, slim, slender, skinny, thin], short: [low]}
  adjective: [storage]
  speed: {slow: [ease, inch]}
  part: {top: [<top>], bottom: [<bottom>], left: [<left>], right: [<right>]}
  side: [side, row, column, corner, one]
  place: ["on", in, at, on your, "[on|at] the far", "at the very", "[located|positioned|situated] [on|at|in]"]
  link: [in, "on", from, "go [over] to"]
  is: ["['s|is] [hanging|sticking|standing]"]
  suffix: [opening, gap, handle, "'s handle", "[over|] there"]
  move:
    - "[drag|dragging|dragged|ease|nudge|inch|work|guide]"
    - "[grab|grasp|grip|take hold of] [the handle [of]]"
    - "take [the handle [of]|it down]"
    - a nudge
    - "[reach for|approach] [the handle [of]]"
    - "[reach for|approach|grab|grasp|grip|hold] [the|its] handle"
  more:
    - "[open|opened|out|outward|outwards|gap|opening|ajar|extended|extension|openness|back out]"
    - "[toward|towards] [you|me|yourself]"
    - "[a|an|] [gap|opening|openness|extension] of"
    - "[gap|opening] [on|in]"
    - "of [its|the|] [full|total|maximum|max|] [opening|extension]"
    - "[to|into|in] [its|the|an] open [position|state]"
    - "of [being] [fully] open"
    - "[is] [showing|exposed|visible|protruding]"
    - "[open|opening|openness|extension] [fraction|ratio|percentage|amount|level|degree]"
    - "<wanted> [opening|openness|extension|gap] [of]"
    - "[toward|towards] open"
    - pulled out
    - open at the end
  amount: {50: ["mid[| ]point", "[the] middle of its [range|travel]"]}
  to:
    - to its
    - "with a <wanted> [value|] of"
    - ", [target|goal] [:|=|is|of|]"
    - "to a [joint|] [position|state|value|level] of"
    - ", <wanted> [opening|openness] [:|=|of|]"
  less:
    - "[closed|shut|in|inward|inwards|closure]"
    - "[to|into|in] [its|the|a] [fully] [closed|shut] [position|state]"
    - "[closed|closing|closure] [fraction|ratio|percentage]"
    - "[toward|towards] [closed|shut]"
    - "pushed [back|] in"
    - "[closed|shut] at the end"
  fully: [wide, "[full|fullest|maximum|max] [extension|extent|opening]", wide as it goes, "as wide as [possible|it goes|it will go|it'll go|it can go|you can]", the rest of the way]
  leave: [with, "[stick|sticks|sticking|pokes|poking|juts|hanging]"]
  way:
    - "of [its|the|] [full|total|maximum|max|] [range|travel|length|extent|depth|stroke|swing|arc] [of motion]"
    - "of [its|the|] [full|total|maximum|max|] [distance|joint [range|limit]|travel [distance|range]|capacity|limit]"
    - "[its|the] [full|total|] [range|travel|length|depth|stroke]"
    - "of [its|the] [maximum|max]"
  filler:
    - "[very|go|give|up|back|state|[by|using|with] [the|its] handle|the handle of|an angle of]"
    - "['s|its|the] [opening|gap|openness|extension] [of]"
    - "[i'm|i am|we're|we are] [done|finished] with"
    - level
  wait: ["[and|then|and then|,] leave it [there|like that|that way]"]
  release: [release the handle]
  partly: [crack, a crack, ajar, "[almost|nearly|mostly] [closed|shut|all the way]", "[almost|nearly] <fully>"]
  several: ["[first|second|third|fourth|last|next]"]
