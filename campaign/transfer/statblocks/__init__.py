"""Stat blocks, as they are pasted from a PDF or a wiki, as Throwdown character files.

`text` cleans the paste, `pieces` cuts it at its labels, `blocks` finds where each character
starts, `sections` joins wrapped lines, and `reader` fills a draft sheet from those.
"""
