"""Reading a list of entrants from a file, as people really save one.

The bytes become rows (`decoding` and `delimited`, or `workbook`); `tables` finds the list among
them, `columns` the names in it, and `entries` the rows that are people. `reading` takes a file
through those steps, in a process of its own that `process` starts.
"""
