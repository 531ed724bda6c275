"""Who may come into a room, as whom, and what they may do and see there. Pure.

A room holds its `seats`, its `rights` and its `presence`. The other modules look at a room and
decide: `admission` who comes in, `seating` where and under what name, `revoking` what is taken
back, `merging` what becomes of two players who are one, and `sight` who sees and hears what.
"""
