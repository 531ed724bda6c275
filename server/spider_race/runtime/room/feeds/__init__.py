"""What a room tells its audience, a module for each subject. The `Publisher` says when.

A feed remembers what it last told, and sends the difference. A welcome holds what was last told
too, so that one difference suits everybody. Only the members are newer than that.
"""
