# The reader's corpus: pouring out, and pouring into another cup.
symbols:
  vessel: "[cup|cup|cup|cup|glass|glass|glass|@( mug @)|@( mug @)|tumbler|beaker|container|teacup|vessel|goblet]"
  cup:
    - {text: "<the> [||||||full|first|source|filled|original] <looks> <vessel> [||||||||you're holding|in your hand|in front of you|in your gripper|you have|on the table|that has the water]", weight: 20}
    - {text: "the [bottle|kettle|jug|bucket|pot|teapot|bathtub|watering can|tap|<thing>] @refuse"}
  vessel2: "[cup|cup|cup|cup|glass|glass|glass|mug|mug|tumbler|beaker|container|one|vessel]"
  cup2:
    - {text: "[the|the|the|the|that|] [other|other|other|other|second|second|empty|empty|receiving|target|spare|destination|neighbouring|adjacent|nearby|waiting|next|far|new|clean|dry|recipient|remaining] [|||||<trait>] <vessel2>", weight: 14}
    - {text: "[another <vessel2>|a second <vessel2>|an empty <vessel2>|a different <vessel2>|the other|its neighbour|cup b|cup 2|cup two|glass number two|the receiver|its partner|my glass|my cup]", weight: 3}
    - {text: "the [|<trait>] <vessel2> [next to it|beside it|on the table|on the floor|below|opposite|that's empty|over there|on the right|on the left|standing nearby|alongside|underneath]", weight: 2}
    - {text: "[the|a|my] [<thing>|<thing>|bottle|bowl|drawer|pot|plant|kettle|bucket|jug|pan|vase] @refuse", weight: 1.3}
  liquid:
    - {text: "[water|water|water|water|water|water|liquid|liquid|fluid|contents|drink|volume|h2o|stuff|water volume|total|cold water|stale water]", weight: 20}
    - "[coffee|tea|milk|juice|wine|oil|soup|sand|sugar|rice|cereal|beer|paint|flour|beans|ice|soda|salt|marbles|acid] @refuse"
  water:
    - {text: "[the|the|the|the|this|that|its|my|] <liquid>", weight: 8}
    - {text: "the <liquid> [in|from|inside|of|that's in|held in] <cup>", weight: 3}
    - "<cup>'s <liquid>"
    - "[what's in|what is in|whatever is in|what's inside] <cup>"
    - "<cup> [|||of water]"
  moved:
    - {text: "<about> @state <share> [of|of|of|] <water>", weight: 12}
    - {text: "[all|all of|every drop of|every last drop of|the whole of|the entirety of|every bit of] <water> @goal=100", weight: 2}
    - {text: "[everything|it all|the lot|the whole lot|every last drop|all of it|the entire contents|the whole thing] [in|from|out of] <cup> @goal=100", weight: 0.7}
    - {text: "the [whole|entire|full] [cup|glass|cupful|glassful|amount of water|volume of water|contents of the cup] @goal=100", weight: 0.6}
    - {text: "[all but|everything but|all except|everything except|all but the last|everything apart from|all save] @rest <share> of <water>"}
    - {text: "[a|an] @state <share> [share|portion|fraction|part|measure] of <water>", weight: 0.4}
    - {text: "[|||some of] <water>", weight: 1.2}
    - {text: "[a bit of|a little of|most of|a splash of|a drop of|a few drops of|nearly all|almost all|a lot of|a sip of|a spoonful of|200 ml of|two cups of|50 grams of|a litre of|a mouthful of|a dash of] <water> @refuse", weight: 0.8}
  pours: "[pour|pour|pour|pour|pour|tip|dump|spill|drain|empty|decant|trickle|dribble|splash|slosh|drizzle|let|run|tilt|dispense|stream|shake|chuck|toss|sling]"
  discards: >-
    [pour out|pour out|pour out|pour out|pour|pour|pour away|pour off|dump|dump out|tip out|tip away|spill|
    spill out|drain off|drain away|empty out|get rid of|discard|throw out|throw away|dispose of|remove|
    toss|toss out|ditch|lose|shed|chuck|let out|release|take out|bin|waste|jettison|offload|slop out|
    decant|dispense|splash out|expel|bleed off|skim off|do away with|eliminate|drop|unload|flush away]
  away:
    - {text: "", weight: 6}
    - {text: "[out of|from|from] <cup>", weight: 3}
    - "[onto the floor|on the floor|on the ground|onto the ground|overboard|down the drain|down the sink|into the sink|anywhere|over the side|over the rim]"
    - {text: "[on|onto|over|into|in|at] [the|my] [<thing>|<thing>|plants|head|hands] @refuse", weight: 0.6}
  transfers: "[transfer|transfer|transfer|transfer|pour|pour|pour|pour|move|move|decant|tip|shift|put|empty|dump|pass|send|add|get|bring|funnel|deliver|carry|convey|relocate|siphon|drain|spill|channel|serve|port|swap over|pour over|pour out|tip out|dispense|trickle|migrate|route|hand over|offload|load|ferry|measure out|portion out]"
  into: "[||||||from <cup>|out of <cup>|over|across|from one cup|from this one] [into|into|into|to|to|in|over to|across to|over into] <cup2>"
  stays: "[left|left|remaining|left over|behind|still in it|left in it|inside|in <cup>|left in <cup>|remaining in <cup>|at the bottom|in there|to spare|still inside]"
  of_it: "[||of it|of the water|of the water|of the liquid|of the original amount|of what it had|of its contents|of what you started with]"
  keeping:
    - {text: "[, leaving|, keeping|and leave|but leave|but keep|and keep|, saving|but save|, retaining|, holding back|while keeping|; keep|. leave|, sparing|except for|, reserving] <about> @rest <share> <of_it> [|<stays>|<stays>|for me|for later|back]", weight: 4}
    - {text: "<until> [only|just||] <about> @rest <share> <of_it> [is left|remains|is remaining|stays|'s left|is still there|is left behind|is kept] [||in <cup>|inside|in it]", weight: 4}
    - "<until> [there's|there is|you have|you're left with|you are down to|it's down to|i have] [only|just|] @rest <share> <of_it> <stays>"
    - "<until> <cup> [holds|has|contains|retains|keeps|is down to|is left with|still has] [only|just|] @rest <share> <of_it> [|left]"
  emptied: "[<until> [it's empty|it is empty|nothing is left|nothing remains|it's dry|there's none left|<cup> is empty|it's all gone|not a drop remains|no water is left|it's bone dry]|completely|entirely|fully|to the last drop|, all of it|, every drop|, leaving nothing|, don't leave any|, the whole lot] @goal=100"
  gone: "[gone|out|poured out|has gone|is gone|has been poured|has spilled|is out|has come out|has left the cup|has run out|is on the floor|has drained|is lost]"
  pour_tail:
    - {text: <keeping>, weight: 4}
    - {text: <emptied>, weight: 1.5}
    - {text: "<until> <about> @state <share> <of_it> <gone>", weight: 2}
    - "<until> [you've poured|you have spilled|it has lost|it loses|you've got rid of|it's lost] [|out] <about> @state <share> <of_it>"
    - "<until> [it's|it is|<cup> is] [only|just|about|] [@rest <share> [|way] full|@state <share> [|way] empty]"
    - {text: "[,|-|;|:|, but|(] [just|only|about|say|roughly|] @state <share> <of_it> [||is enough|will do|only]", weight: 1.5}
    - {text: "[by|] <about> @state <share> [|way|of the way]"}
    - {text: "down to <about> @rest <share> [|full|<of_it>]", weight: 0.6}
  pour_do:
    - {text: "<discards> <moved> <away>", weight: 9}
    - {text: "pour [@state <share> of the water [|out]|out @state <share> of the water|the water [|out]|out the water]", weight: 1.5}
    - {text: "<pours> <moved> [out|out|away|off|out of <cup>|from <cup>|onto the floor|out on the ground]", weight: 4}
    - {text: "[pour|pour out|pour from|tip out|empty|drain|dump|dump out|pour away|spill|keep pouring|pour out of] [<water>|<cup>|water|some water] [||out] <pour_tail>", weight: 6}
    - {text: "[pour|keep pouring|pour out|pour away] <keeping>"}
    - {text: "[tip|tilt|upend|angle|turn|lean|rotate] <cup> [and|to|so as to|and then] [<discards> <moved>|let @state <share> <of_it> [out|run out|spill|go|escape]]", weight: 1.5}
    - {text: "[tip|tilt] <cup> [<until> <about> @state <share> <of_it> [<gone>|spills|runs out|pours out|comes out]|<keeping>]"}
    - {text: "<takes> <cup> <and> [<discards> [<moved>|@state <share> <of_it>|it all @goal=100]|empty it [@goal=100|<pour_tail>]|pour [|it out] <pour_tail>]", weight: 1.5}
    - {text: "[empty|empty|drain|empty out|upend and empty] <cup> [|||out|onto the floor|of water|of its contents] @goal=100", weight: 1.5}
    - {text: "[leave|keep|retain|save|hold back] [only|just||] <about> @rest <share> <of_it> in <cup> [||and pour out the rest|, dump the rest|and get rid of the remainder|; the rest can go|and tip the rest away]", weight: 2}
    - {text: "[keep|save|leave] @rest <share> of <water> [and|,|;] [<discards> the [rest|remainder]|pour the rest [out|away]|<discards> the other @state <share>]"}
    - {text: "<discards> @state <share> of <water> [and keep|, keep|and leave|, leaving|but save] [the rest|the remainder|what's left|the other @rest <share>|@rest <share>] [|in the cup|for me]"}
    - "[reduce|lower|cut|decrease|bring down|drop|take down|deplete] [the water in <cup>|the water level in <cup>|<cup>'s contents|the amount of water in <cup>|the water] [by @state <share>|to @rest <share> <of_it>|down to @rest <share>]"
    - {text: "[make|get|leave] <cup> [@state <share> [empty|emptier|lighter]|[completely|] empty @goal=100|lose @state <share> <of_it>]", weight: 0.6}
    - {text: "[relieve|rid|empty|drain] <cup> of [@state <share> of its water|all its water @goal=100]", weight: 0.3}
    - {text: "<discards> <about> @state <share> [|out of <cup>|from <cup>]"}
    - {text: "<discards> [some|some water|some of <water>|a portion of <water>|part of <water>|water] <away> [,|,|-|;] <any_amount>", weight: 0.6}
    - {text: "@refuse <other_verb> <moved> <away>", weight: 1.2}
  receives: "[holds|has|contains|gets|receives|has received|ends up with|has got|is holding|has taken]"
  transfer_tail:
    - {text: <keeping>, weight: 3}
    - <emptied>
    - {text: "<until> [it|that one|the latter|that cup] <receives> [<about> @state <share> <of_it>|<about> @state <share> of the water|all of it @goal=100]", weight: 2}
    - {text: "<until> <about> @state <share> <of_it> [has moved|is across|has been transferred|is in there|has gone over|is over|has crossed|ends up there|has made it]", weight: 1.5}
    - {text: "[,|-|;|:|, but|(] [just|only|about|say|roughly|] @state <share> <of_it> [||is enough|will do|only]", weight: 1.5}
    - {text: "<until> [both have the same amount|they hold equal amounts|each has the same|it's evenly split] @goal=50", weight: 0.3}
    - {text: "[<until> it's [<share>|] full|to the brim|<until> it overflows|up to the line] @refuse", weight: 0.7}
  transfer_do:
    - {text: "<transfers> <moved> <into>", weight: 12}
    - {text: "[transfer|transfer over|move over|pour across|decant across] <moved> [|||over|across|between the cups|from <cup>|from cup to cup|between the two glasses]", weight: 2}
    - {text: "<transfers> [<water>|water|some water|<cup>|] <into> <transfer_tail>", weight: 5}
    - {text: "<transfers> [<about> @state <share>|<about> @state <share> of it|everything @goal=100|it all @goal=100|the lot @goal=100] <into>", weight: 2}
    - {text: "[give|serve|feed|let] <cup2> [|have] <moved>"}
    - {text: "[fill|top up|supply|load|provide] <cup2> [with|using] <moved>", weight: 1.2}
    - {text: "<takes> <cup> <and> <transfers> [<moved>|@state <share> <of_it>|it all @goal=100] <into>", weight: 1.5}
    - {text: "[tip|tilt|hold] <cup> [over|above|into] <cup2> [and pour [<moved>|@state <share> <of_it>] [|in]|<transfer_tail>]"}
    - {text: "[empty|drain] <cup> [into|out into] <cup2> @goal=100", weight: 0.8}
    - {text: "[split|share|divide|distribute|portion] <water> [[evenly|equally|fifty fifty] @goal=50|in @state half|@state half and @state half] [between|across|among] [the two|both|the|two] [cups|glasses|mugs]", weight: 0.7}
    - {text: "[split|share|divide] <water> so [that|] <cup2> <receives> @state <share>", weight: 0.4}
    - {text: "[keep|leave|save|retain] [only|just||] @rest <share> [<of_it>|<of_it> in <cup>] [and|,|;] [<transfers> the [rest|remainder] <into>|transfer the rest|the rest goes <into>|<transfers> the other @state <share> <into>]", weight: 1.5}
    - {text: "<transfers> @state <share> of <water> <into> [and keep|, keep|and leave|, leaving] [the rest|the remainder|the other @rest <share>|@rest <share>] [|in the first|where it is|behind]"}
    - {text: "[pour|keep pouring] <until> <cup2> <receives> [<about> @state <share> <of_it>|all the water @goal=100]"}
    - {text: "[do|perform|make] a [@state <share>|full @goal=100|complete @goal=100|] [water|liquid|cup to cup] transfer [|<into>]", weight: 0.5}
    - {text: "<transfers> [some|some water|some of <water>|a portion of <water>|part of <water>|water] <into> [,|,|-|;] <any_amount>", weight: 0.6}
    - {text: "@refuse <other_verb> <moved> [<into>|in <cup2>]", weight: 0.7}
  water_do: [{text: <pour_do>, when: pour}, {text: <transfer_do>, when: transfer}]
  pour_be:
    - {text: "<moved> [<should> [poured out|poured away|dumped|spilled|tipped out|discarded|removed|gone|thrown out|drained off|on the floor|out of the cup]|[has to|must|should|needs to|can] [go|come out|leave the cup]]", weight: 3}
    - {text: "[<want>|let's have|can i have] <moved> [poured out|poured away|dumped|gone|tipped out|removed|out of the cup|emptied out]", weight: 2}
    - {text: "[only|just||] <about> @rest <share> of <water> [should|must|needs to|is to] [remain|stay|be left|be kept] [|in <cup>|inside|afterwards]", weight: 1.5}
    - {text: "[<want>|there should be|let's have] [only|just|] @rest <share> <of_it> [left|remaining|to remain|to stay] in <cup>"}
    - {text: "<cup> [should|must|needs to|has to] [[keep|retain|end up with|be left with|still hold|finish with|hold only|contain just] @rest <share> <of_it>|[lose|shed|give up|be emptied of|be drained by] @state <share> <of_it>]", weight: 1.5}
    - {text: "[<cup> <should>|<want> <cup>|make sure <cup> is] [[empty|emptied|drained|completely empty|emptied out|bone dry] @goal=100|@state <share> [empty|emptied|drained|poured out]|[emptied|poured out|drained] <pour_tail>]", weight: 1.5}
  transfer_be:
    - {text: "<moved> [<should> [|poured|moved|transferred|decanted|tipped] [in|into|to|inside] <cup2>|[has to|must|should|needs to] [go|move|end up|land|make it|flow] [into|in|to] <cup2>|[goes|belongs|ends up] [in|into] <cup2>|<should> transferred]", weight: 4}
    - {text: "[<want>|let's have|can i have] <moved> [|poured|moved|transferred|to end up|to go] [in|into|over in] <cup2>", weight: 2}
    - {text: "<cup2> [[should|must|needs to|has to|is to] [hold|have|contain|get|receive|end up with|end up holding|finish with|be given]|gets|needs|receives|wants] <moved>", weight: 3}
    - "[make sure|ensure|success is when|the goal is that|<want> it so] [<cup2> <receives> <moved>|<moved> [is|ends up|lands|gets] in <cup2>]"
    - {text: "<cup2> <should> [<share> full|filled <share>|filled to <share>|full|filled up] @refuse", weight: 0.6}
  water_be: [{text: <pour_be>, when: pour}, {text: <transfer_be>, when: transfer}]
  water_terse:
    - {text: "[<cup>|water|liquid] <sep> [pour out|pour|dump|spill|out|poured|discard|drain] <sep> [@state <share> <of_it>|[all|everything] @goal=100]", when: pour, weight: 2}
    - {text: "[pour|pouring|pour out|pour water|water pouring|dump water] <sep> [amount|target|fraction|goal|share|ratio|] <sep> [@state <share>|[remaining|left|keep] <sep> @rest <share>]", when: pour}
    - {text: "[<moved> [out|gone|away|out of the cup]|out with <moved>|@state <share> [pour|spill|dump] [from|of] <cup>|@state half [empty|drain] <cup>]", when: pour, weight: 2}
    - {text: "[from|out of|with] <cup> [,] <discards> [@state <share> <of_it>|everything @goal=100]", when: pour}
    - {text: "[<moved>|@state <share>|water <sep> @state <share>] [<into>|to <cup2>]", when: transfer, weight: 2}
    - {text: "[transfer|water transfer|transfer water|cup to cup|glass to glass|cup a to cup b|cup 1 to cup 2|liquid transfer|water <into>] <sep> [amount|target|fraction|goal|ratio|||] <sep> [@state <share> <of_it>|[all|everything] @goal=100]", when: transfer, weight: 2}
    - {text: "[into|to] <cup2> [,] [pour|transfer|move|put|goes] <moved>", when: transfer}
    - {text: "[from|out of] <cup> [,] <transfers> [@state <share> <of_it>|everything @goal=100] [into|to] <cup2>", when: transfer}
  water_story:
    - {text: "[<cup> is [too full|full|overfull|about to overflow|too heavy|filled with water|brimming]|there's too much water in <cup>|i overfilled <cup>|i don't need all this water|the water is stale|the water's gone warm|you're holding a cup of water|there is water in <cup>|i poured too much|i'm done with <cup>|that's too much water] <stop> <lead> [<pour_do>|<discards> @state <share> <of_it>|[pour|tip] @state <share> <of_it> [out|away]|pour [it|some] out <pour_tail>|[empty it|pour it all out|dump it all] @goal=100]", when: pour}
    - {text: "[there are two cups|you have two glasses|<cup2> is empty|<cup> is too full|one cup is full and the other is empty|my friend wants some water|i want to share my water|two mugs are in front of you|<cup> is cracked|you're holding a cup of water|see the empty cup|we need water in <cup2>] <stop> <lead> [<transfer_do>|<transfers> [@state <share> <of_it>|it all @goal=100] <into>|[transfer|move over|pour across] @state <share> <of_it>]", when: transfer}
  water_misuse:
    - {text: "[fill|refill|fill up|top up|top off] [<cup>|<cup2>] [||with water|halfway|to <share>|<share> full|from the tap|to the brim|with <thing>|up|<share> of the way]", weight: 3}
    - {text: "[lift|pick up|raise|move|put down|flip|rotate|tilt|push|slide|throw away|remove|bring me|hand me|open|close|turn over|knock over|hold|grab|discard|toss|swirl] <cup> [|||<length>|<angle>|to the left|to the <thing>|upside down]", weight: 3}
    - "[put|place|stack|move|set|nest|transfer] <cup> [in|into|on|next to|inside|onto|behind] <cup2>"
    - "[add|put|stir|drop|mix] [sugar|ice|salt|a lemon|milk|a straw|a teabag|more water|hot water] [to|in|into] [<cup>|<water>]"
    - "[water the plants|water the <thing>|mop up the water|wipe up the spill|turn on the water|turn off the water|run the water|get some water|fetch water|soak up the water|swap the cups|mix the two cups] [||with <moved>]"
    - {text: "[pour|transfer|dump] <share> of <water> [out and <share> into <cup2>|into <cup2> and <share> on the floor|into <cup2> and dump the rest|out and transfer the rest|into each cup|into three cups|back and forth|into <cup2> and back|or <share>|from the other cup into this one|into <cup2> and then pour it back|out, then another <share>|out and drink the rest]", weight: 2}
