"""A long seeded walk over the product, through its command line and its HTTP routes.

Each line of a script in `scripts/` is one of these:

    crew hurt Pip 5                a command that must succeed
    ! crew hurt Nobody 5           one that must be refused
    ? rescue Pip --line            one that may be, by the dice or the rule set
    advance 1h --ask < 14 pass     one with its answers typed in
    GET Pip /api/player            a request from `master`, `onlookers` or a character, after `serve`
    POST Pip /api/player/roll roll=14
    PAGES                          every page of the game master's, the onlookers' and the first player's

`{rules}` and `{seed}` are filled in, and so is `{job}`, a job that is posted.
A script starts in a folder that holds `examples/` and `files/`.
"""
