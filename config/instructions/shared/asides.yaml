# Clauses about the speaker, which claim nothing of the episode. A {word} is any one word.
# The shapes are closed, so that no qualifier of the task can hide at the end of one.
symbols:
  aside: ["[because|since|as|] <remark>", <purpose>, <occasion>]
  we: "[i|we]"
  we_are: "[i'm|i am|we're|we are]"
  someone: "[i|we|he|she|they|people|someone|somebody|anyone|the [wrist|depth|] camera]"
  thing: "[my|our|the|a|an|some] [red|green|blue|black|white|old|clean|] {word}"
  mine: "[my|our] {word}"
  where: "[inside|in|in there|underneath|under it|behind it|away|later|by|past|through]"
  errand: "{word} [[at|for|] <thing>|it|] [<where>|]"
  look: "[get|find|fetch|see|look|check|reach|sweep|mop|vacuum] [[at|for|] <thing>|what's|] [<where>|]"
  purpose:
    - "so [that|] <someone> [can|could] [<errand>|<look>]"
    - "so [that|] [<we> [don't|do not|won't]|nobody|no one] <mishap>"
    - "so [that|] the [wrist|depth|] camera sees inside"
    - "so [that|] the label is visible"
    - "so [that|] the [cat|dog] [stays out|can't get in]"
    - "before <someone> <mishap>"
    - "[just|] to [check|reach|find|get a view of] the [label|shelves|plates|grip|contents]"
  mishap: "[trip|trips|bump|bumps|hit|hits|walk|walks] [[on|over|into|] it|<mine>|]"
  remark:
    - "<we> [need|lost|can't find|can't reach] <mine>"
    - "<we> [need|want|have] to <look>"
    - "<we> keep [bumping into|tripping over|hitting] it"
    - "<we_are> [looking for <thing>|out of {word}]"
    - "<we_are> [leaving|done here|done|finished|wrapping up|busy|not thirsty|about to [mop|sweep|leave]]"
    - "<mine> [hate|hates] it"
    - "[it's|it is] in [the|my] way"
    - "it needs airing"
    - "[the|any] [amount|height|angle] [doesn't matter|is fine|will do]"
    - "[you choose|up to you [how much|]|whatever [amount|height|angle] you like]"
  occasion:
    - "[for|in] [the|this|our|my|a] [next|first|last|] [grasp|eval|] [test|trial|demo|run|episode|rollout|experiment|ablation|benchmark|reset|photo|set]"
    - "[just|] [a|] [quick|small|] [sanity|] [check|test]"
