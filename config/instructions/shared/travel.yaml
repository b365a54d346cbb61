# Words for moving something a certain way: lifting, opening and closing.
words:
  fully:
    - full
    - as [far|much] as [possible|it goes|it will go|it'll go|it can go|it can|you can]
    - "[all the way] to [the|its|] [max|maximum|end|limit|fullest|[full|fullest|maximum] [extent|length|range|travel]]"
    - until it stops
    - "as far as it [can|will] possibly go"
    - "[until|till] it [can't|cannot|won't|will not] [go|move] [any|] [further|farther|more]"
    - "[until|till] it [hits|reaches] [the|its] [stop|end stop|limit|end|maximum]"
    - "[all the way|] to [the|its] [widest|utmost|very end|stop|end stop|joint limit]"
    - "[maximally|to max|to maximum|to full]"
  way: ["[of] the way [through]", way]
  to: ["[all the way] [down] to"]
  goal: [position, "[should|must|needs to] [be left|sit|rest|stand]"]
  leave:
    - "[leave|leaves|leaving|keep|keeping|hold|holding|held|kept|stay|stays|remain|remains|remaining]"
    - "[maintain|maintains|maintaining|maintained]"
  is: [is left, rests, stands]
  filler:
    - "[of it|mark|point|still]"
    - "[a] distance of"
    - "[and|then|and then] [stop|stop there]"
    - "[gets|becomes]"
  partly: [some, mostly]
  vague: [most, over, another]
  several: [all, every, other]
