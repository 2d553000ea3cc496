# Wrong on purpose.
kind: weighing
coins: a-l
expect: {status: faulty}
strategy: |
  state 0: a b c d v e f g h
    +: state 5
    =: state 1
    -: state 6
  state 1: i j v k E
    +: state 4
    =: state 2
    -: state 3
  state 2: l v E
    +: l+
    -: l-
  state 3: i- k+ v E F
    +: k+
    =: j-
    -: i-
  state 4: i+ k- v E F
    +: i+
    =: j+
    -: k-
  state 5: a+ b+ e- v c+ d+ J
    +: state 8
    =: state 10
    -: state 9
  state 6: a- b- e+ v c- d- J
    +: state 12
    =: state 7
    -: state 11
  state 7: g+ v f+
    +: g+
    =: h+
    -: f+
  state 8: a+ v J
    +: a+
  state 9: d+ e- v J K
    +: d+
    =: c+
    -: e-
  state 10: g- v f-
    +: f-
    =: h-
    -: g-
  state 11: a- v J
    +: b-
    -: a-
  state 12: d- e+ v J K
    +: e+
    =: c-
    -: d-
