"""Checks recorded games, for engines that keep their own dice."""
