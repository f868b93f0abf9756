"""A Bunco night kept on paper, as the manual describes it, to check the app against.

It takes nothing from `bunco_host`. A person is her name, a ghost is a number, and money is in cents.
It watches the app only for what is left to luck, and then checks that the outcome is a lawful one.
"""
