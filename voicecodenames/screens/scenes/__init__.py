"""What a page draws: worded, and with every choice made, so that pages hold no rules.

pages/shared/state.d.ts has the same shapes, for the pages.
"""
