"""Wager, a tiny game that exists to prove that a game is one folder.

Two players get four cards each. Each in turn bids a number of tricks, or passes. The higher bidder
leads, and that card's suit is trump. The bid is won if it is made, and lost if it is not.
"""
