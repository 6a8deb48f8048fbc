"""From a game file to a transition system that runs."""
