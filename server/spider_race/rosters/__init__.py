"""Reading a list of entrants from a file: be sure, or ask.

The bytes become rows (`delimited` or `workbook`); `tables` cuts them at their headings, `columns`
finds the names, and `entries` the rows that are people. What could go either way becomes a doubt,
for the preview to ask about. `reading` takes a file through those steps, in a `process` of its own.
"""
