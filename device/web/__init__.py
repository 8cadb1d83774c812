"""The page for a phone. The server works out every rule and translates every word, and `page/` only draws.

`routes` has the addresses. What the page shows comes from `publisher`, which hands the loop's state to the server's
threads as a `board`. What it asks for goes through `requests`, which runs in the loop. `connecting` starts the
`server` when it is wanted, and `guards` decides who is let in.
"""
